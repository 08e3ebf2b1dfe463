import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const pythonOf = (checkout: string) => resolve(checkout, ".venv/bin/python");
export const PYTHON = pythonOf(ROOT);

/** `cwd` is a checkout, and the output is appended to the two files. */
interface Order {
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdout: string;
  stderr: string;
}

export class Process {
  isRunning = true;
  /** 0 if it ended well. */
  readonly exitCode: Promise<number | null>;

  constructor(
    private readonly pid: number,
    ending: Promise<number | null>,
  ) {
    this.exitCode = ending.finally(() => {
      this.isRunning = false;
    });
  }

  kill(signal: NodeJS.Signals): void {
    try {
      if (this.isRunning) process.kill(this.pid, signal);
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
}

/** `python -m module`, forked by fork-server.ts if that is running and this is its checkout. */
export async function python(module: string, words: string[], order: Order): Promise<Process> {
  const { cwd, env, stdout, stderr } = order;
  if (!process.env.FORK_SERVER || cwd !== ROOT) {
    const files = [stdout, stderr].map((path) => openSync(path, "a"));
    const child = spawn(pythonOf(cwd), ["-m", module, ...words], {
      cwd,
      env,
      stdio: ["ignore", ...files],
    });
    files.forEach(closeSync);
    await once(child, "spawn");
    return new Process(
      child.pid,
      once(child, "exit").then(([code]) => code),
    );
  }
  const socket = connect(process.env.FORK_SERVER);
  await once(socket, "connect");
  const program = `import runpy; runpy.run_module("${module}", run_name="__main__")`;
  socket.write(`${JSON.stringify({ ...order, arguments: words, program })}\n`);
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  const nextNumber = async () => Number((await lines.next()).value);
  const pid = await nextNumber();
  assert(pid > 0, `${module} was not forked`);
  return new Process(pid, nextNumber());
}

/** The JSON that a module of the Python tests prints. */
export async function printedBy(module: string, ...words: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "hearts-staged-"));
  const [stdout, stderr] = [join(folder, "stdout"), join(folder, "stderr")];
  try {
    const { exitCode } = await python(module, words, {
      cwd: ROOT,
      env: process.env,
      stdout,
      stderr,
    });
    assert.equal(await exitCode, 0, readFileSync(stderr, "utf8"));
    return JSON.parse(readFileSync(stdout, "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What the server's own rules and bots work out; see tests/support/staging.py. */
export const staged = (...words: string[]) => printedBy("tests.support.staging", ...words);
