import { readFile } from "node:fs/promises";
import {
  button,
  choose,
  chooseFile,
  expect,
  input,
  linesOf,
  status,
  step,
  tab,
  test,
} from "./harness";

test("the tree is searched and walked by keyboard, and a hierarchy opens level by level", async ({
  page,
  service,
}) => {
  await service.define(
    "dictionary",
    "units",
    "name: Org units, folder: people/structure, key: [code], parent: boss, fields: [{id: code}, {id: boss}, {id: staff, type: integer}]",
  );
  await service.file(
    "units.csv",
    "code,boss,staff\nhq,,9007199254740993\nnorth,hq,5\nleeds,north,2\nsouth,hq,3\n",
  );
  await service.define(
    "task",
    "load_units",
    "steps: [{id: read, type: provider, file: units.csv}, {id: load, type: consumer, from: read, object: units}]",
  );
  await service.run("load_units");
  await page.goto("/");
  await expect(page.getByRole("table", { name: "Runs" }).getByRole("row").nth(1)).toContainText(
    /Succeeded.*load_units.*4 inserted/,
  );

  await page.getByRole("searchbox").fill("org");
  await expect(page.getByRole("treeitem")).toHaveText(["people", "structure", /Org units/]);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  const tree = page.getByRole("grid", { name: "Hierarchy" });
  await linesOf(tree).toEqual(["hq|9007199254740993"]);
  await button(tree, "Expand").click();
  await linesOf(tree).toHaveLength(3);
  await tree.press("ArrowDown");
  await tree.press("Enter");
  await linesOf(tree).toEqual(["hq|9007199254740993", "north|5", "leeds|2", "south|3"]);
});

test("connections, links, tables, shortcuts and events are made, edited and deleted", async ({
  page,
  service,
}) => {
  await page.goto("/");
  async function make(kind: string, id: string, fill: () => Promise<unknown>) {
    await choose(page, button(page, "New"), kind);
    await expect(page.getByRole("heading", { name: `New ${kind.toLowerCase()}` })).toBeVisible();
    await input(page, "Identifier").fill(id);
    await fill();
    await button(page, "Save").click();
    await expect(page.getByRole("treeitem", { name: id, selected: true })).toBeVisible();
    return service.definition(id);
  }
  // Nothing is ever opened at this address.
  const url = "jdbc:mariadb://127.0.0.1:1/none";
  async function connect() {
    await input(page, "URL").fill(url);
    await input(page, "Name of the secret").fill("ERP");
    await input(page, "Autoconnect").uncheck();
  }
  const keys = { url, password: { secret: "ERP" }, autoconnect: false };
  expect(await make("Connection", "erp", connect)).toEqual({
    kind: "connection",
    id: "erp",
    ...keys,
  });
  expect(await make("Link", "branch", connect)).toEqual({ kind: "link", id: "branch", ...keys });
  const existing = await make("Table", "erp_items", async () => {
    await page.getByLabel("It exists in another database").check();
    await input(page, "Connection").selectOption("erp");
    await input(page, "Table").fill("item");
  });
  expect(existing).toMatchObject({ connection: "erp", table: "item" });
  await make("Table", "notes", () => button(page, "Add field").click());
  const shortcut = await make("Shortcut", "jottings", async () => {
    await input(page, "Target").click();
    await page.getByRole("dialog").getByRole("treeitem", { name: "notes" }).click();
  });
  expect(shortcut).toHaveProperty("target", "notes");
  await expect(page.getByText("No rows yet")).toBeVisible();
  await make("Event", "closing", () => input(page, "Note").fill("End of month"));

  await choose(page, button(page, "New"), "Event");
  await expect(page.getByRole("heading", { name: "New event" })).toBeVisible();
  await input(page, "Identifier").fill("CLOSING");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("There is already an object called closing");
  expect(await service.definition("closing")).toHaveProperty("note", "End of month");

  await page.getByRole("treeitem", { name: "notes" }).click();
  await tab(page, "Definition").click();
  await button(page, "Add field").click();
  await button(page, "Save").click();
  await expect(page.getByText("Saved notes.")).toBeVisible();
  expect(await service.definition("notes")).toHaveProperty("fields.1", {
    id: "FIELD2",
    type: "string",
  });
  await choose(page, button(page, "More"), "Delete");
  await expect(page.getByRole("dialog", { name: "notes is in use" })).toContainText("jottings");
  await page.keyboard.press("Escape");
  await page.getByRole("treeitem", { name: "jottings" }).click();
  await expect(page.getByRole("heading", { name: "jottings" })).toBeVisible();
  await choose(page, button(page, "More"), "Delete");
  await button(page, "Delete").click();
  await expect(page.getByRole("treeitem", { name: "jottings" })).toBeHidden();
});

test("a document comes back as it was uploaded, and is replaced only after asking", async ({
  page,
  service,
}) => {
  await service.define("document", "memo", "fileName: memo.csv");
  await page.goto("/#/objects/memo");
  await chooseFile(page, button(page, "Upload"), { name: "first.csv", text: "word\nÜbung\n" });
  await linesOf(page.getByRole("grid")).toEqual(["Übung"]);
  await chooseFile(page, button(page, "Upload"), { name: "second.csv", text: "word\nother\n" });
  await button(page, "Cancel").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  expect(download.suggestedFilename()).toBe("memo.csv");
  expect(await readFile(await download.path(), "utf8")).toBe("word\nÜbung\n");
});

test("users' text stays text, under a policy that allows no inline script or style", async ({
  page,
  service,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  await service.define(
    "table",
    "marked",
    `name: "${markup}", fields: [{id: constructor, name: "${markup}"}, {id: n, type: integer}]`,
  );
  await service.file("marked.csv", `constructor,n\n${markup},1\nb,${markup}\n`);
  await service.define(
    "task",
    "marking",
    `steps: [{id: read, name: "${markup}", type: provider, file: marked.csv}, {id: load, type: consumer, from: read, object: marked, onError: {action: skip-record}}]`,
  );
  const run = await service.run("marking");

  const reply = await page.goto(`/#/runs/${run.id}`);
  const policy = reply?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  expect(policy).not.toContain("unsafe");
  await expect(status(page)).toHaveText("Partial");
  await expect(step(page, "read")).toContainText(markup);
  await tab(page, "Errors").click();
  await expect(page.getByRole("gridcell", { name: markup, exact: true })).toBeVisible();
  await page.goto("/#/objects/marked");
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();
  await linesOf(page.getByRole("grid")).toEqual([`${markup}|1`]);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the theme follows the system until one is chosen, and a lost service is said to be lost", async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/#/objects/nothing");
  await expect(page.getByText("There is no object called nothing")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 20, 25)");
  await button(page, "Light theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(245, 247, 249)");

  await page.route("**/api/files*", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Files" }).click();
  await expect(page.getByRole("alert")).toContainText("Drover does not answer");
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toBeHidden();
});
