import assert from "node:assert/strict";
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pythonOf, ROOT } from "./python";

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
  process: ChildProcess | null = null;
  hasOwnSettings = false;
  log = "";

  constructor(
    readonly port: number,
    private readonly checkout = ROOT,
  ) {
    this.url = `http://127.0.0.1:${port}`;
  }

  /** Stops it first, if it is running. The settings last until the end of the test. */
  async start(settings: Settings = {}): Promise<void> {
    await this.stop();
    this.hasOwnSettings = Object.keys(settings).length > 0;
    this.process = spawn(...this.command(["serve", "--port", `${this.port}`], settings));
    this.process.stderr?.on("data", (text) => {
      this.log += text;
    });
    while (!(await fetch(`${this.url}/healthz`).catch(() => null))?.ok) {
      assert.equal(this.process.exitCode, null, this.log);
      await setTimeout(100);
    }
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = null;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  run(words: string[], settings: Settings): void {
    const { status, stderr } = spawnSync(...this.command(words, settings));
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

  private command(words: string[], settings: Settings) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HEARTS_"));
    const own = {
      HEARTS_DATA_DIR: this.folder,
      HEARTS_RATE_LIMITS: "off",
      HEARTS_QUICK_WAIT_SECONDS: "4",
    };
    const env = { ...Object.fromEntries(inherited), ...own, ...settings };
    return [pythonOf(this.checkout), ["-m", "app", ...words], { cwd: this.checkout, env }] as const;
  }
}
