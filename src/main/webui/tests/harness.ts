import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import type { APIRequestContext, BrowserContext, Locator, Page } from "@playwright/test";
import type { Run } from "../src/api/types";

export { expect };

/** Sets the stage over HTTP, and reads back what the console has saved. */
export class Service {
  constructor(
    private readonly request: APIRequestContext,
    private readonly token?: string,
  ) {}

  async call(method: string, path: string, data?: string | Buffer) {
    const headers: Record<string, string> = this.token
      ? { Authorization: `Bearer ${this.token}` }
      : {};
    const reply = await this.request.fetch(path, { method, data, headers, timeout: 0 });
    expect(reply.ok(), reply.ok() ? undefined : await reply.text()).toBe(true);
    return reply;
  }

  /** The keys are the inside of a YAML flow mapping. */
  define = (kind: string, id: string, keys = "") =>
    this.call("PUT", `/api/objects/${id}`, `{kind: ${kind}, id: ${id}, ${keys}}`);
  file = (path: string, text: string) => this.call("PUT", `/api/files/${path}`, Buffer.from(text));
  text = async (path: string) => (await this.call("GET", path)).text();
  definition = async (id: string) =>
    JSON.parse(await this.text(`/api/objects/${id}`)) as Record<string, unknown>;
  run = async (task: string) =>
    (await (await this.call("POST", `/api/tasks/${task}/runs?wait=170`)).json()) as Run;

  /** A keyed table. Where ConsoleIT names a connection, it is in that database. */
  trees(id: string) {
    const connection = process.env.TABLES_CONNECTION;
    const place = connection ? `, connection: ${connection}, table: ${id}` : "";
    return this.define(
      "table",
      id,
      `key: [id], fields: [{id: id, type: integer}, {id: name}, {id: price, type: integer}]${place}`,
    );
  }

  /** Runs the task `${object}_load`, whose consumer has those keys too. */
  async load(object: string, csv: string, keys = "") {
    await this.file(`${object}.csv`, csv);
    await this.define(
      "task",
      `${object}_load`,
      `steps: [{id: read, type: provider, file: ${object}.csv}, {id: load, type: consumer, from: read, object: ${object}, ${keys}}]`,
    );
    return this.run(`${object}_load`);
  }
}

/** Every test also fails on a script error, a breach of the security policy, or a request to elsewhere. */
export const test = base.extend<{ service: Service }, { profile: BrowserContext }>({
  // A new profile for each test would take longer than most tests do.
  profile: [
    ({ browser }, provide, { project }) => browser.newContext(project.use).then(provide),
    { scope: "worker" },
  ],

  service: ({ request }, provide) => provide(new Service(request)),
  page: async ({ profile, baseURL }, provide) => {
    const page = await profile.newPage();
    const faults: string[] = [];
    const homes = [baseURL, `blob:${baseURL}`, process.env.OIDC_URL].filter(
      (home) => home !== undefined,
    );
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      // A refusal is logged as a failed load, and many tests ask for one.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        faults.push(message.text());
    });
    page.on(
      "request",
      (request) =>
        homes.some((home) => request.url().startsWith(home)) || faults.push(request.url()),
    );
    page.on("dialog", (dialog) => void dialog.accept());
    await provide(page);
    await page.evaluate(() => location.origin === "null" || localStorage.clear());
    await page.close();
    expect(faults).toEqual([]);
  },
});

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole("button", { name, exact: true });
export const tab = (scope: Scope, name: string) => scope.getByRole("tab", { name });
export const input = (scope: Scope, name: string) => scope.getByLabel(name, { exact: true });
export const dialog = (page: Page, name: string) => page.getByRole("dialog", { name, exact: true });
export const cell = (page: Page, name: string) => page.getByRole("gridcell", { name, exact: true });
export const panel = (page: Page) => page.getByRole("complementary", { name: "Properties" });
export const step = (page: Page, id: string) =>
  page.getByRole("group", { name: `Step ${id}`, exact: true });
export const edge = (page: Page, from: string, to: string) =>
  page.locator(`[aria-label^="Link from ${from} to ${to}"]`);
export const status = (page: Page) => page.getByRole("status", { name: "Status" });
export const select = (page: Page, id: string) => step(page, id).locator("header").click();

export async function choose(page: Page, opener: Locator, item: string) {
  await opener.click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

export async function chooseFile(
  page: Page,
  opener: Locator,
  file: string | { name: string; text: string },
) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(
    typeof file === "string"
      ? file
      : { name: file.name, mimeType: "text/csv", buffer: Buffer.from(file.text) },
  );
}

export async function dragLink(page: Page, from: string, output: string, to: string, port: string) {
  await step(page, from).getByTitle(output, { exact: true }).hover();
  await page.mouse.down();
  await step(page, to).getByTitle(port, { exact: true }).hover();
  await page.mouse.up();
}

export async function save(page: Page) {
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
  await expect(button(page, "Save")).toBeDisabled();
}

/** A table's or grid's rows without its head, with | between the cells. */
export function linesOf(table: Locator) {
  return expect.poll(() =>
    table
      .locator("tbody > tr, [role=rowgroup] > [role=row]")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => cell.textContent.trim()).join("|")),
      ),
  );
}

export async function expectAccessible(page: Page) {
  // The newer mode opens a page of its own, for frames that the console does not have.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(
    violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
  ).toEqual([]);
}
