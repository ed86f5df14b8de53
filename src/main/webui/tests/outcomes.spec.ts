import {
  button,
  cell,
  chooseFile,
  expect,
  expectAccessible,
  input,
  linesOf,
  status,
  test,
} from "./harness";

const SKIP = "onError: {action: skip-record}";

test("a dry run is run for real as it was shown, or not at all", async ({ page, service }) => {
  await service.trees("shown");
  await service.file("usual.csv", "id\n9\n");
  const keys = `parameters: [{id: list, type: file, default: usual.csv}, {id: day, type: date, default: 2026-01-01}, {id: at, type: datetime, default: "2026-01-01T00:00:00"}],
    steps: [{id: read, type: provider, file: "\${list}"}, {id: load, type: consumer, from: read, object: shown}]`;
  await service.define("task", "showing", keys);
  await page.goto("/#/objects/showing");
  await button(page, "Dry run").click();
  await chooseFile(page, button(page, "Send a file"), { name: "other.csv", text: "id\n1\n" });
  await input(page, "day").pressSequentially("0202");
  await input(page, "at").pressSequentially("02022026");
  await button(page, "Start dry run").click();
  await expect(page.getByText("There is no such date.")).toBeVisible();
  await expect(page.getByText("Give a date that exists, and a time.")).toBeVisible();
  await input(page, "day").fill("2026-02-28");
  await input(page, "at").fill("2026-02-28T09:30");
  await button(page, "Start dry run").click();
  await expect(status(page)).toHaveText("Succeeded");

  await page.reload();
  await button(page, "Run for real").click();
  await button(page, "Start run").click();
  await expect(button(page, "Run again")).toBeVisible();
  expect(await service.text("/api/objects/shown/rows")).toContain('[{"id":1,');
  await service.define("task", "showing", `${keys}, note: changed`);
  await page.goBack();
  await button(page, "Run for real").click();
  await button(page, "Start run").click();
  await expect(page.getByRole("alert")).toContainText("The task has changed");
});

test("a failed run says what it kept, and its last record cannot be corrected", async ({
  page,
  service,
}) => {
  await service.trees("halted");
  const run = await service.load(
    "halted",
    "id,name,price\n1,a,1\n2,Smith, John,Leeds\n3,c,3\n4,d,x\n",
    "transactionSize: 3, onError: {action: skip-record, maxSkipped: 1}",
  );
  await page.goto(`/#/runs/${run.id}/errors`);
  await expect(page.getByText("it had read 4 records. Its consumers have kept 2")).toBeVisible();
  await linesOf(page.getByRole("grid")).toEqual([
    expect.stringContaining("|2,Smith, John,Leeds|"),
    expect.stringContaining("|Not replayable|"),
  ]);
  await cell(page, "x").dblclick();
  await expect(page.getByRole("grid").getByRole("textbox")).toHaveCount(0);
  await expectAccessible(page);

  await page.goto("/#/runs?task=halted_load");
  await input(page, "Status").selectOption("failed");
  await linesOf(page.getByRole("table")).toEqual([expect.stringContaining("2 inserted")]);
  await page.getByLabel("to", { exact: true }).fill("2020-01-01");
  await page.reload();
  await expect(page.getByText("No run matches the filter")).toBeVisible();
});

test("corrections outlast a failed replay, and an undo says what stays", async ({
  page,
  service,
}) => {
  await service.trees("mended");
  await service.file("mended.csv", "id,price\n1,1\n2,x\n");
  const names = () => service.file("mended-names.csv", "id,name\n1,oak\n2,elm\n");
  await names();
  await service.define(
    "task",
    "mended_load",
    `steps: [{id: read, type: provider, file: mended.csv}, {id: names, type: provider, file: mended-names.csv}, {id: named, type: join, inputs: [{from: read}, {from: names}], match: {id: id}}, {id: load, type: consumer, from: named, object: mended, ${SKIP}}]`,
  );
  const run = await service.run("mended_load");
  await page.goto(`/#/runs/${run.id}/errors`);
  await cell(page, "x").click();
  await page.keyboard.type("2\n");
  await service.call("DELETE", "/api/files/mended-names.csv");
  await button(page, "Replay with 1 correction").click();
  await expect(status(page)).toHaveText("Failed");
  await page.goBack();
  await names();
  await button(page, "Replay with 1 correction").click();
  await expect(status(page)).toHaveText("Succeeded");

  await page.goto("/#/runs?task=mended_load");
  await page.getByRole("row").filter({ hasText: "Replayed" }).getByRole("link").click();
  await button(page, "Undo run").click();
  await expect(page.getByRole("dialog")).toContainText("loaded stays");
  await service.call(
    "POST",
    "/api/objects/mended/edits?wait=60",
    '{"put": [{"id": 1, "price": 7}]}',
  );
  await button(page, "Undo").click();
  await expect(status(page)).toHaveText("Failed");
  await expect(button(page, "Undo run")).toBeHidden();
  await service.call(
    "POST",
    "/api/objects/mended/edits?wait=60",
    '{"put": [{"id": 1, "price": 1}]}',
  );
  await button(page, "Try again").click();
  await expect(status(page)).toHaveText("Succeeded");
  await expect(page.getByText("loaded is still there")).toBeVisible();
});

test("changes are filtered and searched, and a workflow lists its children", async ({
  page,
  service,
}) => {
  await service.trees("swept");
  await service.load("swept", "id,name\n1,oak\n2,elm\n3,ash\n");
  const run = await service.load("swept", "id,name\n1,fir\n2,yew\n", "method: replace-all");
  await page.goto(`/#/runs/${run.id}/changes`);
  await page.getByRole("searchbox").pressSequentially("elm");
  await linesOf(page.getByRole("grid")).toEqual([expect.stringContaining("elm → yew")]);
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.getByRole("searchbox").fill("");
  await input(page, "Change").selectOption("delete");
  await linesOf(page.getByRole("grid")).toEqual(["Delete|swept|3|ash|null"]);
  await expectAccessible(page);

  await service.define(
    "task",
    "sweeping",
    "steps: [{id: all, type: tasks, run: [{task: swept_load}]}]",
  );
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/#/runs/${(await service.run("sweeping")).id}`);
  await linesOf(page.getByRole("table", { name: "Runs" })).toEqual([
    expect.stringContaining("swept_load"),
  ]);
  expect(
    await page
      .locator("html, .content")
      .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length),
  ).toBe(0);
});

test("trouble with a trigger or the service is told in words, until it is over", async ({
  page,
  service,
}) => {
  await service.define(
    "task",
    "ailing",
    'triggers: [{cron: "* * * * * *"}], steps: [{id: read, type: provider, file: lost.csv}]',
  );
  await page.goto("/#/triggers");
  await expect(page.getByRole("row").filter({ hasText: "ailing" })).toContainText(
    /Schedule.*lost\.csv/,
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: "Health" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Triggers" })).toContainText(
    "lost.csv",
  );
  await expectAccessible(page);
  await service.call("DELETE", "/api/objects/ailing");

  await page.route(/\/(api|q)\//, (route) => route.abort());
  await expect(page.getByRole("listitem").first()).toContainText("Not known");
  await page.getByRole("link", { name: "Files" }).click();
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await page.unrouteAll();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.clock.install();
  await page.route(/\/api\/events/, () => {});
  await Promise.all([
    page.waitForRequest(/\/api\/events/),
    page.getByRole("link", { name: "Events" }).click(),
  ]);
  await page.clock.fastForward(21_000);
  await expect(page.getByRole("alert")).toContainText("has not answered in 20 seconds");
});
