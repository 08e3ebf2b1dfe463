import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/chromium";

export default defineConfig({
  testDir: "e2e",
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 2,
  retries: 1,
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 390, height: 844 }, actionTimeout: 30_000 },
});
