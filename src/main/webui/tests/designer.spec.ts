import type { Locator } from "@playwright/test";
import { defineGoods, READ } from "./goods";
import {
  button,
  dialog,
  dragLink,
  edge,
  expect,
  input,
  linesOf,
  panel,
  save,
  select,
  status,
  step,
  tab,
  test,
} from "./harness";

test.beforeEach(({ service }) => defineGoods(service));

test("a union's ports are added, renamed, duplicated, relinked and limited", async ({
  page,
  service,
}) => {
  await service.define(
    "task",
    "uniting",
    `steps: [${READ}, {id: all, type: union, inputs: [{from: read}]}, {id: load, type: consumer, from: read, object: goods}]`,
  );
  await page.goto("/#/objects/uniting");
  await select(page, "all");
  await button(page, "Edit input I1").click();
  await input(page, "Port").fill("first");
  await button(page, "Done").click();
  await button(page, "Duplicate input first").click();
  await button(page, "Add input").click();
  await expect(step(page, "all").getByLabel("1 problem")).toBeVisible();
  await expect(input(page, "Source of I3").getByRole("option", { name: "all.O1" })).toHaveCount(0);
  await button(page, "Delete input I3").click();

  await button(page, "Edit output O1").click();
  await input(page, "Linked to").selectOption("load.I1, in place of read");
  await input(page, "Port").fill("first");
  await expect(page.getByText("first is taken. It is still O1.")).toBeVisible();
  await input(page, "Port").fill("united");
  await button(page, "Done").click();
  await expect(edge(page, "all.united", "load.I1")).toBeAttached();

  await button(page, "To file").click();
  await dragLink(page, "all", "EO1", "write1", "I1");
  await edge(page, "all.EO1", "write1.I1").press("Enter");
  await page.keyboard.press("Delete");
  await expect(edge(page, "all.EO1", "write1.I1")).toHaveCount(0);
  await dragLink(page, "all", "EO2", "write1", "I1");
  await button(page, "Fill input from provider").click();
  await tab(page, "Fields").click();
  await expect(page.getByRole("grid", { name: "Fields" })).toContainText("error_message");
  await button(page, "Done").click();
  await select(page, "all");
  await button(page, "Edit output EO2").click();
  await input(page.getByRole("dialog"), "Limit").fill("5");
  await input(page.getByRole("dialog"), "Past the limit").selectOption("Stop");
  await button(page, "Done").click();
  await save(page);
  expect((await service.definition("uniting")).steps).toMatchObject([
    {},
    {
      output: "united",
      inputs: [{ id: "first", from: "read" }, { from: "read" }],
      errors: { max: 5, onExceed: "stop" },
    },
    { from: "all" },
    { from: "all.EO2" },
  ]);
});

test("the options fit the target, which can be removed, changed or made on the spot", async ({
  page,
  service,
}) => {
  await service.define("task", "aiming", `steps: [${READ}]`);
  await page.goto("/#/objects/aiming");
  await expect(step(page, "read")).toBeVisible();
  await button(page, "To repository").dragTo(page.locator(".canvas"), {
    targetPosition: { x: 500, y: 120 },
  });
  await page.getByRole("treeitem", { name: "goods" }).click();
  await input(page, "Source of I1").selectOption("read.O1");
  await expect(input(page, "Method")).toBeVisible();
  await expect(input(page, "Intersecting periods")).toBeHidden();

  await button(page, "Remove goods").click();
  await expect(input(page, "Method")).toBeHidden();
  await input(page, "Object").click();
  await button(page, "New").click();
  await page.getByRole("menuitem", { name: "Document" }).click();
  await input(dialog(page, "New document"), "Identifier").fill("report");
  await input(page, "File name").fill("report.xlsx");
  await button(page, "Create").click();
  await expect(panel(page).getByText("Workbook", { exact: true })).toBeVisible();

  await input(page, "Transaction size").fill("all");
  await input(page, "Action").selectOption("Skip transaction");
  await input(page, "Skip limit").fill("7");
  await panel(page).getByText("Export of the error list").click();
  await input(page, "Open the list when the run ends").check();
  await button(page, "New event").click();
  await page.keyboard.type("went_wrong");
  await page.keyboard.press("Enter");
  await expect(input(panel(page), "Event")).toHaveValue("went_wrong");
  await save(page);
  expect((await service.definition("aiming")).steps).toMatchObject([
    {},
    {
      object: "report",
      transactionSize: "all",
      onError: {
        action: "skip-transaction",
        maxSkipped: 7,
        export: { browser: true },
        event: "went_wrong",
      },
    },
  ]);
});

test("a join and a sort are set up from their forms", async ({ page, service }) => {
  await service.file("sizes.csv", "size,words\nS,small\nL,large\n");
  await service.define(
    "task",
    "joining",
    `steps: [${READ}, {id: sizes, type: provider, file: sizes.csv}]`,
  );
  await page.goto("/#/objects/joining");
  await button(page, "Join").click();
  await input(page, "Source of I1").selectOption("read.O1");
  await input(page, "Source of I2").selectOption("sizes.O1");
  await page.getByRole("combobox", { name: "Add to match" }).selectOption("Gr_e");
  await page.getByRole("combobox", { name: "Gr_e" }).selectOption("size");
  await button(page, "Sort").click();
  await input(page, "Source of I1").selectOption("join1.O1");
  await button(page, "Preview O1").click();
  await expect(page.getByText("No preview yet")).toBeVisible();
  await button(page, "Add to by").click();
  await panel(page).getByRole("combobox", { name: "Field" }).selectOption("words");
  await linesOf(page.getByRole("grid", { name: "Preview" })).toEqual([
    "desk|many|L|L|large",
    "lamp|2|S|S|small",
  ]);
});

test("YAML and the canvas edit one task, with undo and redo, and lose nothing", async ({
  page,
  service,
}) => {
  const exact = `"parameters":[{"id":"big","type":"real","default":9007199254740993.10},{"id":"code","default":"007"}]`;
  await service.call(
    "PUT",
    "/api/objects/both",
    `{"kind":"task","id":"both",${exact},"steps":[{"id":"read","type":"provider","file":"goods.csv"}]}`,
  );
  await page.goto("/#/objects/both/yaml");
  await input(page, "YAML").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("  - {id: some, type: filter, from: read, where: Qty > 1");
  await expect(page.getByRole("alert")).toContainText("Line");
  await expect(button(page, "Save")).toBeDisabled();
  await page.keyboard.insertText("} # only plenty");

  await tab(page, "Design").click();
  await expect(edge(page, "read.O1", "some.I1")).toBeAttached();
  await step(page, "read").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Delete");
  await expect(step(page, "read")).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(edge(page, "read.O1", "some.I1")).toBeAttached();
  await page.keyboard.press("Control+y");
  await expect(step(page, "read")).toBeHidden();
  await button(page, "Undo").click();

  await step(page, "read").press("Enter");
  for (const key of ["F2", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("first");
  await page.keyboard.press("Escape");
  await expect(step(page, "first")).toBeFocused();
  await input(panel(page), "Identifier").fill("source");
  await select(page, "some");
  await button(page, "Lay out").click();
  await tab(page, "YAML").click();
  await expect(input(page, "YAML")).toContainText(
    "from: source, where: Qty > 1, position: {x: 248, y: 0}} # only plenty",
  );
  await page.reload();
  await expect(input(page, "YAML")).toContainText("from: source");
  await save(page);
  expect(await service.text("/api/objects/both")).toContain(exact);
  expect(await service.text("/api/objects/both/text")).toContain("# only plenty");

  await page.reload();
  await input(page, "YAML").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("# a comment is a change too");
  await save(page);
  await page.reload();
  await expect(input(page, "YAML")).toContainText(/# only plenty.*# a comment is a change too/);
});

test("browsing a list by keyboard chooses nothing, and chains are put in order", async ({
  page,
  service,
}) => {
  await service.define(
    "task",
    "ordering",
    `steps: [${READ}, {id: other, type: provider, file: goods.csv}, {id: once, type: deduplicate, from: read}]`,
  );
  await page.goto("/#/objects/ordering");
  await button(page, "Run other earlier").click();
  await select(page, "once");
  await expect(input(page, "By").getByRole("option", { name: "Qty" })).toBeAttached();
  await input(page, "By").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await expect(button(page, "Remove Qty")).toBeVisible();
  await save(page);
  expect((await service.definition("ordering")).steps).toMatchObject([
    { id: "other" },
    { id: "read" },
    { by: ["Qty"] },
  ]);
});

test("a draft of any shape can be shown, and every kind of step has a form", async ({ page }) => {
  await page.goto("/#/new/task/yaml");
  await input(page, "YAML").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(
    "parameters: 5\nsteps: [null, 7, {id: odd, type: union, inputs: x, position: [1], colour: red}, {id: loop, type: sort, from: loop}]",
  );
  await tab(page, "Design").click();
  await select(page, "odd");
  await expect(panel(page).getByText(/colour/)).toBeVisible();
  for (const [label, option] of Object.entries({
    "From Java code": "Java class",
    Filter: "Condition",
    Split: "Add output",
    Join: "Mode",
    Deduplicate: "Keep",
    Sort: "By",
    Group: "Aggregates",
  })) {
    await button(page, label).click();
    await expect(panel(page).getByText(option, { exact: true })).toBeVisible();
  }
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("It needs an identifier.");
});

test("a task is drawn, linked and run without a mouse", async ({ page, service }) => {
  /** Presses Tab until it gets there, as someone would who cannot point. */
  async function reach(target: Locator, ...keys: string[]) {
    await expect(target).toBeVisible();
    for (let presses = 0; !(await target.evaluate((node) => node.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
    for (const key of keys) await page.keyboard.press(key);
  }
  await page.goto("/#/new/task");
  await reach(input(page, "Identifier"), ..."keyed");
  await reach(button(page, "From file"), "Enter");
  await reach(button(page, "goods.csv"), "Enter");
  await reach(button(page, "To file"), "Enter");
  await reach(input(page, "Source of I1"), "ArrowDown", "ArrowDown", "Enter");
  await expect(edge(page, "read1.O1", "write1.I1")).toBeAttached();
  await reach(button(page, "Run"), "Enter");
  await reach(button(page, "Start run"), "Enter");
  await expect(status(page)).toHaveText("Succeeded");
  expect(await service.text("/api/files/out/result.csv")).toContain("desk,many,L");
});
