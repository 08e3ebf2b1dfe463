import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { python, ROOT } from "./python";
import type { Server } from "./server";

/** One of the operator's commands, beside a server that is running. */
export async function operate(server: Server, ...words: string[]): Promise<void> {
  const [env, stderr] = [{ HEARTS_DATA_DIR: server.folder }, join(server.folder, "operator.log")];
  const { exitCode } = await python("app", words, { cwd: ROOT, env, stdout: devNull, stderr });
  assert.equal(await exitCode, 0, readFileSync(stderr, "utf8"));
}
