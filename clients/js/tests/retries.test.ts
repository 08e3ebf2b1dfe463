// A table's reconnecting, on a clock and sockets that the test drives.
import { EventEmitter } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const CROWD = 400;
const STATE = { type: "state", seq: 0, events: [], view: null, players: [] };
const TOKENS = { access_token: "token", refresh_token: "r", user: { id: "u", guest: true } };

let sockets = [];
let requests = [];
let refusal = null;

class Socket {
  madeAt = Date.now();
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {}
  seat() {
    this.onopen();
    this.onmessage({ data: JSON.stringify(STATE) });
  }
}

beforeEach(() => {
  [sockets, requests, refusal] = [[], [], null];
  vi.resetModules();
  vi.useFakeTimers({ now: 0 });
  let seed = 1;
  vi.spyOn(Math, "random").mockImplementation(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  });
  const events = new EventTarget();
  const stored = new Map();
  const browser = {
    WebSocket: Socket,
    navigator: { onLine: true },
    location: new URL("http://127.0.0.1/"),
    document: Object.assign(new EventTarget(), { cookie: "" }),
    localStorage: {
      getItem: (key) => stored.get(key),
      setItem: (key, value) => stored.set(key, value),
      removeItem: (key) => stored.delete(key),
    },
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    fetch: async () => {
      requests.push(Date.now());
      return {
        ok: !refusal,
        status: refusal?.status ?? 200,
        headers: new Map(refusal ? [["Retry-After", refusal.retryAfter]] : []),
        json: async () => refusal ?? TOKENS,
      };
    },
  };
  for (const [name, value] of Object.entries(browser)) vi.stubGlobal(name, value);
  EventEmitter.setMaxListeners(0, events, browser.document);
});

afterEach(() => {
  vi.clearAllTimers();
});

async function client() {
  const { Hearts } = await import("../src/index");
  return new Hearts("http://127.0.0.1", { autoGuest: true });
}

async function sit(count = 1) {
  const [hearts, told] = [await client(), []];
  const tables = Array.from({ length: count }, () => hearts.table("m"));
  for (const table of tables) table.on("connection", (news) => told.push(news));
  await vi.advanceTimersByTimeAsync(0);
  return { tables, told };
}

/** Closes every table's socket at once, and gives the pause that each then takes. */
async function pausesAfter(code) {
  const [closed, closedAt] = [sockets.splice(0), Date.now()];
  for (const socket of closed) socket.onclose({ code });
  // Only the pauses are timed here, so no new socket may time out meanwhile.
  while (sockets.length < closed.length) {
    const made = sockets.length;
    await vi.advanceTimersByTimeAsync(250);
    for (const socket of sockets.slice(made)) socket.onmessage({ data: '{"type":"pong"}' });
  }
  return sockets.map(({ madeAt }) => madeAt - closedAt);
}

function expectSpread(pauses, from, to) {
  const quarters = [0, 0, 0, 0];
  for (const pause of pauses) quarters[Math.floor((4 * (pause - from)) / (to - from))]++;
  expect(Object.keys(quarters)).toEqual(["0", "1", "2", "3"]);
  expect(Math.min(...quarters)).toBeGreaterThan(CROWD / 6);
}

test.each([
  [1006, 0, 500],
  [1012, 1000, 9000],
  [1001, 1000, 9000],
  [1013, 1000, 5000],
  [4429, 1000, 5000],
])("after close %i a crowd comes back evenly from %i to %i ms", async (code, from, to) => {
  await sit(CROWD);
  for (const socket of sockets) socket.seat();
  expectSpread(await pausesAfter(code), from, to);
});

test("a crowd stays spread while the server is down, and thins while it is refused", async () => {
  await sit(CROWD);
  await pausesAfter(1012);
  expectSpread(await pausesAfter(1006), 0, 8000);
  expectSpread(await pausesAfter(1013), 1000, 17_000);
  for (const socket of sockets) socket.seat();
  expectSpread(await pausesAfter(1006), 0, 500);
});

test("a phone that regains its network does not wait out its pause", async () => {
  await sit();
  sockets[0].onclose({ code: 1012 });
  dispatchEvent(new Event("online"));
  await vi.advanceTimersByTimeAsync(0);
  expect(sockets).toHaveLength(2);
});

test.each([429, 503])("a %i is not asked again before its Retry-After", async (status) => {
  refusal = { status, code: "later", retryAfter: "30" };
  await sit();
  refusal = null;
  await vi.advanceTimersByTimeAsync(29_999);
  expect(requests).toEqual([0]);
  await vi.advanceTimersByTimeAsync(4001);
  expect(sockets).toHaveLength(1);
});

test("uploads and tickets wait for a Retry-After too", async () => {
  refusal = { status: 503, code: "server_busy", retryAfter: "30" };
  const { Offline } = await import("../src/offline/index");
  new Offline(await client()).keepSynced();
  await vi.advanceTimersByTimeAsync(29_999);
  expect(requests).toEqual([0]);
  await vi.advanceTimersByTimeAsync(2001);
  expect(requests).toHaveLength(2);
});

test("hellos have one page and rising attempts, also at a table that is opened again", async () => {
  const { tables } = await sit();
  sockets[0].onopen();
  await vi.advanceTimersByTimeAsync(6500);
  sockets[1].onopen();
  tables[0].close();
  await sit();
  sockets[2].onopen();
  vi.resetModules();
  await sit();
  sockets[3].onopen();

  const [first, second, third, reloaded] = sockets.map(({ sent }) => sent[0]);
  expect(first.page).toMatch(/^.{7,64}$/);
  expect([second.page, third.page]).toEqual([first.page, first.page]);
  expect([first.attempt, second.attempt, third.attempt]).toEqual([1, 2, 3]);
  expect(reloaded.page).not.toBe(first.page);
});

test("the close of a socket that was given up changes nothing", async () => {
  const { told } = await sit();
  await vi.advanceTimersByTimeAsync(6500);
  sockets[1].seat();
  sockets[0].onclose?.({ code: 4409 });
  expect(told).toEqual(["lost", "open"]);
  sockets[1].onclose({ code: 4409 });
  expect(told).toEqual(["lost", "open", "replaced"]);
});
