import { STANDARD_RULES } from "hearts-client/rules";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  answer,
  cutNetwork,
  loseAnswers,
  memoryStorage,
  newName,
  PASSWORD,
  playOut,
  serve,
  textStore,
  trickOf,
} from "./players";
import { staged } from "./python";

const { server, client } = await serve();

async function device(options = {}) {
  const [hearts, name] = [client(options), newName()];
  if (!hearts.user) await hearts.register(name, PASSWORD);
  return { hearts, name, offline: await hearts.offline() };
}

/** Skips the ticket ahead to a match that can be won, and gives the moves that win it. */
async function nextWin(store) {
  const records = await store.read();
  const [ticket] = Object.values(records.tickets);
  const { index, moves } = await staged("winning", JSON.stringify(ticket), "easy");
  ticket.next = index;
  await store.update(() => records);
  return moves;
}

async function make(table, moves) {
  for (const move of moves) await (Array.isArray(move) ? table.pass(move) : table.play(move));
}

test("a match outlasts its program with no network, and its win counts once", async () => {
  const kept = { store: textStore(), storage: memoryStorage(), retries: 0 };
  const [first, moves] = [await device(kept), await nextWin(kept.store)];
  cutNetwork();
  const begun = await first.offline.start("easy");
  await make(begun, moves.slice(0, 20));

  const { offline } = await device(kept);
  const table = await offline.table((await offline.matches())[0].id);
  expect(table.view).toEqual(begun.view);
  await make(table, moves.slice(20));
  expect([await table.nextDecision(), table.view.winner]).toEqual([null, 0]);
  await expect(make(begun, moves.slice(20))).rejects.toMatchObject({ code: "replaced" });
  await expect(offline.sync()).rejects.toMatchObject({ code: "no_network" });

  vi.unstubAllGlobals();
  const lost = loseAnswers("/sync/results");
  await expect(offline.sync()).rejects.toMatchObject({ code: "no_network" });
  expect(lost[0].results).toMatchObject([{ status: "credited", ranking_points: 10, code: null }]);
  const receipts = await Promise.all([offline.sync(), offline.sync()]);
  expect(receipts).toMatchObject([[{ status: "duplicate" }], []]);
  expect(await server.pointsOf(first.name)).toBe(10);
});

test("a guest's result waits for an account, and an account's is for it alone", async () => {
  const [hearts, name] = [client(), newName()];
  await hearts.guest();
  const offline = await hearts.offline();
  await playOut(await offline.start("easy"));
  expect(await offline.sync()).toMatchObject([{ status: "deferred", code: "sign_in_required" }]);
  await hearts.register(name, PASSWORD);
  await playOut(await offline.start("easy"));

  await hearts.register(newName(), PASSWORD);
  expect([await offline.sync(), await offline.matches()]).toEqual([[], []]);
  expect(await offline.holdings()).toMatchObject({ waiting: [], othersWaiting: 2 });
  await hearts.login(name, PASSWORD);
  expect((await offline.sync()).map(({ status }) => status)).toEqual(["credited", "credited"]);
});

test("after signing out with no network, a match is ranked, and counts for the next person", async () => {
  const { hearts, offline, name } = await device({ retries: 0 });
  cutNetwork();
  await hearts.logout();
  const table = await offline.start("easy");
  expect(table.terms.kind).toBe("ranked");
  await playOut(table);
  vi.unstubAllGlobals();
  await hearts.register(newName(), PASSWORD);
  expect(await offline.sync()).toMatchObject([{ status: "credited" }]);
  await hearts.login(name, PASSWORD);
  expect((await hearts.history()).total).toBe(0);
});

test("results with no place, as 1.0.0 queued them, upload in the order played", async () => {
  const store = textStore();
  const { hearts, offline } = await device({ store });
  const totals = [];
  for (const _ of Array(4)) {
    const table = await offline.start("easy");
    await playOut(table);
    totals.push(table.view.totals[0]);
  }
  await store.update((records) => {
    const unplaced = Object.values(records.results).map(({ place, ...old }) => [old.id, old]);
    return { ...records, results: Object.fromEntries(unplaced.reverse()) };
  });
  await offline.sync();
  const results = (await hearts.history()).results.reverse();
  expect(results.map(({ total }) => total)).toEqual(totals);
  const times = results.map(({ played_at }) => Date.parse(played_at));
  expect(times.slice(1).every((time, before) => time > times[before])).toBe(true);
});

test.each(["signed in", "signed out"])(
  "an account that is deleted elsewhere leaves nothing on a device where it is %s",
  async (how) => {
    const kept = { store: textStore(), storage: memoryStorage() };
    const { hearts, offline, name } = await device(kept);
    const [{ id }, elsewhere] = [hearts.user, client()];
    await playOut(await offline.start("easy"));
    if (how === "signed out") await hearts.logout();
    await elsewhere.login(name, PASSWORD);
    await elsewhere.deleteAccount(PASSWORD);
    expect(kept.store.text).toContain(id);
    onTestFinished(offline.keepSynced());
    await expect.poll(() => kept.store.text, { timeout: 60_000 }).not.toContain(id);
    expect(hearts.user).toBeNull();
    expect([...kept.storage.items.values()].join()).not.toContain(name);
  },
);

test("a store that refuses everything costs only persistence, and says so once", async () => {
  const refuse = () => Promise.reject(new Error("the disk is full"));
  const { offline } = await device({ store: { read: refuse, update: refuse } });
  const [table, troubles] = [await offline.start("normal"), []];
  table.on("trouble", (trouble) => troubles.push(trouble));
  await playOut(table);
  expect(troubles).toMatchObject([{ code: "cannot_save", message: "Error: the disk is full" }]);
  expect(await offline.sync()).toMatchObject([{ status: "credited" }]);
});

test("a wrong move is refused as the server refuses it", async () => {
  const { hearts, offline } = await device();
  const codes = [];
  const online = hearts.table((await hearts.createMatch("easy")).id);
  for (const table of [online, await offline.start("easy")]) {
    const codeOf = (move) =>
      move.then(String, ({ code, message }) => {
        expect(message).toContain(" ");
        return code;
      });
    const view = await table.nextDecision();
    const [a, b, c] = view.hand;
    const found = [await codeOf(table.play(a))];
    for (const cards of [[a, b], [a, a, b], [a, b, "1X"], a, null])
      found.push(await codeOf(table.pass(cards)));
    await answer(table, view);
    const { passed } = await table.nextDecision();
    for (const card of [passed[0], passed[1].toLowerCase(), 7, undefined])
      found.push(await codeOf(table.play(card)));
    found.push(await codeOf(table.pass([a, b, c])));
    codes.push(found);
    table.close();
  }
  expect(codes[1]).toEqual(codes[0]);
  expect(codes[0]).toContain("card_not_held");
});

test("house rules are taken and refused as the server takes and refuses them", async () => {
  const { hearts, offline } = await device();
  const rules = { hands: 2, passing: "none", jack_of_diamonds: true };
  const [match, local] = [
    await hearts.createMatch("easy", { rules }),
    await offline.start("easy", { rules }),
  ];
  const { kind, hints, difficulty } = match;
  expect(local.terms).toEqual({ kind, hints, difficulty, rules: match.rules });
  for (const table of [hearts.table(match.id), local]) {
    await playOut(table);
    expect(table.view.rules).toEqual({ ...STANDARD_RULES, ...rules });
    expect(table.view.pass_direction).toBe("none");
  }
  const wrong = [
    { target: 24 },
    { target: 501 },
    { target: "50" },
    { target: null },
    { hands: 0 },
    { hands: 21 },
    { hands: 1.5 },
    { hands: true },
    { passing: "right" },
    { moon: "ADD" },
    { jack_of_diamonds: 1 },
    { jack: true },
    { constructor: 1 },
    [],
    "short",
    null,
  ];
  for (const rules of wrong) {
    const message = expect.stringContaining(
      rules?.[0] ? "rules" : (Object.keys(rules ?? {})[0] ?? "rules"),
    );
    const refusal = { code: "invalid_request", message };
    await expect(hearts.createMatch("easy", { rules })).rejects.toMatchObject(refusal);
    await expect(offline.start("easy", { rules })).rejects.toMatchObject(refusal);
  }
  expect(await offline.matches()).toHaveLength(1);
});

test("a house-rules match spends no ticket and queues nothing, and standard rules stay ranked", async () => {
  const { offline } = await device();
  await playOut(await offline.start("easy", { rules: { target: 25 }, practice: false }));
  expect(await offline.holdings()).toMatchObject({ matchesLeft: 1000, waiting: [] });
  const table = await offline.start("easy", { rules: { target: 100, hands: null } });
  await answer(table, table.view);
  expect([table.terms.kind, table.terms.hints, table.canUndo]).toEqual(["ranked", true, false]);
  await expect(table.undo()).rejects.toMatchObject({ code: "undo_not_allowed" });
});

test("the server's review can be tried again with no network, from the seat that was held", async () => {
  const [{ hearts, offline }, host] = [await device(), client()];
  await host.guest();
  const rules = { hands: 2, passing: "left", jack_of_diamonds: true };
  const { id, code } = await host.createMatch("easy", { humans: 2, rules });
  const { seat } = await hearts.join(code);
  const [decisions] = await Promise.all([playOut(hearts.table(id)), playOut(host.table(id))]);
  const review = await hearts.review(id);
  cutNetwork();
  expect(seat).not.toBe(0);
  for (const view of decisions) {
    const table = await offline.tryAgain(review, view.hand_no, { trick: trickOf(view) });
    expect(table.view).toEqual(view);
    expect(table.state.players.map(({ bot }) => bot).indexOf(false)).toBe(seat);
  }
});

test("an uploaded match is in the progress once, beside those that are only here or only there", async () => {
  const { hearts, offline } = await device();
  const rules = { hands: 1 };
  await playOut(await offline.start("easy"));
  await playOut(hearts.table((await hearts.createMatch("easy", { rules })).id));
  const local = await offline.start("easy", { rules });
  await playOut(local);
  const [{ match_id }] = await offline.sync();
  await expect.poll(async () => (await hearts.progress()).pending, { timeout: 60_000 }).toBe(0);
  const served = await hearts.progress();
  const { matches } = await offline.progress(served);
  expect(matches.map((row) => row.match_id)).toEqual([
    match_id,
    served.matches[0].match_id,
    local.id,
  ]);
});

test("retries and progress are the player's alone, follow a guest, and go with the account", async () => {
  const storage = memoryStorage();
  const [hearts, name] = [client({ storage }), newName()];
  await hearts.guest();
  const offline = await hearts.offline();
  const table = await offline.start("easy", { rules: { hands: 1 } });
  await playOut(table);
  const { id } = await offline.tryAgain(await offline.review(table.id), 1, { trick: 0 });
  const held = async () => [
    (await offline.progress()).matches.length,
    await offline.table(id).then(
      ({ retry }) => retry.handNo,
      ({ code }) => code,
    ),
  ];
  await hearts.register(name, PASSWORD);
  expect(await held()).toEqual([1, 1]);
  await hearts.logout();
  expect(await held()).toEqual([0, "unknown_match"]);
  await hearts.register(newName(), PASSWORD);
  expect(await held()).toEqual([0, "unknown_match"]);
  await hearts.login(name, PASSWORD);
  expect(await held()).toEqual([1, 1]);
  await hearts.deleteAccount(PASSWORD);
  expect([...storage.items.values()].join()).not.toMatch(new RegExp(`${id}|${table.id}|${name}`));
});

test("with no server ever reached, a match is played unranked", async () => {
  cutNetwork();
  const offline = await client({ retries: 0, autoGuest: true }).offline();
  const table = await offline.start("easy");
  await playOut(table);
  expect([table.terms.kind, table.view.phase]).toEqual(["unranked", "over"]);
  expect(await offline.sync()).toEqual([]);
  await expect(offline.start("hard")).rejects.toThrow(/one of easy, normal, expert/);
});

test("a ticket that is begun is used up first, wherever the store lists it", async () => {
  const store = textStore();
  const { offline } = await device({ store });
  const [begun] = Object.values((await store.read()).tickets);
  const tickets = { new: { ...begun, id: "new" }, [begun.id]: { ...begun, next: 999 } };
  await store.update((records) => ({ ...records, tickets }));
  const ids = [await offline.create("easy"), await offline.create("easy")];
  const { matches } = await store.read();
  expect(ids.map((id) => matches[id].ticket)).toMatchObject([
    { id: begun.id, index: 999 },
    { id: "new", index: 0 },
  ]);
});

test("a silent server holds up offline play for one try, and its late ticket is kept", async () => {
  const [hearts, real] = [client(), fetch];
  await hearts.guest();
  let letAnswer: (nothing?: unknown) => void;
  const answering = new Promise((resolve) => {
    letAnswer = resolve;
  });
  const asked = vi.fn(async (address, { signal, ...options }) => {
    await answering;
    return real(address, options);
  });
  vi.stubGlobal("fetch", asked);
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const loading = hearts.offline();
  while (!asked.mock.calls.length) await new Promise(setImmediate);
  vi.advanceTimersByTime(12_000);
  vi.useRealTimers();
  const offline = await loading;
  expect((await offline.holdings()).matchesLeft).toBe(0);
  letAnswer();
  await expect
    .poll(async () => (await offline.holdings()).matchesLeft, { timeout: 60_000 })
    .toBe(1000);
});
