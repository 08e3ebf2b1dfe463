import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { test as base, expect } from "@playwright/test";
import { pythonOf, ROOT } from "../../js/tests/python";

/** Below the range for outgoing connections, so that it is still free at a restart. */
async function freePort(): Promise<number> {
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
    private readonly checkout: string,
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
      expect(this.process.exitCode, this.log).toBeNull();
      await setTimeout(100);
    }
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = null;
  }

  run(words: string[], settings: Settings): void {
    const { status, stderr } = spawnSync(...this.command(words, settings));
    expect(status, `${stderr}`).toBe(0);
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
    expect(response.ok, `${method} ${path} gave ${response.status}`).toBe(true);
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

export const test = base.extend<{ running: undefined }, { checkout: string; server: Server }>({
  checkout: [ROOT, { scope: "worker", option: true }],
  server: [
    async ({ checkout }, use) => {
      const server = new Server(await freePort(), checkout);
      await use(server);
      await server.stop();
      rmSync(server.folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  running: [
    async ({ server, context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(`${error.error().stack}`));
      context.on(
        "console",
        (line) => /Content Security/.test(line.text()) && faults.push(line.text()),
      );
      context.on("request", (request) => {
        const { port, protocol } = new URL(request.url());
        if (protocol !== "data:" && port !== `${server.port}`) faults.push(request.url());
      });
      if (!server.process) await server.start();
      await use(undefined);
      if (server.hasOwnSettings) await server.stop();
      expect(faults).toEqual([]);
      expect(server.log).not.toContain("Traceback");
    },
    { auto: true },
  ],
});
