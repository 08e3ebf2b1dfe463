// WebKitGTK's MiniBrowser on a virtual screen. Playwright drives only its own build of WebKit.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "./server";
import { WebDriverPage } from "./webdriver";

const folders = (process.env.PATH ?? "").split(delimiter);
export const missingPrograms = ["WebKitWebDriver", "Xvfb"].filter(
  (name) => !folders.some((folder) => existsSync(join(folder, name))),
);

/** Ends a program and all that it started once its input closes, so even if the test is killed. */
const TETHER = '"$@" & read -r _; kill 0';

const DISPLAY = /^\d+(?=\n)/m;

export class WebKit {
  private readonly home = mkdtempSync(join(tmpdir(), "hearts-webkit-"));
  private readonly programs: ChildProcessWithoutNullStreams[] = [];
  readonly strayRequests: string[] = [];
  log = "";
  /** The browser's proxy for every host but loopback. It passes nothing on. */
  private readonly deadEnd = createServer((request) => this.refuse(request)).on(
    "connect",
    (request) => this.refuse(request),
  );

  async open(): Promise<WebDriverPage> {
    expect(missingPrograms, "programs that `make programs` installs").toEqual([]);
    this.run("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
    await expect.poll(() => this.log, "a display's number").toMatch(DISPLAY);
    const proxyPort = await freePort();
    await once(this.deadEnd.listen(proxyPort, "127.0.0.1"), "listening");
    const port = await freePort();
    this.run("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
      DISPLAY: `:${this.log.match(DISPLAY)}`,
      // It must not reach for the developer's desktop or loudspeakers.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
      GDK_BACKEND: "x11",
      GST_PLUGIN_FEATURE_RANK: "pulsesink:0,jackaudiosink:0,alsasink:0,oss4sink:0,osssink:0",
    });
    const [driver, proxy] = [`http://127.0.0.1:${port}`, `127.0.0.1:${proxyPort}`];
    await expect
      .poll(async () => (await fetch(`${driver}/status`).catch(() => null))?.ok)
      .toBe(true);
    return WebDriverPage.open(driver, {
      proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] },
    });
  }

  async close(): Promise<void> {
    for (const program of this.programs.reverse()) {
      program.stdin.end();
      await once(program, "close");
    }
    this.deadEnd.close();
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  private run(name: string, words: string[], settings = {}) {
    const own = { HOME: this.home, TMPDIR: this.home, XDG_RUNTIME_DIR: this.home };
    const env = { PATH: process.env.PATH, LANG: "C.UTF-8", ...own, ...settings };
    const program = spawn("sh", ["-c", TETHER, "sh", name, ...words], { env, detached: true });
    for (const output of [program.stdout, program.stderr])
      output.setEncoding("utf8").on("data", (text) => {
        this.log += text;
      });
    this.programs.push(program);
    return program;
  }

  private refuse(request: IncomingMessage): void {
    this.strayRequests.push(`${request.method} ${request.url}`);
    request.socket.destroy();
  }
}
