import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Hearts, HeartsError } from "hearts-client";
import { describe, expect, test } from "vitest";
import WebSocket from "ws";
import { answer, loseAnswers, memoryStorage, newName, PASSWORD, playOut, serve } from "./players";
import { PORTAL_SECRET, portalToken } from "./portal";

const { server, start, url, client } = await serve({
  HEARTS_BASE_PATH: "/games/hearts",
  HEARTS_PORTAL_SECRET: PORTAL_SECRET,
});

const refusal = (code: string) => ({ name: "HeartsError", code });

async function seated(options = {}) {
  const hearts = client(options);
  await hearts.guest();
  const { id } = await hearts.createMatch("easy");
  return { hearts, table: hearts.table(id) };
}

async function afterPassing(table) {
  await answer(table, await table.nextDecision());
  return table.nextDecision();
}

describe("a table", () => {
  test("tells of every card once, and its match is in the record", async () => {
    const { hearts, table } = await seated();
    const [mine, totals] = [[], [0, 0, 0, 0]];
    table.on("played", ({ seat, card }) => seat === 0 && mine.push(card));
    table.on("hand_scored", ({ scores }) => {
      for (const seat of totals.keys()) totals[seat] += scores[seat];
    });
    await playOut(table);
    expect(table.view.totals).toEqual(totals);
    expect(Math.max(...totals)).toBeGreaterThanOrEqual(100);
    expect(mine).toHaveLength(13 * table.view.scores.length);
    expect(table.connection).toBe("closed");
    const [match, review] = [await hearts.match(table.id), await hearts.review(table.id)];
    expect(createHash("sha256").update(review.seed).digest("hex")).toBe(match.seed_hash);
    expect((await hearts.history()).total).toBe(1);
    expect((await hearts.stats()).easy.played).toBe(1);
    expect(await playOut(hearts.table(table.id))).toEqual([]);
  });

  test("refuses a wrong move with the contract's code, and goes on", async () => {
    const { table } = await seated();
    const { hand } = await table.nextDecision();
    await expect(table.pass(hand.slice(0, 2))).rejects.toMatchObject(refusal("bad_pass"));
    await expect(table.pass(["XX", "YY", "ZZ"])).rejects.toMatchObject(refusal("bad_message"));
    await expect(table.play("x".repeat(1e5))).rejects.toMatchObject(refusal("bad_message"));
    const view = await afterPassing(table);
    await expect(table.play(view.passed[0])).rejects.toMatchObject(refusal("card_not_held"));
    expect(view.legal).toContain((await table.hint()).cards[0]);
    await answer(table, view);
    await table.leave();
    expect(await table.nextDecision()).toBeNull();
  });

  test("plays a card once when every other answer is lost with its connection", async () => {
    let answers = 0;
    class Lossy extends WebSocket {
      emit(name, ...news) {
        if (name !== "message" || !JSON.parse(news[0]).id || answers++ % 2)
          return super.emit(name, ...news);
        this.terminate();
        return false;
      }
    }
    const { table } = await seated({ WebSocket: Lossy });
    let view = await afterPassing(table);
    for (let turn = 0; turn < 3; turn++) {
      const { hand, legal } = view;
      await table.play(legal[0]);
      view = await table.nextDecision();
      expect(view.hand).toEqual(hand.filter((card) => card !== legal[0]));
    }
    expect(answers).toBe(8);
    table.close();
  });

  test("holds a move through a restart of the server", async () => {
    const { table } = await seated();
    const { hand, legal } = await afterPassing(table);
    const connections = [];
    table.on("connection", (connection) => connections.push(connection));
    await server.stop();
    const [state] = await Promise.all([table.play(legal[0]), start()]);
    expect(state.view.hand).toEqual(hand.filter((card) => card !== legal[0]));
    expect(connections).toEqual(["lost", "open"]);
    table.close();
  });

  test("refuses a card that was chosen before the clock ran out", async () => {
    const [host, friend] = [client({ autoGuest: true }), client({ autoGuest: true })];
    const match = await host.createMatch("easy", { humans: 2, turn_seconds: 1 });
    await friend.join(match.code);
    const [slow, quick] = [host.table(match.id), friend.table(match.id)];
    const playing = playOut(quick).catch((error) => error);
    while ((await slow.nextDecision()).phase === "passing")
      await answer(slow, slow.view).catch(() => {});
    // The card is legal in the later trick, so only the decision that it answers can refuse it.
    const late = new Promise((resolve) =>
      slow.on("state", ({ view }) => {
        if (view.hand.length < 13 && view.legal.length)
          resolve(slow.play(view.legal[0]).catch((error) => error));
      }),
    );
    expect(await late).toMatchObject(refusal("not_your_turn"));
    await Promise.all([slow.leave(), quick.leave(), playing]);
  });

  test("ends for good when the seat is taken elsewhere, or the player signs out", async () => {
    const { hearts, table } = await seated();
    await table.nextDecision();
    const replaced = new Promise((resolve) => table.on("connection", resolve));
    const second = hearts.table(table.id);
    expect(await replaced).toBe("replaced");
    await expect(table.nextDecision()).rejects.toMatchObject(refusal("replaced"));
    await second.nextDecision();
    await hearts.logout();
    await expect(second.nextDecision()).rejects.toMatchObject(refusal("not_signed_in"));
    await hearts.guest();
    await expect(hearts.table(table.id).nextDecision()).rejects.toMatchObject(
      refusal("unknown_match"),
    );
  });
});

describe("a lost answer", () => {
  test("makes one match, also when the caller has to ask again", async () => {
    const hearts = client({ retries: 1 });
    await hearts.guest();
    const lost = loseAnswers("/matches", 2);
    await expect(hearts.createMatch("easy")).rejects.toMatchObject(refusal("no_network"));
    const { id } = await hearts.createMatch("easy");
    expect(lost.map((match) => match.id)).toEqual([id, id]);
    expect(await hearts.matches()).toHaveLength(1);
    expect((await hearts.createMatch("easy")).id).not.toBe(id);
  });

  test("costs neither the account, its recovery code nor the guest's match", async () => {
    const [{ hearts, table }, name] = [await seated(), newName()];
    loseAnswers("/auth/register");
    const { recovery_code } = await hearts.register(name, PASSWORD);
    await answer(table, await table.nextDecision());
    table.close();
    const elsewhere = client();
    await elsewhere.recover(name, recovery_code, "another password");
    expect((await elsewhere.matches()).map(({ id }) => id)).toEqual([table.id]);
  });
});

describe("the session", () => {
  test("lasts in the caller's storage, which holds nothing after signing out", async () => {
    const [storage, name] = [memoryStorage(), newName()];
    await client({ storage }).register(name, PASSWORD);
    const stolen = { ...memoryStorage(), getItem: Map.prototype.get.bind(new Map(storage.items)) };
    const later = client({ storage });
    expect([later.user.username, (await later.me()).username]).toEqual([name, name]);
    expect(client().user).toBeNull();
    await later.logout();
    expect([...storage.items]).toEqual([]);
    await expect(client({ storage: stolen }).me()).rejects.toMatchObject(refusal("not_signed_in"));
  });

  test("goes on in memory when the storage throws", async () => {
    const refuse = () => {
      throw new Error("denied");
    };
    const hearts = client({ storage: { getItem: refuse, setItem: refuse, removeItem: refuse } });
    const { id } = await hearts.guest();
    await hearts.accessToken(true);
    expect((await hearts.me()).id).toBe(id);
  });

  test("takes a guest into a portal's account, and refuses a forged token", async () => {
    const [{ hearts, table }, sub] = [await seated(), newName()];
    table.close();
    const forged = portalToken({ sub }, `not ${PORTAL_SECRET}`);
    await expect(hearts.portal(forged)).rejects.toMatchObject(refusal("bad_portal_token"));
    expect(hearts.user.guest).toBe(true);
    expect(await hearts.portal(portalToken({ sub, name: sub }))).toMatchObject({ username: sub });
    const elsewhere = client();
    await elsewhere.portal(portalToken({ sub }));
    expect((await elsewhere.matches()).map(({ id }) => id)).toEqual([table.id]);
  });
});

describe("a mistake names its cause", () => {
  test("in a call", async () => {
    const hearts = client();
    await expect(hearts.createMatch("easy")).rejects.toMatchObject(refusal("not_signed_in"));
    await expect(hearts.login(newName(), PASSWORD)).rejects.toMatchObject({
      code: "bad_credentials",
      status: 401,
    });
    await hearts.guest();
    await expect(hearts.createMatch("hard")).rejects.toThrow(/difficulty/);
    await expect(hearts.match("../../me")).rejects.toBeInstanceOf(HeartsError);
    expect(() => hearts.table(undefined)).toThrow(/match's id/);
  });

  test("in the address", async () => {
    for (const address of ["", "hearts.example.org", "localhost:8000", undefined])
      expect(() => new Hearts(address)).toThrow(/is no address like/);
    expect((await new Hearts(`${url}/?lang=en#/board`).info()).bots).toBeGreaterThan(0);
    const site = createServer((_, response) => response.end("<html>")).listen(0, "127.0.0.1");
    await once(site, "listening");
    const stranger = new Hearts(`http://127.0.0.1:${site.address().port}`, { retries: 0 });
    await expect(stranger.guest()).rejects.toThrow(/answered 200, and not as a Hearts server/);
    site.close();
  });
});
