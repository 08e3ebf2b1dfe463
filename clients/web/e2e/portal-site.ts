// The example portal, and on another site the game, behind nginx with the example's block.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type BrowserContext, chromium, expect } from "@playwright/test";
import { PYTHON, ROOT } from "../../js/tests/python";
import { withProfile } from "./chromium";
import { freePort, Server } from "./server";

const EXAMPLE = join(ROOT, "clients/examples/portal");
const BASE = "/games/hearts";
const PATH = [process.env.PATH, "/usr/sbin", join(ROOT, ".tools/bin")].join(delimiter);
const KEYS = {
  HEARTS_PORTAL_SECRET: "a secret that the portal and the game share",
  HEARTS_OPERATOR_KEY: "a key that only the portal's backend has",
};

const nginxConf = (port: number, nodePort: number) => `
  daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
  http {
    access_log off;
    ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((each) => `${each}_temp_path ${each};`).join(" ")}
    upstream hearts { server 127.0.0.1:${nodePort}; }
    server {
      listen 127.0.0.1:${port};
      location ~ \\.js$ { return 404; }
      include "${EXAMPLE}/nginx.conf";
    }
  }`;

export class PortalSite {
  readonly url: string;
  /** The same portal, at an origin that the game does not list. */
  readonly unlistedUrl: string;
  readonly gameUrl: string;
  private readonly programs = new Map<string, ChildProcess>();

  private constructor(
    readonly server: Server,
    private readonly port: number,
    private readonly nginxPort: number,
  ) {
    this.url = `http://localhost:${port}`;
    this.unlistedUrl = `http://127.0.0.1:${port}`;
    this.gameUrl = `http://127.0.0.1:${nginxPort}${BASE}`;
  }

  static async onFreePorts(): Promise<PortalSite> {
    return new PortalSite(new Server(await freePort(), ROOT), await freePort(), await freePort());
  }

  async start(): Promise<void> {
    const { folder, port } = this.server;
    writeFileSync(join(folder, "nginx.conf"), nginxConf(this.nginxPort, port));
    await Promise.all([
      this.server.start({ ...KEYS, HEARTS_BASE_PATH: BASE, HEARTS_EMBED_ORIGINS: this.url }),
      this.run("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], this.nginxPort),
      this.startPortal(),
    ]);
  }

  /** Kills it first, if it is running. */
  async startPortal(): Promise<void> {
    await this.kill(PYTHON);
    const settings = { ...KEYS, GAME_URL: this.gameUrl, PORT: `${this.port}` };
    await this.run(PYTHON, [join(EXAMPLE, "portal.py")], this.port, settings);
  }

  async remove(): Promise<void> {
    for (const program of this.programs.keys()) await this.kill(program);
    await this.server.remove();
  }

  /** A phone on which "Block third-party cookies" is chosen. Only a profile can hold that. */
  openBrowser(frameStorage: "partitioned" | "refused"): Promise<BrowserContext> {
    const profile = mkdtempSync(join(this.server.folder, "profile-"));
    const cookies = frameStorage === "refused" ? { "127.0.0.1,*": { setting: 2 } } : {};
    const choices = { cookie_controls_mode: 1, content_settings: { exceptions: { cookies } } };
    mkdirSync(join(profile, "Default"));
    writeFileSync(join(profile, "Default/Preferences"), JSON.stringify({ profile: choices }));
    return chromium.launchPersistentContext(profile, {
      ...withProfile,
      // The last of a flag counts. Playwright's own list turns off the partitioning of storage.
      args: [
        ...withProfile.args.map((each) => each.replace("EXCLUDE", "EXCLUDE localhost, EXCLUDE")),
        "--disable-features=Translate",
      ],
    });
  }

  private async run(program: string, words: string[], port: number, settings = {}): Promise<void> {
    const child = spawn(program, words, { cwd: this.server.folder, env: { PATH, ...settings } });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        log += text;
      });
    }
    await once(child, "spawn");
    this.programs.set(program, child);
    while (!(await fetch(`http://127.0.0.1:${port}`).catch(() => null))) {
      expect(child.exitCode, log).toBeNull();
      await setTimeout(100);
    }
  }

  private async kill(program: string): Promise<void> {
    const child = this.programs.get(program);
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
}
