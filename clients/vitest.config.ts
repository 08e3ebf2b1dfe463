import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "js/tests/fork-server.ts",
    include: ["*/tests/**/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
