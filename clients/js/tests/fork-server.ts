// The global set-up of Vitest and Playwright. Importing is nine tenths of Python's start, so it is
// done once, and every server and staged match is forked from there.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PYTHON, ROOT } from "./python";

export default async function startForkServer() {
  const folder = mkdtempSync(join(tmpdir(), "hearts-forks-"));
  process.env.FORK_SERVER = join(folder, "socket");
  const forks = spawn(PYTHON, ["-m", "tests.support.fork_server", process.env.FORK_SERVER], {
    cwd: ROOT,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(forks, "exit");
  await Promise.race([once(forks.stdout, "data"), ended]);
  if (forks.exitCode !== null) throw new Error("tests.support.fork_server did not start");
  return async () => {
    forks.stdin.end();
    await ended;
    rmSync(folder, { recursive: true });
  };
}
