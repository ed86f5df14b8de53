import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import {
  button,
  cell,
  choose,
  dialog,
  expect,
  expectAccessible,
  input,
  linesOf,
  tab,
  test,
} from "./harness";

const rows = (page: Page) => page.getByRole("grid", { name: "Rows" });
const TREES = "id,name,price\n1,oak,5\n2,elm,9\n3,ash,7\n";

test(
  "rows are sorted, filtered, counted and exported, and the address keeps the view",
  { tag: "@anywhere" },
  async ({ page, service }) => {
    const many = Array.from({ length: 1200 }, (_, n) => `${n + 4},fir,1\n`).join("");
    await service.trees("browsed");
    await service.load("browsed", TREES + many);
    await page.goto("/#/objects/browsed");
    await expect(page.getByText("500 of 1,203 rows")).toBeVisible();
    await page.getByRole("searchbox", { name: "Filter rows" }).fill("prise > 1");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("Did you mean price?");
    await page.getByRole("searchbox", { name: "Filter rows" }).fill("price > 1");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("searchbox", { name: "Filter rows" })).toBeFocused();
    await rows(page).getByRole("button", { name: "price" }).click();
    await linesOf(rows(page)).toEqual(["1|oak|5", "3|ash|7", "2|elm|9"]);
    await rows(page).getByRole("button", { name: "price" }).click();
    await page.reload();
    await linesOf(rows(page)).toEqual(["2|elm|9", "3|ash|7", "1|oak|5"]);
    await expectAccessible(page);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      choose(page, button(page, "Export"), "CSV file"),
    ]);
    expect(await readFile(await download.path(), "utf8")).toMatch(
      /price\s+2,elm,9\s+3,ash,7\s+1,oak,5\s+$/,
    );
  },
);

test(
  "edits are saved as one run, show in a row's history, and are undone",
  { tag: "@anywhere" },
  async ({ page, service }) => {
    await service.trees("edited");
    await service.load("edited", TREES);
    await page.goto("/#/objects/edited");
    await cell(page, "5").click();
    await page.keyboard.type("x\n");
    await cell(page, "elm").click();
    await button(page, "Delete row").click();
    await button(page, "Add row").click();
    await input(dialog(page, "New row"), "id").fill("3");
    await button(page, "Add").click();
    await expect(page.getByText("There is such a row already.")).toBeVisible();
    await input(dialog(page, "New row"), "id").fill("4");
    await button(page, "Add").click();
    await expect(button(page, "Save 3 edits")).toBeVisible();
    await page.reload();
    await button(page, "Save 3 edits").click();
    await expect(page.getByRole("alert")).toContainText("Nothing was changed.");

    await cell(page, "x").click();
    await page.keyboard.type("6\n");
    await button(page, "Save 3 edits").click();
    await linesOf(rows(page)).toEqual(["1|oak|6", "3|ash|7", "4|null|null"]);
    await button(page, "Row history").click();
    await cell(page, "oak").click();
    await expect(page.getByRole("group", { name: "Written by" })).toContainText(
      /Update by edited\.edit.*5 → 6.*Insert by edited_load/,
    );
    await expectAccessible(page);
    await button(page, "Undo").click();
    await linesOf(rows(page)).toEqual(["1|oak|5", "2|elm|9", "3|ash|7"]);

    await page.goto("/#/runs?task=edited.edit");
    await linesOf(page.getByRole("table")).toEqual([
      expect.stringContaining("edited Undo"),
      expect.stringContaining("edited EditUndone"),
      expect.stringMatching(/^Failed\|edited Edit/),
    ]);
  },
);

test("a versioned tree takes a typed date, and marks an element whose parent has ended", async ({
  page,
  service,
}) => {
  await service.define(
    "dictionary",
    "branches",
    "key: [id], parent: up, period: {start: since, end: until}, fields: [{id: id}, {id: up}, {id: since, type: date}, {id: until, type: date}]",
  );
  await service.load(
    "branches",
    "id,up,since,until\nhead,,2020-01-01,2021-01-01\nshop,head,2020-01-01,\n",
  );
  await page.goto("/#/objects/branches");
  await page.getByLabel("As of").focus();
  // Day and month are the same, since the browser's own language decides their order.
  await page.keyboard.type("03032021", { delay: 60 });
  await expect(page.getByLabel("As of")).toHaveValue("2021-03-03");
  await page.reload();
  await expect(page.getByLabel("As of")).toHaveValue("2021-03-03");
  await linesOf(page.getByRole("grid")).toEqual([
    expect.stringContaining("shop Parent head is not valid then"),
  ]);
});

test("with datetime periods, the present is this moment", async ({ page, service }) => {
  const moment = await page.evaluate(() => new Date(Date.now() - 2000).toLocaleString("sv"));
  await service.define(
    "dictionary",
    "rates",
    "key: [id], period: {start: since, end: until}, fields: [{id: id}, {id: rate}, {id: since, type: datetime}, {id: until, type: datetime}]",
  );
  await service.load("rates", `id,rate,since,until\na,old,,${moment}\na,new,${moment},\n`);
  await page.goto("/#/objects/rates");
  await button(page, "Now").click();
  await linesOf(rows(page)).toEqual([expect.stringContaining("|new|")]);
  await page.getByLabel("As of").fill("2020-01-01T09:30");
  await linesOf(rows(page)).toEqual([expect.stringContaining("|old|")]);
});

test("Refresh sees a new field, and the lineage and Delete name an object's users", async ({
  page,
  service,
}) => {
  await service.define("table", "grown", "fields: [{id: id}]");
  await service.load("grown", "id\n1\n");
  await page.goto("/#/objects/grown");
  await linesOf(rows(page)).toEqual(["1"]);
  await service.define("table", "grown", "fields: [{id: id}, {id: more}]");
  await button(page, "Refresh").click();
  await linesOf(rows(page)).toEqual(["1|null"]);

  await tab(page, "Lineage").click();
  await expect(page.getByRole("region", { name: "Written by" })).toContainText("grown_load");
  await expectAccessible(page);
  await choose(page, button(page, "More"), "Delete");
  await dialog(page, "grown is in use").getByRole("link", { name: "grown_load" }).click();
  await expect(page.getByRole("heading", { name: "grown_load" })).toBeVisible();
});

test("an edit does not overwrite what someone else has changed", async ({ page, service }) => {
  await service.trees("contested");
  await service.load("contested", TREES);
  await page.goto("/#/objects/contested");
  for (const name of ["oak", "elm"]) {
    await cell(page, name).click();
    await page.keyboard.type("mine\n");
  }
  await service.load("contested", "id,name\n1,theirs\n");
  await button(page, "Save 2 edits").click();
  await expect(page.getByRole("alert")).toContainText('its name is now "theirs"');
  await button(page, "Review").click();
  await button(page, "Drop: Change id = 1: name = mine").click();
  await page.keyboard.press("Escape");
  await button(page, "Save 1 edit").click();
  await linesOf(rows(page)).toEqual(["1|theirs|5", "2|mine|9", "3|ash|7"]);
});
