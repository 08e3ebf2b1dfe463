// Players who use the library in Node, against one real server for each file of tests.
import { randomUUID } from "node:crypto";
import { Hearts, type HeartsOptions, type Table, type View } from "hearts-client";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import WebSocket from "ws";
import { freePort, Server } from "./server";

export const PASSWORD = "correct horse";
export const newName = () => `player ${randomUUID().slice(0, 8)}`;

export async function serve(settings: Record<string, string> = {}) {
  const server = new Server(await freePort());
  const start = () => server.start(settings);
  beforeAll(start);
  afterEach(() => {
    vi.unstubAllGlobals();
    expect(server.log).not.toContain("Traceback");
  });
  afterAll(() => server.remove());
  const url = server.url + (settings.HEARTS_BASE_PATH ?? "");
  const client = (options: HeartsOptions = {}) => new Hearts(url, { WebSocket, ...options });
  return { server, start, url, client };
}

export const answer = (table: Table, view: View) =>
  view.phase === "passing" ? table.pass(view.legal.slice(-3)) : table.play(view.legal[0]);

/** Plays on to the end, and gives the view of each decision. */
export async function playOut(table: Table) {
  const views: View[] = [];
  for (let view = await table.nextDecision(); view; view = await table.nextDecision()) {
    views.push(view);
    await answer(table, view);
  }
  return views;
}

/** As a mark counts them, with 0 for the pass. */
export const trickOf = ({ phase, hand }: View) => (phase === "passing" ? 0 : 14 - hand.length);

export const cutNetwork = () =>
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("no route")));

/** The next such requests reach the server, and their answers go to the returned list instead. */
export function loseAnswers(path: string, times = 1) {
  const [real, lost] = [fetch, []];
  vi.stubGlobal("fetch", async (address, options) => {
    const response = await real(address, options);
    if (!`${address}`.endsWith(path) || options.method !== "POST" || lost.length >= times)
      return response;
    lost.push(await response.json());
    throw new TypeError("fetch failed");
  });
  return lost;
}

export function memoryStorage() {
  const items = new Map<string, string>();
  return {
    items,
    getItem: (key: string) => items.get(key),
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  };
}

/** A store as docs/javascript.md describes one, which keeps nothing but text. */
export function textStore() {
  const store = {
    text: "null",
    read: async () => JSON.parse(store.text),
    async update(edit) {
      store.text = JSON.stringify(edit(JSON.parse(store.text)));
    },
  };
  return store;
}
