import { defineGoods, READ } from "./goods";
import { button, choose, dialog, expect, input, save, tab, test } from "./harness";

test.beforeEach(({ service }) => defineGoods(service));

test("saving over someone else's change is refused, and one's own is kept", async ({
  page,
  service,
}) => {
  await service.define("task", "shared", `steps: [${READ}]`);
  await page.goto("/#/objects/shared");
  await input(page, "Name").fill("Mine");
  await service.define("task", "shared", `name: Theirs, steps: [${READ}]`);
  await button(page, "Save").click();
  await button(dialog(page, "Someone else has changed this"), "Load theirs").click();
  await expect(input(page, "Name")).toHaveValue("Theirs");
  expect(await service.definition("shared")).toHaveProperty("name", "Theirs");
  await button(page, "Undo").click();
  await expect(input(page, "Name")).toHaveValue("Mine");
});

test("work on an object that someone has deleted can be saved again", async ({ page, service }) => {
  await service.define("task", "doomed", `steps: [${READ}]`);
  await page.goto("/#/objects/doomed");
  await input(page, "Name").fill("Mine");
  await service.call("DELETE", "/api/objects/doomed");
  await button(page, "Save").click();
  await button(page, "Load theirs").click();
  await expect(page.getByText("doomed has been deleted.")).toBeVisible();
  await page.reload();
  await expect(input(page, "Name")).toHaveValue("Mine");
  await save(page);
  expect(await service.definition("doomed")).toHaveProperty("name", "Mine");
});

test("an unsaved draft is listed and kept, even unreadable, and a copy asks before it replaces it", async ({
  page,
  service,
}) => {
  await service.define("task", "original", `steps: [${READ}]`);
  await page.goto("/#/new/task/yaml");
  await input(page, "YAML").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("name: much: work");
  await expect(page.getByText("Unsaved", { exact: true })).toBeVisible();

  await page.goto("/#/objects/original");
  await choose(page, button(page, "More"), "Duplicate");
  await button(dialog(page, "Discard the new task?"), "Cancel").click();
  await page.getByRole("link", { name: "Repository" }).click();
  await page.reload();
  await page.getByRole("region", { name: "Not saved yet" }).getByRole("link").click();
  await expect(input(page, "Name")).toBeDisabled();
  await tab(page, "YAML").click();
  await expect(input(page, "YAML")).toContainText("name: much: work");
});
