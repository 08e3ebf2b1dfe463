import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Process, python, pythonOf, ROOT } from "./python";

/** Below the range for outgoing connections, so that it is still free at a restart. */
export async function freePort(): Promise<number> {
  const [probe, port] = [createServer(), randomInt(15_000, 30_000)];
  try {
    await once(probe.listen(port, "127.0.0.1"), "listening");
  } catch {
    return freePort();
  }
  await once(probe.close(), "close");
  return port;
}

type Settings = Record<string, string>;

/** A real `hearts serve`, of this checkout or another. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "hearts-page-"));
  readonly url: string;
  process: Process | null = null;
  hasOwnSettings = false;
  private readonly logFile = join(this.folder, "server.log");

  constructor(
    readonly port: number,
    private readonly checkout = ROOT,
  ) {
    this.url = `http://127.0.0.1:${port}`;
  }

  /** All that it has written to standard error, over every start. */
  get log(): string {
    return readFileSync(this.logFile, { encoding: "utf8", flag: "a+" });
  }

  /** Stops it first, if it is running. The settings last until the end of the test. */
  async start(settings: Settings = {}): Promise<void> {
    await this.stop();
    this.hasOwnSettings = Object.keys(settings).length > 0;
    this.process = await python("app", ["serve", "--port", `${this.port}`], {
      ...this.surroundings(settings),
      stdout: devNull,
      stderr: this.logFile,
    });
    while (!(await fetch(`${this.url}/healthz`).catch(() => null))?.ok) {
      assert(this.process.isRunning, this.log);
      await setTimeout(50);
    }
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    this.process?.kill(signal);
    await this.process?.exitCode;
    this.process = null;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  run(words: string[], settings: Settings): void {
    const command = ["-m", "app", ...words];
    const { status, stderr } = spawnSync(
      pythonOf(this.checkout),
      command,
      this.surroundings(settings),
    );
    assert.equal(status, 0, `${stderr}`);
  }

  /** Settings for a database of its own. */
  newDatabase(): Settings {
    return { HEARTS_DATA_DIR: mkdtempSync(join(this.folder, "data-")) };
  }

  async call(method: string, path: string, body?: object, token?: string) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      // A connection that is kept would be dead after a restart.
      headers: {
        Connection: "close",
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
    });
    assert(response.ok, `${method} ${path} gave ${response.status}`);
    return response.status === 204 ? null : response.json();
  }

  async pointsOf(username: string): Promise<number> {
    const { entries } = await this.call("GET", "/leaderboard?limit=100");
    return entries.find((entry: { username: string }) => entry.username === username)?.points ?? 0;
  }

  private surroundings(settings: Settings) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HEARTS_"));
    const own = {
      HEARTS_DATA_DIR: this.folder,
      HEARTS_RATE_LIMITS: "off",
      HEARTS_QUICK_WAIT_SECONDS: "4",
    };
    const env = { ...Object.fromEntries(inherited), ...own, ...settings };
    return { cwd: this.checkout, env };
  }
}
