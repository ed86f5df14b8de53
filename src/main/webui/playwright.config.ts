import { defineConfig } from "@playwright/test";

// ConsoleIT starts the service and sets these variables.
export default defineConfig({
  testDir: "tests",
  outputDir: `../../../target/browser-tests/${process.env.BROWSER_TESTS_NAME ?? "by-hand"}`,
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These limits only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: Number(process.env.BROWSER_TESTS_PATIENCE_MS ?? 30_000) },
  use: {
    baseURL: process.env.DROVER_URL ?? "http://127.0.0.1:8080",
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    screenshot: "only-on-failure",
    actionTimeout: Number(process.env.BROWSER_TESTS_PATIENCE_MS ?? 30_000),
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--disable-gpu"],
    },
  },
  projects: [
    // First, since it starts from an empty repository.
    { name: "journey", testMatch: "journey.spec.ts" },
    {
      name: "pages",
      testMatch: "*.spec.ts",
      testIgnore: ["journey.spec.ts", "signIn.spec.ts", "openapi.spec.ts"],
    },
    // For another repository or database.
    { name: "anywhere", testMatch: "*.spec.ts", grep: /@anywhere/ },
    // Its snapshot is the source file that the console compiles against.
    { name: "types", testMatch: "openapi.spec.ts", snapshotPathTemplate: "src/api/{arg}{ext}" },
    { name: "sign-in", testMatch: "signIn.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
});
