import type { Page } from "@playwright/test";
import {
  button,
  choose,
  chooseFile,
  dialog,
  dragLink,
  edge,
  expect,
  input,
  linesOf,
  panel,
  select,
  status,
  tab,
  test,
} from "./harness";

/** Its columns are ID, Client, Qty, Price and Sold. */
const WORKBOOK = "../../../examples/sales/south.xlsx";
const CSV =
  "ID,Customer,Price,Sold\n101,Harbour Café,4.50,2026-03-02\n101,Harbour Café,4.80,2026-04-01\n102,Lakeside School,one,2026-03-03\n";

async function addField(page: Page, id: string, type: string) {
  await page.keyboard.press("Insert");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(id);
  await input(dialog(page, "Field"), "Type").selectOption(type);
  if (type === "real") await input(dialog(page, "Field"), "Decimals").fill("2");
  await button(page, "OK").click();
}

async function rename(page: Page, id: string) {
  await input(panel(page), "Identifier").fill(id);
  await page.keyboard.press("Enter");
}

async function showRows(page: Page) {
  await page.getByRole("link", { name: "Repository" }).click();
  await page.getByRole("treeitem", { name: "deals", exact: true }).click();
  return page.getByRole("grid", { name: "Rows" });
}

async function undoLatest(page: Page, purpose: string) {
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page
    .getByRole("row")
    .filter({ hasText: purpose })
    .filter({ hasNotText: /Dry run|Replayed/ })
    .getByRole("link")
    .click();
  await button(page, "Undo run").click();
  await button(page, "Undo").click();
  await expect(page.getByRole("heading", { name: "Undo of load_deals" })).toBeVisible();
  await expect(status(page)).toHaveText("Succeeded");
}

test("a steward unites a CSV and a workbook into a versioned dictionary, corrects a record, and undoes it all", async ({
  page,
}) => {
  await page.goto("/");
  await expect(page.getByText("The repository is empty.")).toBeVisible();

  await test.step("make the dictionary", async () => {
    await page.getByRole("link", { name: "New dictionary" }).click();
    await input(page, "Identifier").fill("deals");
    await input(page, "Folder").fill("sales");
    await page.getByRole("grid", { name: "Fields" }).focus();
    for (const [id, type] of Object.entries({
      id: "integer",
      customer: "string",
      price: "real",
      since: "date",
      until: "date",
    })) {
      await addField(page, id, type);
    }
    await input(page, "Key").selectOption("id");
    await input(page, "Start").selectOption("since");
    await input(page, "End").selectOption("until");
    await button(page, "Save").click();
    await expect(page.getByText("No rows yet")).toBeVisible();
  });

  await test.step("make a document of the workbook", async () => {
    await choose(page, button(page, "New"), "Document");
    await input(page, "Identifier").fill("south_sales");
    await input(page, "File name").fill("south.xlsx");
    await button(page, "Save").click();
    await chooseFile(page, button(page, "Upload"), WORKBOOK);
    await expect(page.getByRole("gridcell", { name: "Riverside Clinic" })).toBeVisible();
  });

  await test.step("draw the task", async () => {
    await choose(page, button(page, "New"), "Task");
    await input(panel(page), "Identifier").fill("load_deals");
    await button(page, "From file").click();
    await chooseFile(page, button(page, "Upload"), { name: "north.csv", text: CSV });
    await expect(input(panel(page), "File")).toHaveValue("north.csv");
    await rename(page, "north");

    await button(page, "From repository").click();
    await page.keyboard.type("south");
    await page.keyboard.press("Enter");
    await rename(page, "south");

    await button(page, "Union").click();
    await rename(page, "all");
    await dragLink(page, "north", "O1", "all", "New input");
    await dragLink(page, "south", "O1", "all", "New input");
    await button(page, "Link the rest").click();
    await input(page, "Source of Customer").selectOption("Client");
    await button(page, "Done").click();

    await select(page, "all");
    await button(page, "To repository").click();
    await dialog(page, "Choose an object").getByRole("treeitem", { name: "deals" }).click();
    await input(panel(page), "Source of I1").selectOption("all.O1");
    await button(page, "Link the rest").click();
    await input(page, "Source of since").selectOption("Sold");
    await button(page, "Done").click();
    await input(panel(page), "Intersecting periods").check();
    await input(panel(page), "Action").selectOption("Skip record");
  });

  await test.step("dry-run it", async () => {
    await button(page, "Dry run").click();
    await button(page, "Start dry run").click();
    await expect(status(page)).toHaveText("Partial");
    await expect(edge(page, "north.O1", "all.I1")).toHaveText("3");
    await expect(edge(page, "south.O1", "all.I2")).toHaveText("4");
    await expect(edge(page, "all.O1", "load1.I1")).toHaveText("7");
    await tab(page, "Changes").click();
    await linesOf(page.getByRole("grid")).toContain(
      "Insert|deals|203|Riverside Clinic|17.35|2026-03-05|null",
    );
    await showRows(page);
    await expect(page.getByText("No rows yet")).toBeVisible();
  });

  await test.step("run it, correct the rejected record, and replay", async () => {
    await page.getByRole("treeitem", { name: "load_deals" }).click();
    await button(page, "Run").click();
    await page.keyboard.press("Enter");
    await expect(status(page)).toHaveText("Partial");
    await tab(page, "Errors").click();
    await page.getByRole("gridcell", { name: "one", exact: true }).dblclick();
    await page.keyboard.type("1.25");
    await page.keyboard.press("Enter");
    await button(page, "Replay with 1 correction").click();
    await expect(page.getByRole("heading", { name: "Replay of load_deals" })).toBeVisible();
    await expect(status(page)).toHaveText("Succeeded");
    await linesOf(await showRows(page)).toEqual([
      "101|Harbour Café|4.50|2026-03-02|2026-04-01",
      "101|Harbour Café|4.80|2026-04-01|null",
      "102|Lakeside School|1.25|2026-03-03|null",
      "201|Orchard Bakery|2.10|2026-03-02|null",
      "202|null|59.90|2026-03-04|null",
      "203|Riverside Clinic|17.35|2026-03-05|null",
      "204|Orchard Bakery|2.10|2026-03-06|null",
    ]);
  });

  await test.step("see it as of a date, and an element's history", async () => {
    await input(page, "As of").fill("2026-03-02");
    await linesOf(page.getByRole("grid")).toHaveLength(2);
    await page.getByRole("gridcell", { name: "101" }).click();
    await expect(
      page.getByRole("complementary", { name: "History" }).getByRole("listitem"),
    ).toHaveText([/2026-03-02 → 2026-04-01.*4\.50/, /2026-04-01 → open.*4\.80/]);
  });

  await test.step("undo the replay, then the run", async () => {
    await undoLatest(page, "Replay");
    await linesOf(await showRows(page)).toHaveLength(6);
    await undoLatest(page, "Partial");
    await showRows(page);
    await expect(page.getByText("No rows yet")).toBeVisible();
  });
});
