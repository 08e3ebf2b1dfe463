// Two nodes on one PostgreSQL and one Redis, and browsers that visit them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test as base, expect, type Page } from "@playwright/test";
import { PYTHON, ROOT } from "../../js/tests/python";
import { faultsIn, freePort, Server } from "./server";

interface Fixtures {
  /** What each node is started with. */
  shared: Record<string, string>;
  nodes: Server[];
  /** Opens a browser that shares nothing with the others, and may speak to that node only. */
  browserAt(node: Server): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  shared: async ({}, use) => {
    const stores = spawn(PYTHON, ["-m", "tests.support.shared_stores"], {
      cwd: ROOT,
      stdio: ["pipe", "pipe", "inherit"],
    });
    const ended = once(stores, "exit");
    const { value } = await createInterface(stores.stdout)[Symbol.asyncIterator]().next();
    assert(value, "PostgreSQL and Redis did not start");
    await use(JSON.parse(value));
    stores.stdin.end();
    await ended;
  },
  nodes: async ({ shared }, use) => {
    const nodes = [new Server(await freePort()), new Server(await freePort())];
    try {
      await Promise.all(nodes.map((node) => node.start(shared)));
      await use(nodes);
      for (const node of nodes) expect(node.log).not.toContain("Traceback");
    } finally {
      await Promise.all(nodes.map((node) => node.remove()));
    }
  },
  browserAt: async ({ browser, nodes: _ }, use) => {
    const [pages, faults]: [Page[], string[][]] = [[], []];
    await use(async (node) => {
      const page = await browser.newPage({ baseURL: node.url, serviceWorkers: "block" });
      faults.push(faultsIn(page.context(), () => [node.port]));
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
    expect(faults.flat()).toEqual([]);
  },
});
