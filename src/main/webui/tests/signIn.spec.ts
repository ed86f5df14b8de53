import type { Page } from "@playwright/test";
import { button, choose, expect, input, panel, select, Service, status, test } from "./harness";

async function signIn(page: Page, token: string) {
  await input(page, "Access token").fill(token);
  await page.keyboard.press("Enter");
}

test.beforeEach(async ({ request }) => {
  const service = new Service(request, "token-a");
  await service.file("a.csv", "n\n1\n");
  await service.define("task", "guarded", "steps: [{id: read, type: provider, file: a.csv}]");
});

test("the controls follow the token's role", async ({ page }) => {
  await page.goto("/#/objects/guarded");
  await signIn(page, "wrong");
  await expect(page.getByRole("alert")).toHaveText("Drover does not know this token.");

  await signIn(page, "token-v");
  await select(page, "read");
  await expect(input(panel(page), "File")).toBeDisabled();
  await expect(panel(page).getByText("1 field, not linked")).toBeVisible();
  for (const name of ["Save", "Run", "Union", "Delete step"])
    await expect(button(page, name)).toBeHidden();
  await choose(page, page.getByRole("button", { name: "viewer token" }), "Sign out");

  await signIn(page, "token-o");
  await button(page, "Run").click();
  await expect(button(page, "Save")).toBeHidden();
  await button(page, "Start run").click();
  await expect(status(page)).toHaveText("Succeeded");
  await page.getByRole("link", { name: "Repository" }).click();
  await expect(page.getByRole("treeitem", { name: "guarded" })).toBeVisible();
  await expect(button(page, "New")).toBeHidden();
  await choose(page, page.getByRole("button", { name: "operator token" }), "Sign out");

  await signIn(page, "token-a");
  await page.reload();
  await expect(button(page, "New")).toBeVisible();
});

test("unsaved work outlasts a sign-in that ends", async ({ page }) => {
  await page.goto("/#/objects/guarded");
  await signIn(page, "token-a");
  await input(page, "Name").fill("Half done");
  await page.evaluate(() => sessionStorage.setItem("drover.token", "withdrawn"));
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Your sign-in has ended.")).toBeVisible();
  await signIn(page, "token-a");
  await expect(input(page, "Name")).toHaveValue("Half done");
});

test("OIDC signs in, comes back to the page asked for, and renews its token", async ({ page }) => {
  await page.goto("/#/objects/guarded");
  // The provider's first token is about to expire.
  const renewal = page.waitForResponse(
    (reply) => !!reply.request().postData()?.includes("grant_type=refresh_token"),
  );
  await button(page, "Sign in with your organisation").click();
  expect((await renewal).ok()).toBe(true);
  await expect(page.getByRole("button", { name: "steward operator" })).toBeVisible();
  await expect(page).toHaveURL("/#/objects/guarded");
  await button(page, "Run").click();
  await button(page, "Start run").click();
  await expect(page.getByText("steward (http)")).toBeVisible();
});
