import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const pythonOf = (checkout: string) => resolve(checkout, ".venv/bin/python");
export const PYTHON = pythonOf(ROOT);

/** What the server's own rules and bots work out; see tests/support/staging.py. */
export async function staged(...words: string[]) {
  const command = ["-m", "tests.support.staging", ...words];
  const { stdout } = await promisify(execFile)(PYTHON, command, { cwd: ROOT, maxBuffer: 1 << 28 });
  return JSON.parse(stdout);
}
