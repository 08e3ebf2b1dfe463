import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/chromium";

// These only end a test that hangs. The page may pause for 20 s, wait 12 s for a busy server and
// pause again before it is heard, so a shorter wait would time the machine and not test the page.
const WAIT_MS = 180_000;

export default defineConfig({
  testDir: "e2e",
  globalSetup: resolve(import.meta.dirname, "../js/tests/fork-server.ts"),
  timeout: 5 * WAIT_MS,
  expect: { timeout: WAIT_MS },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 390, height: 844 }, actionTimeout: WAIT_MS },
});
