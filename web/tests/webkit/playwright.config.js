// Playwright only runs these tests. Their browser is the system's WebKitGTK, driven through WebDriver.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results/webkit",
  // Two windows on one display would take the keyboard from each other.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "line",
});
