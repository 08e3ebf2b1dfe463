// Undo, retries, progress and older bots, on a device that has no network.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Hearts } from "hearts-client";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { answer, cutNetwork, memoryStorage, playOut, textStore, trickOf } from "./players";
import { ROOT } from "./python";

const HOUSE_RULES = {
  hands: 4,
  jack_of_diamonds: true,
  moon: "either",
  queen_breaks_hearts: false,
};

beforeEach(cutNetwork);
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** Each call of `reload` is another page on the same device. */
function newDevice() {
  const kept = { store: textStore(), storage: memoryStorage() };
  const reload = () => new Hearts("http://127.0.0.1", { ...kept, retries: 0 }).offline();
  /** Saves a practice match whose deals are always the same. */
  async function seeded(level: string, rules?: object) {
    const id = await (await reload()).create(level, { practice: true, rules });
    await kept.store.update((records) => {
      records.matches[id].seed = "a seed";
      return records;
    });
    return id;
  }
  return { ...kept, reload, seeded };
}

async function make(table, moves: number) {
  const views = [];
  while (views.length < moves) {
    views.push(table.view);
    await answer(table, table.view);
  }
  return views;
}

describe("undo", () => {
  test("goes back through every choice, into the hand before, and outlasts a reload", async () => {
    const { reload, seeded } = newDevice();
    const id = await seeded("normal", HOUSE_RULES);
    const views = await make(await (await reload()).table(id), 17);
    const choices = views.filter(({ legal }) => legal.length > 1);
    expect(choices.length).toBeLessThan(views.length);
    const offline = await reload();
    let table = await offline.table(id);
    for (const choice of choices.reverse()) {
      expect(table.canUndo).toBe(true);
      expect(await table.undo()).toMatchObject({ view: choice, events: [] });
      table = await offline.table(id);
      expect(await table.nextDecision()).toEqual(choice);
    }
    expect(table.canUndo).toBe(false);
    await expect(table.undo()).rejects.toMatchObject({ code: "nothing_to_undo" });
    expect(await make(table, 17)).toEqual(views);
  });

  test("is announced, is made once for two taps, and is refused once the match is over", async () => {
    const { reload, seeded } = newDevice();
    const id = await seeded("easy", { hands: 1 });
    const [table, heard] = [await (await reload()).table(id), []];
    await make(table, 5);
    table.on("undone", () => heard.push("undone"));
    table.on("state", () => heard.push("state"));
    const taps = await Promise.allSettled([table.undo(), table.undo()]);
    expect(taps).toMatchObject([{ status: "fulfilled" }, { reason: { code: "not_your_turn" } }]);
    expect(heard).toEqual(["state", "undone", "state"]);
    await playOut(table);
    await expect(table.undo()).rejects.toMatchObject({ code: "undo_not_allowed" });
  });

  test("in one tab is not overwritten by another, once a different move is made", async () => {
    const { reload, seeded } = newDevice();
    const id = await seeded("easy");
    const stale = await (await reload()).table(id);
    await make(stale, 4);
    const table = await (await reload()).table(id);
    while (table.canUndo) await table.undo();
    await table.pass(table.view.legal.slice(0, 3));
    await expect(make(stale, 1)).rejects.toMatchObject({ code: "replaced" });
    expect((await (await reload()).table(id)).view).toEqual(table.view);
  });
});

describe("trying again", () => {
  async function reviewed(rules: object) {
    const device = newDevice();
    const [id, offline] = [await device.seeded("normal", rules), await device.reload()];
    const views = await playOut(await offline.table(id));
    return { ...device, offline, views, review: await offline.review(id) };
  }

  test("the same moves against the same bots end each hand as it ended", async () => {
    const { offline, views, review } = await reviewed(HOUSE_RULES);
    for (const view of views.filter((each) => [0, 1, 7].includes(trickOf(each)))) {
      const { hand_no: handNo } = view;
      const mark = { trick: trickOf(view) };
      const table = await offline.tryAgain(review, handNo, mark, { difficulty: "normal" });
      const { scores } = review.hands[handNo - 1];
      expect(table.retry).toEqual({ handNo, mark, before: scores, after: null });
      const rest = views.slice(views.indexOf(view)).filter(({ hand_no }) => hand_no === handNo);
      expect(await playOut(table)).toEqual(rest);
      expect(table.retry.after).toEqual(scores);
      expect(table.view).toMatchObject({ phase: "over", hand_no: handNo, turn: null, legal: [] });
      expect(table.state.events.at(-1)).toMatchObject({ type: "hand_scored", scores });
      await expect(table.play("2C")).rejects.toMatchObject({ code: "match_over" });
    }
  });

  test("it has hints and undo, outlasts a reload, and leaves the saved matches alone", async () => {
    const { offline, review, reload, store } = await reviewed({ hands: 6 });
    const { hand_no, marks } = review.hands.find(({ marks }) => marks.length);
    const [stored, [mark]] = [store.text, marks];
    const begun = await offline.tryAgain(review, hand_no, mark);
    const { view: first, terms, canUndo } = begun;
    expect([terms.difficulty, terms.kind, canUndo]).toEqual(["expert", "practice", false]);
    expect((await begun.hint()).cards).toEqual(mark.better);
    await make(begun, 1);

    const table = await (await reload()).table(begun.id);
    expect(table.view).toEqual(begun.view);
    await playOut(table);
    await table.undo();
    expect([table.view.phase === "over", table.retry.after]).toEqual([false, null]);
    expect((await table.restart()).view).toEqual(first);
    expect(store.text).toBe(stored);
    await table.leave();
    await expect(offline.table(begun.id)).rejects.toMatchObject({ code: "unknown_match" });
  });

  test("a place that the review does not have is refused by name", async () => {
    const { offline, review } = await reviewed({ hands: 1, passing: "none" });
    for (const [cause, ...asked] of [
      ["no hand 30", review, 30, { trick: 1 }],
      ["no hand 1", null, 1, { trick: 1 }],
      ["no move at trick 0", review, 1, { trick: 0 }],
      ["no move at trick 14", review, 1, { trick: 14 }],
      ["one of easy, normal, expert", review, 1, { trick: 1 }, { difficulty: "hard" }],
    ]) {
      const refusal = { code: "invalid_request", message: expect.stringContaining(cause) };
      await expect(offline.tryAgain(...asked)).rejects.toMatchObject(refusal);
    }
  });
});

test("progress has each review's points, outlasts its match, and leaves out a match with an undo", async () => {
  const { reload } = newDevice();
  const [offline, expected] = [await reload(), []];
  for (const undoes of [false, true, false]) {
    const table = await offline.start("easy", { rules: { hands: 2, jack_of_diamonds: true } });
    await make(table, 1);
    if (undoes) await table.undo();
    await playOut(table);
    const { hands, points_lost } = await offline.review(table.id);
    if (!undoes) expected.push({ match_id: table.id, hands: hands.length, points_lost });
  }
  await offline.start("easy");
  expect((await offline.progress()).matches).toMatchObject(expected);
  for (const { id } of await offline.matches()) await offline.leave(id);
  expect((await (await reload()).progress()).matches).toMatchObject(expected);
});

test("a review is the same from stored costs, which are used only if the newest Expert gave them", async () => {
  const { reload, store } = newDevice();
  const offline = await reload();
  const table = await offline.start("easy", { rules: { hands: 2 } });
  await playOut(table);
  await offline.progress();
  const [{ priced }] = await offline.matches();
  async function reviewWith(priced) {
    await store.update((records) => {
      records.matches[table.id].priced = priced;
      return records;
    });
    return (await reload()).review(table.id);
  }
  const afresh = await reviewWith(undefined);
  const costs = priced.costs.map(() => 50);
  expect(await reviewWith(priced)).toEqual(afresh);
  expect(await reviewWith({ bots: priced.bots - 1, costs })).toEqual(afresh);
  expect((await reviewWith({ ...priced, costs })).points_lost).toBe(costs.length / 2);
});

test("a house-rules match is stored so that a page with only the first bots cannot open it", async () => {
  const offline = await newDevice().reload();
  await offline.create("easy", { rules: HOUSE_RULES });
  const [{ bots, ticket, practice }] = await offline.matches();
  expect([bots > 1, ticket, practice]).toEqual([true, null, true]);
});

describe("the first bots", () => {
  const recording = resolve(ROOT, "clients/web/e2e/released/1.0.0.json");
  const { storage, unfinished } = JSON.parse(readFileSync(recording, "utf8"));
  const released = storage.indexedDB[0].stores.find(({ name }) => name === "matches").records;

  /** A device with one match that 1.0.0 left unfinished, and the way that 1.0.0 ended it. */
  async function deviceWith(level: string) {
    const endingOf = ({ id }) => unfinished.find(({ address }) => address.endsWith(id))?.ending;
    const match = released
      .map(({ value }) => value)
      .find((each) => each.difficulty === level && endingOf(each));
    const device = newDevice();
    await device.store.update(() => ({ matches: { [match.id]: { ...match, owner: null } } }));
    return { ...device, id: match.id, ending: endingOf(match) };
  }

  /** Counts the readings of their weights, and fails them while `isMissing`. */
  function watchWeights() {
    const [files, weights] = [process.getBuiltinModule("fs"), { readings: 0, isMissing: false }];
    const read = files.readFileSync;
    vi.spyOn(files, "readFileSync").mockImplementation((path, ...more) => {
      if (`${path}`.endsWith("weights-1.bin") && ++weights.readings && weights.isMissing)
        throw new Error("no such file");
      return read(path, ...more);
    });
    return weights;
  }

  async function expectEnding(table, { moves, totals }) {
    for (const move of moves) await (Array.isArray(move) ? table.pass(move) : table.play(move));
    expect(table.view).toMatchObject({ phase: "over", totals });
  }

  test.each(["easy", "normal"])("end a match at %s with no weights of theirs", async (level) => {
    const [{ reload, id, ending }, weights] = [await deviceWith(level), watchWeights()];
    const offline = await reload();
    await expectEnding(await offline.table(id), ending);
    await make(await offline.start("expert"), 2);
    expect(weights.readings).toBe(0);
  });

  test("are fetched beforehand for a saved match at Expert, and not for its review", async () => {
    const [{ reload, id, ending }, weights] = [await deviceWith("expert"), watchWeights()];
    const offline = await reload();
    weights.isMissing = true;
    await expectEnding(await offline.table(id), ending);
    expect((await (await reload()).review(id)).hands.at(-1).totals).toEqual(ending.totals);
    expect(weights.readings).toBe(1);
  });

  test("are asked once for the review of a match that an older page finished", async () => {
    const [{ reload, store, id, ending }, weights] = [await deviceWith("expert"), watchWeights()];
    await store.update((records) => {
      const match = records.matches[id];
      match.moves.push(...ending.moves);
      match.ending = { won: ending.won, total: ending.totals[0], hands: 12 };
      return records;
    });
    const review = await (await reload()).review(id);
    expect(review.hands.at(-1).totals).toEqual(ending.totals);
    expect([await (await reload()).review(id), weights.readings]).toEqual([review, 1]);
  });

  test("hold up nothing else while they cannot be had, and their match waits", async () => {
    const [{ reload, id }, weights] = [await deviceWith("expert"), watchWeights()];
    weights.isMissing = true;
    const offline = await reload();
    await make(await offline.start("expert"), 2);
    await expect(offline.table(id)).rejects.toMatchObject({ code: "no_engine" });
    weights.isMissing = false;
    expect((await offline.table(id)).view.phase).toBe("playing");
  });
});
