// The packed library, as a developer meets it in a folder of their own.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import about from "../package.json";
import { exampleIn } from "./docs";
import { serve } from "./players";
import { ROOT } from "./python";

const MODULES = join(ROOT, "clients/node_modules");
const folder = mkdtempSync(join(tmpdir(), "hearts-package-"));
const tarball = `hearts-client-${about.version}.tgz`;
const { server, url } = await serve();

async function run(program: string, ...words: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)),
  );
  const running = promisify(execFile)(program, words, { cwd: folder, env });
  return (await running.catch((error) => expect.fail(`${error}${error.stdout}`))).stdout;
}

function runFile(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return run("node", name);
}

beforeAll(async () => {
  // What it depends on is packed too, so that no registry is asked. It has been built already.
  const others = [...Object.keys(about.dependencies), "ws"].map((name) => join(MODULES, name));
  const packed = await run("npm", "pack", "--ignore-scripts", join(ROOT, "clients/js"), ...others);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await run("npm", "install", "--offline", "--no-audit", ...packed.trim().split("\n"));
});
afterAll(() => rmSync(folder, { recursive: true }));

test("it passes publint", async () => {
  expect(await run(join(MODULES, ".bin/publint"), "--strict", tarball)).toContain("All good");
});

test("it passes arethetypeswrong", async () => {
  const report = await run(join(MODULES, ".bin/attw"), "--no-definitely-typed", tarball);
  expect(report).toContain("No problems found");
});

test("it has the server's version", async () => {
  expect(about.version).toBe((await server.call("GET", "/info")).version);
});

test("its README's program plays online and offline, and ends by itself", async () => {
  const printed = await runFile("play.js", exampleIn("clients/js/README.md", url));
  const matches = [...printed.matchAll(/Totals: (\[.*\])/g)].map(([, list]) => JSON.parse(list));
  expect(matches).toHaveLength(2);
  for (const totals of matches) expect(Math.max(...totals)).toBeGreaterThanOrEqual(100);
  expect(printed).toContain("status: 'credited'");
});

test("`require` gives the same classes, and a missing WebSocket is named", async () => {
  const printed = await runFile(
    "required.cjs",
    `const { Hearts } = require("hearts-client");
     delete globalThis.WebSocket;
     import("hearts-client").then((imported) => {
       console.log(imported.Hearts === Hearts, require("hearts-client/rules").DECK.length);
       try { new Hearts("${url}").table("id") } catch ({ code }) { console.log(code) }
     });`,
  );
  expect(printed.replaceAll(/.\[\d+m/g, "")).toBe("true 52\nno_websocket\n");
});

test.each([
  ["bundled.cjs", "--format=iife"],
  ["bundled.mjs", "--format=esm"],
])("%s, which has left the weights behind, gets the server's", async (name, format) => {
  writeFileSync(
    join(folder, "expert.js"),
    `import { Hearts } from "hearts-client";
     const hearts = new Hearts("${url}");
     hearts.guest().then(async () => {
       const table = await (await hearts.offline()).start("expert");
       await table.pass(table.view.legal.slice(-3));
       console.log(table.view.phase, (await hearts.call("GET /me")).id === hearts.user.id);
     });`,
  );
  await run(join(MODULES, ".bin/esbuild"), "expert.js", "--bundle", format, `--outfile=${name}`);
  expect(await run("node", name)).toMatch(/^playing .*true/);
});

test("its types take what the contract allows, and nothing else", async () => {
  writeFileSync(
    join(folder, "typed.ts"),
    `import { Hearts, type Table } from "hearts-client";
     import type { Store } from "hearts-client/offline";
     declare const store: Store;
     const hearts = new Hearts("${url}", { store, WebSocket, storage: sessionStorage });
     const match = await hearts.createMatch("easy", { humans: 2 });
     const tables: Table[] = [hearts.table(match.id), await (await hearts.offline()).start("expert")];
     tables[0].on("trick_won", ({ points }) => points.toFixed());
     (await hearts.call("GET /me/history", { query: { limit: 5 } })).total.toFixed();
     (await hearts.call("GET /me")).id.length;
     // @ts-expect-error
     hearts.call("POST /matches");
     // @ts-expect-error
     hearts.createMatch("hard");
     // @ts-expect-error
     hearts.leaderboard({ period: "year" });
     // @ts-expect-error
     tables[0].on("played", ({ points }) => points);`,
  );
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  expect(await run(join(MODULES, ".bin/tsc"), ...options, "typed.ts")).toBe("");
});

test.each([
  ["a fresh checkout", "true"],
  ["a checkout installed for production", "npm ci --omit=dev --offline --no-audit"],
])("`npm pack` in %s first installs the tools of every workspace", async (_, install) => {
  const files = {
    "package.json": { workspaces: ["js", "web"] },
    "js/package.json": {
      name: "library",
      version: "1.0.0",
      scripts: { prepack: "node scripts/install.mjs" },
      devDependencies: { builder: "file:../builder" },
    },
    "web/package.json": { devDependencies: { bundler: "file:../bundler" } },
    "builder/package.json": {},
    "bundler/package.json": {},
  };
  const fresh = mkdtempSync(join(folder, "checkout-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(fresh, name)), { recursive: true });
    writeFileSync(join(fresh, name), JSON.stringify(content));
  }
  cpSync(join(ROOT, "clients/js/scripts/install.mjs"), join(fresh, "js/scripts/install.mjs"));
  const offline = "--offline --no-audit";
  const lock = `npm install --package-lock-only ${offline}`;
  const steps = `cd "${fresh}" && (${lock} && ${install}) > /dev/null && cd js`;
  const printed = await run("sh", "-c", `${steps} && npm pack --silent --omit=dev ${offline}`);
  expect(printed).toBe("library-1.0.0.tgz\n");
  expect(readdirSync(join(fresh, "node_modules"))).toEqual(
    expect.arrayContaining(["builder", "bundler"]),
  );
});
