import { defineConfig } from "@playwright/test";
import { LAUNCH, PHONE } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  testIgnore: "**/tests/webkit/*",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "line",
  use: { ...PHONE, launchOptions: LAUNCH, actionTimeout: 30_000, reducedMotion: "reduce" },
});
