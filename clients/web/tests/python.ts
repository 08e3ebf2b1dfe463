import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PYTHON = resolve(ROOT, ".venv/bin/python");

/** What the server's own rules and bots work out; see tests/support/staging.py. */
export const staged = (...words: string[]) =>
  JSON.parse(
    execFileSync(PYTHON, ["-m", "tests.support.staging", ...words], {
      cwd: ROOT,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    }),
  );
