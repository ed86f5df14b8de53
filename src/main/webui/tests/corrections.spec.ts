import { button, cell, expect, linesOf, status, tab, test } from "./harness";
import type { Service } from "./harness";
import { runWithErrors } from "./large";

/** A run of the task `${name}_load`, which skips what the table of that name cannot take. */
async function load(service: Service, name: string, fields: string, csv: string, note = "") {
  await service.define("table", name, `key: [id], fields: [{id: id}, ${fields}]`);
  await service.file(`${name}.csv`, csv);
  await service.define(
    "task",
    `${name}_load`,
    `note: "${note}", steps: [{id: read, type: provider, file: ${name}.csv}, {id: load, type: consumer, from: read, object: ${name}, onError: {action: skip-record}}]`,
  );
  return (await service.run(`${name}_load`)).id;
}

test("a correction stays with its cell when that is scrolled away", async ({ page, service }) => {
  await page.goto(`/#/runs/${await runWithErrors(service, 300)}/errors`);
  await cell(page, "word0").click();
  await page.keyboard.type("42");
  await page.mouse.wheel(0, 20_000);
  await cell(page, "word299").click();
  await expect(page.getByRole("grid").getByRole("textbox")).toHaveCount(0);
  await page.keyboard.press("Control+Home");
  await expect(cell(page, "42")).toBeVisible();
  await button(page, "Discard corrections").click();
  await button(page, "Discard").click();
  await expect(page.locator("main:focus-within")).toHaveCount(1);
});

test("cells are typed over, pasted into and left as in a spreadsheet", async ({
  page,
  service,
}) => {
  const run = await load(
    service,
    "typed",
    "{id: qty, type: integer}, {id: day, type: date}, {id: remark}",
    'id,qty,day,remark\na,x,y,"one\r\ntwo"\nb,x,y,\n',
  );
  await page.goto(`/#/runs/${run}/errors`);
  await page.context().grantPermissions(["clipboard-write"]);
  await cell(page, "x").first().click();
  await page.evaluate(() => navigator.clipboard.writeText("2025-01-01\r\n"));
  for (const key of ["5", "Tab", "Control+v", "Tab", "Alt+d", "Enter"])
    await page.keyboard.press(key);
  await button(page, "Correct 1 other with the same day").click();
  await button(page, "Correct 1 other with the same qty").click();
  await button(page, "Replay with 2 corrections").click();
  await expect(status(page)).toHaveText("Succeeded");
  expect(JSON.parse(await service.text("/api/objects/typed/rows"))).toHaveProperty("items", [
    { id: "a", qty: 5, day: "2025-01-01", remark: "one\r\ntwo" },
    { id: "b", qty: 5, day: "2025-01-01", remark: null },
  ]);
});

test("a run says that its task has changed, and that it was replayed or undone", async ({
  page,
  service,
}) => {
  const fields = "{id: qty, type: integer}";
  const run = await load(service, "later", fields, "id,qty\na,1\nb,x\n");
  await load(service, "later", fields, "id,qty\n", "changed");
  await page.goto(`/#/runs/${run}/errors`);
  await expect(page.getByText("The task has been changed since.")).toBeVisible();
  await button(page, "Replay").click();
  await expect(page.getByRole("heading", { name: "Replay of later_load" })).toBeVisible();
  await expect(status(page)).toHaveText("Partial");

  await page.goBack();
  await expect(page.getByRole("link", { name: "See what is left to correct" })).toBeVisible();
  await expect(button(page, "Replay")).toBeHidden();
  await button(page, "Undo run").click();
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Succeeded");

  await page.goBack();
  await expect(page.getByText("This run has been undone.")).toBeVisible();
  await expect(button(page, "Undo run")).toBeHidden();
});

test("among many fields, those to blame come first", async ({ page, service }) => {
  const run = await load(
    service,
    "wide",
    "{id: z, type: integer}",
    "id,a,b,c,d,e,z\n1,a,b,c,d,e,bad\n",
  );
  await page.goto(`/#/runs/${run}`);
  await tab(page, "Errors").click();
  await linesOf(page.getByRole("grid")).toEqual([
    expect.stringMatching(/\|bad\|1\|a\|b\|c\|d\|e$/),
  ]);
});

test("a replay overwrites a newer row only when told to", async ({ page, service }) => {
  const run = await load(service, "newer", "{id: qty, type: integer}", "id,qty\na,x\n");
  await service.file("newer.csv", "id,qty\na,2\n");
  await service.run("newer_load");
  await page.goto(`/#/runs/${run}/errors`);
  await cell(page, "x").click();
  for (const key of ["1", "Enter"]) await page.keyboard.press(key);
  await button(page, "Replay with 1 correction").click();
  await expect(page.getByRole("heading", { name: "Replay of newer_load" })).toBeVisible();
  await expect(status(page)).toHaveText("Partial");
  await tab(page, "Errors").click();
  await page.getByLabel("Overwrite newer rows").check();
  await button(page, "Replay").click();
  await expect(status(page)).toHaveText("Succeeded");
  expect(JSON.parse(await service.text("/api/objects/newer/rows"))).toHaveProperty("items", [
    { id: "a", qty: 1 },
  ]);
});
