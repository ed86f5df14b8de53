import { defineGoods, READ } from "./goods";
import { button, dialog, expect, input, linesOf, save, select, step, tab, test } from "./harness";

test.beforeEach(({ service }) => defineGoods(service));

test("a field list is edited by mouse and keyboard", async ({ page, service }) => {
  await service.define(
    "task",
    "listing",
    `steps: [${READ}, {id: load, type: consumer, from: read, object: goods}]`,
  );
  await page.goto("/#/objects/listing");
  await step(page, "read").getByText("O1").dblclick();
  const list = page.getByRole("grid", { name: "Fields" });
  const row = (id: string) => list.getByRole("row").filter({ hasText: id });
  const ids = list.locator("td:first-child");

  await button(page, "Add field").click();
  await page.keyboard.press("Insert");
  await page.getByText("Double-click here").dblclick();
  await expect(ids).toHaveText(["FIELD1", "FIELD2", "FIELD3"]);
  await expect(list.locator("td:nth-child(3)")).toHaveText(["string", "string", "string"]);

  await button(page, "Move up").click();
  await row("FIELD1").click();
  await page.keyboard.press("Alt+ArrowDown");
  await expect(ids).toHaveText(["FIELD3", "FIELD1", "FIELD2"]);

  await row("FIELD2").click({ modifiers: ["Control"] });
  await row("FIELD2").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Edit" }).click();
  const several = dialog(page, "2 fields");
  for (const locked of ["Identifier", "Name", "Decimals"])
    await expect(input(several, locked)).toBeDisabled();
  await input(several, "Type").selectOption("date");
  await expect(input(several, "Length")).toBeDisabled();
  await input(several, "Type").selectOption("real");
  await input(several, "Length").fill("9");
  await input(several, "Decimals").fill("2");
  await page.keyboard.press("Enter");
  await linesOf(list).toEqual(
    [/^FIELD3\|\|string\|255\|\|/, /^FIELD1\|\|real\|9\|2\|/, /^FIELD2\|\|real\|9\|2\|/].map(
      (line) => expect.stringMatching(line),
    ),
  );

  await row("FIELD3").dblclick();
  await input(dialog(page, "Field"), "Type").selectOption("boolean");
  await page.keyboard.press("Escape");
  await expect(row("FIELD3")).toContainText("string");

  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await expect(ids).toHaveCount(0);

  await button(page, "Fill from Consumer").click();
  await expect(ids).toHaveText(["Qty"]);
  await expect(row("Qty")).toContainText("integer");
  await button(page, "Fill from Provider").click();
  await expect(ids).toHaveText(["Qty", "Item_Code", "Gr_e"]);
  await button(page, "Done").click();

  await select(page, "load");
  await button(page, "Edit output O1").click();
  await expect(page.getByRole("table", { name: "Fields" }).locator("td:first-child")).toHaveText([
    "itemcode",
    "qty",
    "total",
  ]);
  await expect(button(page, "Add field")).toBeHidden();
});

test("fields are linked, calculated with completion, checked as one types, and previewed", async ({
  page,
  service,
}) => {
  await service.define(
    "task",
    "linking",
    `steps: [${READ}, {id: load, type: consumer, from: read, object: goods}]`,
  );
  await page.goto("/#/objects/linking");
  await select(page, "load");
  await button(page, "Edit input I1").click();
  await expect(page.getByText("1 of 3 fields linked")).toBeVisible();
  await button(page, "Link matching fields").click();
  await expect(input(page, "Source of itemcode")).toHaveValue("Item_Code");

  await input(page, "Source of total").selectOption("Formula…");
  await input(page, "Formula of total").click();
  await page.keyboard.type("Rou");
  await page.getByRole("option", { name: "Round" }).click();
  await page.keyboard.type("Qyt");
  await expect(page.getByRole("dialog").getByText(/Unknown field "Qyt"/)).toBeVisible();
  await expect(step(page, "load").getByLabel("1 problem")).toBeAttached();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toContainText(
    "Qty",
  );
  await page.keyboard.press("Enter");
  await page.keyboard.type(" * 1.5");
  await button(page, "Done").click();
  await expect(step(page, "load").getByLabel("1 problem")).toBeHidden();

  await button(page, "Preview O1").click();
  await linesOf(page.getByRole("grid", { name: "Preview" })).toEqual(["lamp|2|3"]);
  await expect(page.getByText("1 bad one")).toBeVisible();
  await save(page);
  expect(await service.definition("linking")).toHaveProperty("steps.1.map", {
    itemcode: "Item_Code",
    total: "Round(Qty * 1.5)",
  });
});

test("a renamed field keeps its source, and columns are found below a title", async ({
  page,
  service,
}) => {
  await service.file("titled.csv", "Goods of March,\nItem Code,Qty\nlamp,2\n");
  await service.define(
    "task",
    "renaming",
    `steps: [{id: read, type: provider, file: titled.csv}, {id: load, type: consumer, from: read, object: goods, fields: [{id: qty}]}]`,
  );
  async function rename(from: string, to: string) {
    await page.getByRole("gridcell", { name: from, exact: true }).dblclick();
    await input(dialog(page, "Field"), "Identifier").fill(to);
    await button(page, "OK").click();
    await button(page, "Done").click();
  }
  await page.goto("/#/objects/renaming");
  await Promise.all([
    page.waitForResponse("**/tasks/check"),
    step(page, "read").getByText("O1").dblclick(),
  ]);
  await button(page, "Fill from Provider").click();
  await rename("Item_Code", "itemcode");
  await step(page, "load").getByText("I1").dblclick();
  await tab(page, "Fields").click();
  await rename("qty", "total");
  await save(page);
  await service.run("renaming");
  expect((await service.definition("renaming")).steps).toMatchObject([
    { fields: [{ id: "itemcode", column: "Item_Code" }, { id: "Qty" }] },
    { fields: [{ id: "total", formula: "Qty" }] },
  ]);
  expect(await service.text("/api/objects/goods/rows")).toContain('"qty":null,"total":2');
});

test("filling a list changes no loaded value, and what it hides of a table can be added", async ({
  page,
  service,
}) => {
  await service.file("german.csv", "Отчёт;;\nNr;Betrag;Город\n1;1.234,56;Riga\n");
  await service.define(
    "table",
    "amounts",
    "fields: [{id: nr}, {id: amount, type: real, decimals: 1}, {id: twice, type: real}, {id: city}, {id: note}]",
  );
  await service.define(
    "task",
    "german",
    `steps: [{id: read, type: provider, file: german.csv, text: {decimal: ","}}, {id: load, type: consumer, from: read, object: amounts, map: {amount: Betrag, twice: Betrag * 2, city: FIELD3}}]`,
  );
  await page.goto("/#/objects/german");
  await step(page, "read").getByText("O1").dblclick();
  await button(page, "Add field").click();
  await expect(page.getByText("The list leaves out Nr, Betrag, FIELD3.")).toBeVisible();
  await page.keyboard.press("Delete");
  await button(page, "Fill from Provider").click();
  await expect(page.getByRole("row").filter({ hasText: "Betrag" })).toContainText("real");
  await button(page, "Done").click();

  await step(page, "load").getByText("I1").dblclick();
  await tab(page, "Fields").click();
  await button(page, "Fill from Provider").click();
  await tab(page, "Links").click();
  await button(page, "Add them").click();
  await expect(page.getByText("This input's list lacks")).toBeHidden();
  await button(page, "Done").click();
  await save(page);
  await service.run("german");
  expect(await service.text("/api/objects/amounts/rows")).toContain(
    '"items":[{"nr":"1","amount":1234.6,"twice":2469.12,"city":"Riga","note":null}]',
  );
});
