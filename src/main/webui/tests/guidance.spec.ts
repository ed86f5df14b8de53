import type { Page } from "@playwright/test";
import {
  button,
  chooseFile,
  dialog,
  expect,
  expectAccessible,
  input,
  linesOf,
  panel,
  save,
  select,
  step,
  tab,
  test,
} from "./harness";
import type { Service } from "./harness";

const openPort = (page: Page, id: string, port: string) =>
  step(page, id).getByTitle(port, { exact: true }).dblclick();

/** A task that multiplies on the way into its table. */
async function defineSums(service: Service, name: string, read = "") {
  await service.file(`${name}.csv`, "id,qty,Größe\n1,2,3\n");
  await service.define(
    "table",
    name,
    "key: [id], fields: [{id: id, type: integer}, {id: total, type: integer}]",
  );
  await service.define(
    "task",
    `${name}_load`,
    `steps: [{id: read, type: provider, file: ${name}.csv, ${read}}, {id: some, type: filter, from: read, where: id > 0}, {id: load, type: consumer, from: some, object: ${name}, map: {total: qty * 2}}]`,
  );
}

async function expectSums(page: Page, service: Service, name: string) {
  await button(page, "Done").click();
  await save(page);
  expect(await service.run(`${name}_load`)).toHaveProperty("status", "succeeded");
  expect(await service.text(`/api/objects/${name}/rows`)).toContain('{"id":1,"total":4}');
}

test("filling a list leaves a task that works", async ({ page, service }) => {
  await defineSums(service, "mapped");
  await page.goto("/#/objects/mapped_load");
  await openPort(page, "load", "I1");
  await expect(input(page, "Source of id")).toContainText("Gr_e “Größe”");
  await tab(page, "Fields").click();
  await button(page, "Fill from Provider").click();
  await linesOf(page.getByRole("grid")).toHaveLength(4);
  await expectSums(page, service, "mapped");

  await defineSums(service, "computed");
  await page.goto("/#/objects/computed_load");
  await openPort(page, "read", "O1");
  await button(page, "Fill from Consumer").click();
  await linesOf(page.getByRole("grid")).toEqual([
    expect.stringMatching(/^id\|/),
    expect.stringMatching(/^qty\|/),
  ]);
  await expectSums(page, service, "computed");
});

test("a field keeps its dialog open for a name that is refused, and is followed downstream", async ({
  page,
  service,
}) => {
  await defineSums(
    service,
    "renamed",
    "fields: [{id: id, type: integer}, {id: qty, type: integer}]",
  );
  await page.goto("/#/objects/renamed_load");
  await openPort(page, "read", "O1");
  for (const [old, id] of [
    ["id", "number"],
    ["qty", "amount"],
  ] as const) {
    await page.getByRole("gridcell", { name: old, exact: true }).dblclick();
    await input(dialog(page, "Field"), "Identifier").fill("order date");
    await button(page, "OK").click();
    await expect(dialog(page, "Field")).toContainText(`It is still ${old}.`);
    await input(dialog(page, "Field"), "Identifier").fill(id);
    await button(page, "OK").click();
  }
  await expectSums(page, service, "renamed");
  expect(await service.definition("renamed_load")).toMatchObject({
    steps: [{}, { where: "number > 0" }, { map: { total: "amount * 2", id: "number" } }],
  });
});

test("a preview and a start give the cause, and follow a replaced file", async ({
  page,
  service,
}) => {
  await service.file("swap/n.csv", "n\n1\n");
  await service.define(
    "task",
    "asking",
    "parameters: [{id: least, type: integer}], steps: [{id: read, type: provider, file: swap/n.csv, where: n >= $least}]",
  );
  await page.goto("/#/objects/asking");
  await button(panel(page), "Add to parameters").click();
  await expect(input(page.getByRole("group", { name: "Parameters 2" }), "Type")).toHaveValue("");
  await button(page, "Undo").click();
  await select(page, "read");
  await tab(page, "Preview").click();
  await expect(page.getByText("It has no default")).toBeVisible();
  await input(page, "Sample of least").fill("x");
  await expect(page.getByText("No preview yet").locator("..")).toContainText('"x"');
  await input(page, "Sample of least").fill("1");
  await linesOf(page.getByRole("grid")).toEqual(["1"]);
  await expectAccessible(page);

  await button(panel(page), "Browse files").click();
  await button(page, "swap").click();
  await chooseFile(page, button(page, "Upload"), { name: "n.csv", text: "m\n2\n" });
  await button(page, "Replace").click();
  await expect(page.getByText("No preview yet")).toBeVisible();
  await button(page, "Run").click();
  await expect(page.getByRole("dialog")).toContainText("the task has problems");
});

test("Undo spans the canvas, the YAML and the first save, and a draft guards its tab", async ({
  page,
  service,
}) => {
  await page.setViewportSize({ width: 768, height: 800 });
  await page.goto("/#/new/task/yaml");
  await input(page, "YAML").press("Control+End");
  await page.keyboard.insertText("id: spanning\nsteps: hello");
  await expect(page.getByRole("alert")).toContainText("steps");
  await tab(page, "Design").click();
  await input(panel(page), "Name").fill("First");
  await tab(page, "YAML").click();
  await input(page, "YAML").press("Control+z");
  await expect(input(page, "YAML")).not.toContainText("First");
  await input(page, "YAML").press("Control+End");
  for (let left = "hello".length; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.insertText("[{id: read, type: provider, file: a.csv}]");
  await expect(button(page, "Save")).toBeInViewport({ ratio: 1 });
  await button(page, "Save").click();
  await expect(page).toHaveURL(/objects\/spanning/);
  expect(await service.definition("spanning")).toHaveProperty("steps.0.id", "read");
  await button(page, "Undo").click();
  await expect(input(page, "YAML")).toContainText("hello");

  await page.getByRole("link", { name: "Runs" }).click();
  await page.reload();
  expect(
    await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))),
  ).toBe(false);
});

test("a connection is tried, a query is typed, and a position is shown and forgotten", async ({
  page,
  service,
}) => {
  await service.define("connection", "far", "url: 'jdbc:mariadb://${env.UNSET}/far'");
  await page.goto("/#/objects/far");
  await button(page, "Test").click();
  await expect(page.getByRole("alert")).toContainText("UNSET");

  await service.trees("followed");
  await service.load("followed", "id\n7\n");
  await service.define(
    "task",
    "following",
    "steps: [{id: read, type: provider, object: followed, incremental: {field: id, strict: true}}, {id: out, type: consumer, from: read, file: followed-out.csv, clear: false}, {id: ask, type: provider, connection: far, query: select 1, enabled: false}]",
  );
  await service.run("following");
  await page.goto("/#/objects/following");
  await select(page, "read");
  await expect(panel(page)).toContainText("It has read up to 7.");
  await button(panel(page), "Forget").click();
  await button(page, "Change").click();
  await expect(panel(page)).toContainText("The next run reads everything.");
  await select(page, "ask");
  await panel(page).getByRole("textbox", { name: "Query" }).press("End");
  await page.keyboard.type("2");
  await save(page);
  expect(await service.definition("following")).toHaveProperty("steps.2.query", "select 12");
});

test("a workbook's sheets are offered", async ({ page, service }) => {
  await service.file("sheet.csv", "n\n1\n");
  await service.define(
    "task",
    "booking",
    "steps: [{id: read, type: provider, file: sheet.csv}, {id: out, type: consumer, from: read, file: offered.xlsx, excel: {sheet: Prices}}]",
  );
  await service.run("booking");
  await service.define(
    "task",
    "booking",
    "steps: [{id: read, type: provider, file: offered.xlsx}]",
  );
  await page.goto("/#/objects/booking");
  await select(page, "read");
  await expect(panel(page).locator("datalist option")).toHaveAttribute("value", "Prices");
});

test("a new name changes no value that a later step makes, and may not be one that it has", async ({
  page,
  service,
}) => {
  await service.file("wide-out.csv", "id,qty\n1,2\n");
  await service.define(
    "task",
    "turning",
    `steps: [{id: read, type: provider, file: wide-out.csv, fields: [{id: id, type: integer}, {id: qty, type: integer}]},
      {id: more, type: transform, from: read, map: {total: qty * 2}},
      {id: long, type: unpivot, from: more, keep: [id], nameField: what, valueField: figure}, {id: out, type: consumer, from: long, file: long-out.csv}]`,
  );
  await service.run("turning");
  const before = await service.text("/api/files/long-out.csv");
  await page.goto("/#/objects/turning");
  await openPort(page, "read", "O1");
  await page.getByRole("gridcell", { name: "qty", exact: true }).dblclick();
  await input(dialog(page, "Field"), "Identifier").fill("total");
  await expect(dialog(page, "Field")).toContainText("more has a field total already.");
  await input(dialog(page, "Field"), "Identifier").fill("amount");
  await button(page, "OK").click();
  await button(page, "Done").click();
  await save(page);
  expect(await service.run("turning")).toHaveProperty("status", "succeeded");
  expect(await service.text("/api/files/long-out.csv")).toBe(before);
});

test("Fill from Consumer changes no value, and asks for no column that is not there", async ({
  page,
  service,
}) => {
  await service.file("fine.csv", "code,price,qty\n007,1.005,1000\n");
  await service.define(
    "table",
    "fine",
    "fields: [{id: code, type: integer}, {id: price, type: real, decimals: 2}, {id: total, type: real, decimals: 2}, {id: label}, {id: extra}]",
  );
  await service.define(
    "task",
    "fine_load",
    `steps: [{id: read, type: provider, file: fine.csv}, {id: load, type: consumer, from: read, object: fine, map: {total: price * qty, label: "Concat('A', code)"}}]`,
  );
  await page.goto("/#/objects/fine_load");
  await openPort(page, "read", "O1");
  await button(page, "Fill from Consumer").click();
  await linesOf(page.getByRole("grid")).toHaveLength(3);
  await button(page, "Done").click();
  await save(page);
  await service.run("fine_load");
  expect(JSON.parse(await service.text("/api/objects/fine/rows"))).toHaveProperty("items", [
    { code: 7, price: 1.01, total: 1005, label: "A007", extra: null },
  ]);
});
