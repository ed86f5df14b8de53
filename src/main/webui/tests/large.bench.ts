import type { Page } from "@playwright/test";
import { expect, input, panel, select, step, test } from "./harness";
import { defineHundredSteps, runWithErrors } from "./large";

/** Prints the time between frames while the work goes on. At 60 frames a second it is 17 ms. */
async function frames(page: Page, what: string, work: () => Promise<unknown>) {
  const recording = await page.evaluateHandle(() => {
    const state = { times: [] as number[], isOver: false };
    const note = (time: number) =>
      state.isOver || (state.times.push(time) && requestAnimationFrame(note));
    requestAnimationFrame(note);
    return state;
  });
  await work();
  const times = await recording.evaluate((state) => Object.assign(state, { isOver: true }).times);
  const gaps = times
    .slice(1)
    .map((time, index) => time - (times[index] ?? 0))
    .sort((a, b) => a - b);
  const at = (share: number) => gaps[Math.floor(share * (gaps.length - 1))]?.toFixed(0);
  console.log(
    `${what}: ${gaps.length} frames; median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`,
  );
}

async function timed(what: string, work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  console.log(`${what}: ${(performance.now() - start).toFixed(0)} ms`);
}

test("a task of 100 steps", async ({ page, service }) => {
  await defineHundredSteps(service);
  await timed("open", async () => {
    await page.goto("/#/objects/hundred");
    await step(page, "s99").waitFor();
  });
  await select(page, "s55");
  await frames(page, "drag a step", async () => {
    await page.mouse.down();
    await page.mouse.move(300, 200, { steps: 120 });
    await page.mouse.up();
  });
  const view = page.locator(".react-flow__viewport");
  const before = await view.getAttribute("style");
  await frames(page, "pan", async () => {
    await page.mouse.move(600, 110);
    await page.mouse.down();
    await page.mouse.move(500, 230, { steps: 120 });
    await page.mouse.up();
  });
  expect(await view.getAttribute("style")).not.toBe(before);
  await select(page, "s44");
  await frames(page, "type", () =>
    input(panel(page), "Name").pressSequentially("A name that takes a while to type", {
      delay: 80,
    }),
  );
  await expect(step(page, "s44")).toContainText("to type");
});

test("a list of 100,000 errors", async ({ page, service }) => {
  const run = await runWithErrors(service, 100_000);
  await timed("first rows", async () => {
    await page.goto(`/#/runs/${run}/errors`);
    await page.getByRole("grid").waitFor();
  });
  await timed("the total", () => page.getByText("100,000 errors.").waitFor());
  await page.getByRole("grid").hover();
  await frames(page, "scroll", async () => {
    for (let turn = 0; turn < 120; turn++) await page.mouse.wheel(0, 240);
  });
  await frames(page, "filter", () =>
    page.getByRole("searchbox").pressSequentially("record 99998", { delay: 80 }),
  );
  await expect(page.getByText("1 of 100,000 errors")).toBeVisible();
});

test("a table of a million rows", async ({ page, service }) => {
  await service.trees("million");
  const lines = Array.from(
    { length: 1_000_000 },
    (_, n) => `${n},tree ${n},${(n * 7919) % 1_000_003}`,
  );
  await service.load("million", ["id,name,price", ...lines].join("\n"));
  await timed("first rows", async () => {
    await page.goto("/#/objects/million");
    await page.getByRole("grid").waitFor();
  });
  await timed("sort", async () => {
    await page.getByRole("grid").getByRole("button", { name: "price" }).click();
    await page.locator("[aria-sort]").waitFor();
    await page
      .getByRole("gridcell", { name: "tree 1", exact: true })
      .waitFor({ state: "detached" });
    await page.getByRole("grid").waitFor();
  });
  await page.getByRole("grid").hover();
  await frames(page, "scroll", async () => {
    for (let turn = 0; turn < 120; turn++) await page.mouse.wheel(0, 240);
  });
  await timed("filter", async () => {
    await page.getByRole("searchbox", { name: "Filter rows" }).fill("price < 100");
    await page.keyboard.press("Enter");
    await page.getByText(/^\d+ rows$/).waitFor();
  });
});
