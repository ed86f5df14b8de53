import {
  button,
  chooseFile,
  dialog,
  expect,
  expectAccessible,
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
