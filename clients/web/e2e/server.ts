import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { PYTHON, ROOT } from "../tests/python";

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

/** A real `hearts serve`. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "hearts-page-"));
  readonly url: string;
  process: ChildProcess | null = null;
  log = "";

  constructor(readonly port: number) {
    this.url = `http://127.0.0.1:${port}`;
  }

  async start(settings: Record<string, string> = {}): Promise<void> {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HEARTS_"));
    const own = {
      HEARTS_DATA_DIR: this.folder,
      HEARTS_RATE_LIMITS: "off",
      HEARTS_QUICK_WAIT_SECONDS: "4",
    };
    this.process = spawn(PYTHON, ["-m", "app", "serve", "--port", `${this.port}`], {
      cwd: ROOT,
      env: { ...Object.fromEntries(inherited), ...own, ...settings },
    });
    this.process.stderr?.on("data", (text) => {
      this.log += text;
    });
    const isUp = () =>
      fetch(`${this.url}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await expect.poll(isUp, { intervals: [100] }).toBe(true);
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = null;
  }

  async pointsOf(username: string): Promise<number> {
    const { entries } = await (await fetch(`${this.url}/api/v1/leaderboard?limit=100`)).json();
    return entries.find((entry: { username: string }) => entry.username === username)?.points ?? 0;
  }
}

export const test = base.extend<{ running: undefined }, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern
    async ({}, use) => {
      const server = new Server(await freePort());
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
      expect(faults).toEqual([]);
      expect(server.log).not.toContain("Traceback");
    },
    { auto: true },
  ],
});
