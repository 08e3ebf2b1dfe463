import { expect, test } from "vitest";
import WebSocket from "ws";
import { operate } from "./operator";
import { answer, newName, PASSWORD, playOut, serve } from "./players";

const { server, client } = await serve();

async function registered(options = {}) {
  const [hearts, name] = [client(options), newName()];
  await hearts.register(name, PASSWORD);
  return { hearts, name };
}

test("the daily deal is one try, and its link is watched with no guest until taken back", async () => {
  const { hearts, name } = await registered();
  const { id } = await hearts.beginDaily();
  expect((await hearts.beginDaily()).id).toBe(id);
  await expect(hearts.share(id)).rejects.toMatchObject({ code: "match_not_over" });
  const table = hearts.table(id);
  const [first] = await playOut(table);
  const score = table.view.totals[first.seat];
  expect((await hearts.daily({ limit: 1 })).entries).toEqual([{ rank: 1, username: name, score }]);

  const [{ token }, visitor] = [await hearts.share(id), client({ autoGuest: true })];
  const { hands, players } = await visitor.replay(token);
  expect(hands[0].dealt[first.seat]).toEqual(first.hand);
  expect(players[first.seat].name).toBe(name);
  expect(visitor.user).toBeNull();
  await hearts.unshare(id);
  await expect(visitor.replay(token)).rejects.toMatchObject({ code: "unknown_replay" });
});

test("leaving a rated match is last place, and one match is too few for the board", async () => {
  const { hearts } = await registered();
  const before = await hearts.rating();
  const { id } = await hearts.createMatch("normal");
  const table = hearts.table(id);
  await answer(table, await table.nextDecision());
  await table.leave();
  const { rating, ...rest } = await hearts.rating();
  expect(rest).toEqual({ provisional: true, matches: 1 });
  expect(rating).toBeLessThan(before.rating);
  expect((await hearts.ratingHistory({ limit: 1 })).changes).toMatchObject([
    { match_id: id, place: 4, rating, change: rating - before.rating },
  ]);
  expect(await hearts.ratings({ around: "me" })).toEqual({ entries: [], total: 0, me: null });
});

test("a refused name has its reason, and a new name reaches its owner", async () => {
  const refusal = { code: "bad_username", reason: "no_letters" };
  await expect(client().register("--", PASSWORD)).rejects.toMatchObject(refusal);
  const [{ hearts, name }, next, heard] = [await registered(), newName(), []];
  hearts.on("renamed", ({ username }) => heard.push(username));
  await operate(server, "rename", name, next);
  await hearts.accessToken(true);
  await hearts.accessToken(true);
  expect(heard).toEqual([next]);
});

test("a ban ends the table with no second socket, and a waiting result outlasts it", async () => {
  let sockets = 0;
  class Counted extends WebSocket {
    constructor(address: string) {
      super(address);
      sockets++;
    }
  }
  const { hearts, name } = await registered({ WebSocket: Counted });
  const offline = await hearts.offline();
  await playOut(await offline.start("easy"));
  const table = hearts.table((await hearts.createMatch("easy")).id);
  await table.nextDecision();
  const gone = new Promise((resolve) =>
    table.on("connection", (now) => now === "gone" && resolve(0)),
  );
  await operate(server, "ban", name);
  await gone;
  expect([sockets, hearts.isLapsed]).toEqual([1, true]);
  await expect(hearts.login(name, PASSWORD)).rejects.toMatchObject({ code: "banned" });
  expect(await offline.sync()).toMatchObject([{ status: "deferred" }]);

  await operate(server, "ban", name, "--undo");
  await hearts.login(name, PASSWORD);
  expect(await offline.sync()).toMatchObject([{ status: "credited" }]);
});
