import { readFile, rm, writeFile } from "node:fs/promises";
import {
  button,
  choose,
  chooseFile,
  edge,
  expect,
  input,
  linesOf,
  save,
  status,
  tab,
  test,
} from "./harness";

test("a run takes parameters and a file, opens its errors by itself, and shows old and new values", async ({
  page,
  service,
}) => {
  await service.define(
    "table",
    "stock",
    "key: [item], fields: [{id: item}, {id: qty, type: integer, required: true}, {id: day, type: date}]",
  );
  await service.define(
    "task",
    "counting",
    `parameters: [{id: list, type: file}, {id: day, type: date, default: 2026-01-01}], steps: [{id: read, type: provider, file: "\${list}"},
    {id: load, type: consumer, from: read, object: stock, map: {day: $day}, onError: {action: skip-record, export: {browser: true}}}]`,
  );
  await page.goto("/#/objects/counting");
  await button(page, "Dry run").click();
  await button(page, "Start dry run").click();
  await expect(page.getByText("This has no default")).toBeVisible();
  await chooseFile(page, button(page, "Send a file"), {
    name: "count.csv",
    text: "item,qty\nlamp,1\nlamp,2\ndesk,few\nsofa,few\nshelf,\n",
  });
  await input(page, "day").fill("2026-05-04");
  await button(page, "Start dry run").click();
  await button(page, "Run for real").click();
  await button(page, "Start run").click();
  await expect(page.getByRole("heading", { name: "Run of counting", exact: true })).toBeVisible();

  const errors = page.getByRole("grid", { name: "Errors" });
  await linesOf(errors).toHaveLength(3);
  await input(page, "Code").selectOption("BAD_VALUE");
  await linesOf(errors).toHaveLength(2);
  await page.getByRole("searchbox").fill("SOFA");
  await expect(page.getByText("1 of 3 errors")).toBeVisible();
  await errors.press("End");
  await page.keyboard.type("4");
  await page.keyboard.press("Enter");
  await button(page, "Correct 1 other with the same qty").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    choose(page, button(page, "Export"), "CSV file"),
  ]);
  expect(await readFile(await download.path(), "utf8")).toMatch(/^[^\n]*\n[^\n]*sofa,few\s*$/);

  await tab(page, "Changes").click();
  await linesOf(page.getByRole("grid", { name: "Changes" })).toEqual([
    "Insert|stock|lamp|1|2026-05-04",
    "Update|stock|lamp|1 → 2|2026-05-04",
  ]);
  await tab(page, "Errors").click();
  await button(page, "Replay with 2 corrections").click();
  await expect(page.getByRole("heading", { name: "Replay of counting" })).toBeVisible();
  await linesOf(errors).toEqual([expect.stringContaining("shelf")]);
  await chooseFile(page, button(page, "Replay a corrected list"), {
    name: "corrected.json",
    text: '[{"source": "read", "row": 6, "values": {"qty": "9"}}]',
  });
  await expect(status(page)).toHaveText("Succeeded");
  await page.goto("/#/objects/stock");
  await linesOf(page.getByRole("grid")).toEqual([
    "desk|4|2026-05-04",
    "lamp|2|2026-05-04",
    "shelf|9|2026-05-04",
    "sofa|4|2026-05-04",
  ]);

  await page.goto("/#/objects/counting/history");
  await expect(page.getByRole("figure").getByRole("link")).toHaveCount(3);
  await expect(page.getByRole("figure").getByRole("link").first()).toHaveAccessibleName(
    /partial Inserted 1 Updated 1 Left out 3/,
  );
});

test("a malformed record is replayed once someone takes it as shown", async ({ page, service }) => {
  await service.define("table", "pairs", "fields: [{id: a}, {id: b}]");
  await service.file("pairs.csv", "a,b\nalone\n");
  await service.define(
    "task",
    "pairing",
    "steps: [{id: read, type: provider, file: pairs.csv}, {id: load, type: consumer, from: read, object: pairs, onError: {action: skip-record}}]",
  );
  await page.goto(`/#/runs/${(await service.run("pairing")).id}/errors`);
  await page.getByRole("gridcell", { name: "alone" }).last().click();
  await button(page, "Take it as shown").click();
  await button(page, "Replay with 1 correction").click();
  await expect(status(page)).toHaveText("Succeeded");
  expect(await service.text("/api/objects/pairs/rows")).toContain('{"a":"alone","b":null}');
});

test("a run is watched, cancelled and resumed", async ({ page, service }) => {
  await service.define("table", "slow", "fields: [{id: n, type: integer}]");
  await service.file("slow.csv", ["n", ...Array(30).keys()].join("\n"));
  await service.define(
    "task",
    "braked",
    "handler: dev.drover.fixture.Brake, steps: [{id: read, type: provider, file: slow.csv}, {id: load, type: consumer, from: read, object: slow, transactionSize: 10}]",
  );
  // The handler holds the run, after that many records, for as long as this file is there.
  const brake = `${process.env.DROVER_DATA_DIR}/braked`;
  await writeFile(brake, "10");
  await page.goto("/#/objects/braked");
  await button(page, "Run").click();
  await button(page, "Start run").click();
  const inserted = input(page, "Totals")
    .locator("div", { hasText: "Inserted" })
    .getByRole("definition");
  await expect(inserted).toHaveText("10");
  await expect(status(page)).toHaveText("Running");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(edge(page, "read.O1", "load.I1")).toHaveText("30");

  await page.getByRole("link", { name: "Health" }).click();
  await page
    .getByRole("row")
    .filter({ hasText: "braked" })
    .getByRole("link", { name: "Step load" })
    .first()
    .click();
  await Promise.all([page.waitForResponse("**/cancel"), button(page, "Cancel run").click()]);
  await rm(brake);
  await expect(status(page)).toHaveText("Cancelled");
  await button(page, "Resume").click();
  await expect(status(page)).toHaveText("Succeeded");
  await expect(inserted).toHaveText("30");
});

test("each link shows the records that took it", async ({ page, service }) => {
  await service.file("mixed.csv", "n\n1\n2\n3\n4\n5\n6\nx\n");
  await service.file("more.csv", "n\n7\n8\n9\n");
  await service.define(
    "task",
    "forking",
    `steps: [{id: read, type: provider, file: mixed.csv, fields: [{id: n, type: integer}]},
    {id: more, type: provider, file: more.csv, where: n > 7},
    {id: fork, type: split, from: read, outputs: [{where: n > 2}, {}]},
    {id: all, type: union, inputs: [{from: fork}, {from: more}, {from: small}]},
    {id: small, type: consumer, from: fork.O2, file: small.csv},
    {id: bad, type: consumer, from: fork.EO1, file: bad.csv}]`,
  );
  await page.goto(`/#/runs/${(await service.run("forking")).id}`);
  await expect(page.locator('[aria-label^="Link from"]')).toHaveText([
    "7",
    "4",
    "2",
    "2",
    "2",
    "1",
  ]);
  await tab(page, "Errors").click();
  await expect(page.getByText("1 bad record met an error output")).toBeVisible();
});

test("a trigger is added, its event is raised by hand, and the failed run says why", async ({
  page,
  service,
}) => {
  await service.define("event", "ready");
  await service.define("task", "waiting", "steps: [{id: read, type: provider, file: absent.csv}]");
  await page.goto("/#/objects/waiting/triggers");
  await choose(page, button(page, "Add trigger"), "On an event");
  await input(page, "Event").selectOption("ready");
  await choose(page, button(page, "Add trigger"), "On a dropped file");
  await input(page, "On partial").selectOption("ready");
  await save(page);
  expect(await service.definition("waiting")).toHaveProperty("onPartial", "ready");
  expect(await service.definition("waiting")).toHaveProperty("triggers", [
    { event: "ready" },
    { file: "inbox/*.csv" },
  ]);
  await expect(page.getByRole("table", { name: "Routes" })).toContainText("Started");

  await page.getByRole("link", { name: "Events" }).click();
  await input(page, "Event").selectOption("ready");
  await button(page, "Raise").click();
  await button(page.getByRole("dialog"), "Raise").click();
  await linesOf(page.getByRole("table")).toEqual([expect.stringContaining("|ready|")]);
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "waiting" }).click();
  await expect(page.getByRole("alert")).toContainText("FILE_NOT_FOUND");
});
