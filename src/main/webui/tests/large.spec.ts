import { button, expect, input, linesOf, panel, save, select, step, test } from "./harness";
import { defineHundredSteps, runWithErrors } from "./large";

test("in a task of 100 steps, an edit redraws only its own step", async ({ page, service }) => {
  await defineHundredSteps(service);
  await page.goto("/#/objects/hundred");
  await expect(page.getByRole("group", { name: /^Link from/ })).toHaveCount(90);
  await select(page, "s55");
  const touched = await page.locator(".react-flow__nodes").evaluateHandle((nodes) => {
    const labels = new Set<string | null | undefined>();
    new MutationObserver((changes) => {
      for (const { target } of changes) {
        labels.add(
          (target instanceof Element ? target : target.parentElement)?.closest(".react-flow__node")
            ?.ariaLabel,
        );
      }
    }).observe(nodes, { subtree: true, childList: true, attributes: true, characterData: true });
    return labels;
  });
  await input(panel(page), "Name").pressSequentially("Halfway");
  await expect(step(page, "s55")).toContainText("Halfway");
  expect(await touched.evaluate((labels) => [...labels])).toEqual(["Step s55"]);
  await save(page);
});

test("of 100,000 errors, only those in view are drawn, and the last can be found and corrected", async ({
  page,
  service,
}) => {
  await page.goto(`/#/runs/${await runWithErrors(service, 100_000)}/errors`);
  await expect(page.getByText("100,000 errors.")).toBeVisible();
  const grid = page.getByRole("grid");
  await grid.press("Control+End");
  await expect(grid).toHaveAttribute("aria-rowcount", "2001");
  expect(await grid.getByRole("row").count()).toBeLessThan(50);
  await page.getByRole("searchbox").fill("word99998");
  await linesOf(grid).toHaveLength(1);
  await page.getByRole("gridcell", { name: "word99998", exact: true }).click();
  await page.keyboard.type("7\n");
  await expect(button(page, "Replay with 1 correction")).toBeVisible();
});
