import {
  button,
  chooseFile,
  dialog,
  expect,
  expectAccessible,
  input,
  linesOf,
  status,
  test,
} from "./harness";

test("a file becomes a typed, keyed table, and is deleted", async ({ page, service }) => {
  const tools = Array.from({ length: 30 }, (_, n) => `${n + 1},2.5,2026-03-01\n`);
  await service.file("shed/tools.csv", `id,Größe,bought\n${tools.join("")}`);
  await page.goto("/#/files");
  await button(page, "shed").click();
  await page.reload();
  await button(page, "Load this file: tools.csv").click();
  await expect(page.getByText("The key is id")).toBeVisible();
  await linesOf(page.getByRole("grid")).toContain("1|2.5|2026-03-01");
  await expectAccessible(page);
  await button(page, "Create and load").click();
  await expect(status(page)).toHaveText("Succeeded");
  expect(await service.definition("tools")).toMatchObject({
    key: ["id"],
    fields: [{ type: "integer" }, { type: "real" }, { type: "date" }],
  });

  await page.goBack();
  await button(page, "Delete tools.csv").click();
  await button(page, "Delete").click();
  await expect(page.getByText("This folder is empty")).toBeVisible();
});

test("an upload asks before it replaces a file that came after the page opened", async ({
  page,
  service,
}) => {
  await page.goto("/#/files?folder=late");
  await expect(page.getByText("This folder is empty")).toBeVisible();
  await service.file("late/a.csv", "theirs");
  await chooseFile(page, button(page, "Upload"), { name: "a.csv", text: "mine" });
  await expect(dialog(page, "Replace?")).toBeVisible();
  expect(await service.text("/api/files/late/a.csv")).toBe("theirs");
  await button(page, "Replace").click();
  await expect.poll(() => service.text("/api/files/late/a.csv")).toBe("mine");
  await expect(button(page, "Upload")).toBeFocused();
});

test("a guess takes what it cannot tell, and shows its doubts", async ({ page, service }) => {
  const text = Buffer.from("name,day\nRené,01/02/2026\n", "latin1");
  await service.call("PUT", "/api/files/doubts/old.csv", text);
  await page.goto("/#/files");
  await button(page, "doubts").click();
  await button(page, "Load this file: old.csv").click();
  await expect(page.getByRole("alert")).toContainText("encoding");
  await input(page, "Encoding").fill("windows-1252");
  await linesOf(page.getByRole("grid")).toEqual(["René|01/02/2026"]);
  await page.getByText("What was guessed, and why").click();
  await expect(page.getByText("is the day first?")).toBeVisible();
});
