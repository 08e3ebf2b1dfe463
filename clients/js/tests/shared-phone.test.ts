// A model of one phone that a family passes around. MODEL_SEEDS=50 runs more stories.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "hearts-client";
import { Offline } from "hearts-client/offline";
import { expect, test, vi } from "vitest";
import { memoryStorage, newName, PASSWORD, serve, textStore } from "./players";
import { PYTHON } from "./python";

const STEPS = 70;
const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 2) }, (_, seed) => seed + 1);
const RANKS = "23456789TJQKA";

const { server, client } = await serve({ HEARTS_RATE_LIMITS: "on" });

function seeded(seed: number) {
  let state = seed * 7919;
  return <T>(choices: T[]): T => {
    state = (state * 48_271) % 2_147_483_647;
    return choices[state % choices.length];
  };
}

/** Ducks and discards high, which beats Easy about half the time. */
function careful({ phase, legal, tricks }) {
  const height = (card) => (card === "QS" ? 20 : RANKS.indexOf(card[0]));
  const cards = [...legal].sort((a, b) => height(b) - height(a));
  if (phase === "passing") return cards.slice(0, 3);
  const trick = tricks.at(-1)?.cards.length < 4 ? tricks.at(-1).cards : [];
  const isUnder = (card) => (top) =>
    top[1] === trick[0][1] &&
    (top[1] !== card[1] || RANKS.indexOf(card[0]) < RANKS.indexOf(top[0]));
  return cards.find((card) => trick.some(isUnder(card))) ?? cards.at(-1);
}

async function newPerson() {
  const [name, elsewhere] = [newName(), client()];
  await elsewhere.register(name, PASSWORD);
  return { name, elsewhere, played: [], online: [] };
}

async function useUpTodaysGuests({ elsewhere, online }) {
  for (const _ of Array(5)) {
    const { access_token, refresh_token } = await server.call("POST", "/auth/guest");
    online.push((await server.call("POST", "/matches", { difficulty: "easy" }, access_token)).id);
    await elsewhere.call("POST /me/guests", { body: { refresh_token } });
  }
}

function beginNextDay() {
  const file = readdirSync(server.folder).find((name) => /\.(db|sqlite3?)$/.test(name));
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync(PYTHON, ["-c", script, join(server.folder, file), "DELETE FROM account_changes"]);
}

/** What people do, and what each of them knows that they played. It never asks who owns a record. */
class Family {
  kept = { storage: memoryStorage(), store: textStore(), retries: 0, autoGuest: true };
  network: "up" | "down" | "losing answers" = "up";
  hearts = client(this.kept);
  /** Whether the holder has played and has yet to sign in. */
  hasUnclaimed = false;
  /** Whether the phone has shown the holder's name since they picked it up. */
  isSignedIn = false;
  holder;
  private loaded: Offline | undefined;

  constructor(
    readonly people,
    readonly pick,
  ) {
    [this.holder] = people;
    const real = fetch;
    vi.stubGlobal("fetch", async (address, options) => {
      const { network, holder } = this;
      if (network === "down") throw new TypeError("no route");
      const response = await real(address, options);
      const answer = await response
        .clone()
        .json()
        .catch(() => ({}));
      if (address.endsWith("/matches") && response.status === 201) {
        holder.online.push(answer.id);
        this.hasUnclaimed ||= !this.isSignedIn;
      }
      // The server has then said whose the guest is, whether or not the phone hears it.
      if (address.endsWith("/login") && answer.guest_joined) this.hasUnclaimed = false;
      if (network === "losing answers" && !/refresh|guest$/.test(address))
        throw new TypeError("fetch failed");
      return response;
    });
  }

  /** Loaded only when it is needed, so that it misses some changes of player. */
  get offline() {
    this.loaded ??= new Offline(this.hearts, this.kept);
    return this.loaded;
  }

  async play() {
    const table = await this.offline.start("easy");
    for (let view = await table.nextDecision(); view; view = await table.nextDecision())
      await (view.phase === "passing" ? table.pass(careful(view)) : table.play(careful(view)));
    if (table.terms.kind !== "ranked") return table.leave();
    const { winner, totals, scores } = table.view;
    this.holder.played.push({ id: table.id, row: [winner === 0, totals[0], scores.length] });
    this.hasUnclaimed ||= !this.isSignedIn;
  }

  async startOnline() {
    await this.hearts.createMatch("easy");
  }

  async signIn() {
    await this.hearts.login(this.holder.name, PASSWORD);
    [this.isSignedIn, this.hasUnclaimed] = [true, false];
  }

  async sync() {
    await this.offline.sync();
    await this.offline.stock();
    await this.hearts.takeInGuests();
  }

  async reload() {
    await this.loaded?.holdings();
    [this.hearts, this.loaded] = [client(this.kept), undefined];
  }

  /** Changing the password ends every other sign-in. */
  async endSignInElsewhere() {
    await this.online(() => this.holder.elsewhere.changePassword(PASSWORD, PASSWORD));
  }

  /** A guest who wants their wins signs in first, but may walk off without hearing the answer. */
  async passOn(next = this.pick(this.people.filter((each) => each !== this.holder))) {
    let hasMissedAnswer = false;
    for (const network of [this.pick(["up", "losing answers"]), "up"]) {
      if (!this.hasUnclaimed) break;
      await this.online(() => this.signIn().catch(() => (hasMissedAnswer = true)), network);
    }
    hasMissedAnswer ||= !this.isSignedIn;
    [this.holder, this.isSignedIn] = [next, false];
    // Until the phone is online again, it cannot tell that a guest is no longer the same person.
    if (hasMissedAnswer && this.pick([true, false])) return this.online(() => this.signIn());
    if (hasMissedAnswer) await this.online(() => this.hearts.accessToken());
    if (this.hearts.user?.username) await this.hearts.logout();
  }

  async online(work, network = "up") {
    const before = this.network;
    this.network = network;
    await work().finally(() => (this.network = before));
  }

  async expectOnlyTheHoldersOwn() {
    const { name, played } = this.holder;
    expect(this.hearts.user?.username ?? null).toBeOneOf(this.isSignedIn ? [name] : [name, null]);
    if (!this.loaded) return;
    const { waiting, rejected } = await this.loaded.holdings();
    const shown = [...waiting, ...(await this.loaded.matches())].map(({ id }) => id);
    expect(played.map(({ id }) => id)).toEqual(expect.arrayContaining(shown));
    expect(rejected).toEqual([]);
  }
}

const ACTS = Object.entries({
  play: 5,
  passOn: 4,
  signIn: 2,
  sync: 2,
  reload: 2,
  startOnline: 2,
  endSignInElsewhere: 1,
}).flatMap(([act, weight]) => Array(weight).fill(act));

test.each(SEEDS)(
  "every match ends with who played it, once and in order: seed %i",
  async (seed) => {
    const [pick, people] = [
      seeded(seed),
      [await newPerson(), await newPerson(), await newPerson()],
    ];
    await useUpTodaysGuests(people[0]);
    const [family, story] = [new Family(people, pick), []];
    await family.sync();
    for (const _ of Array(STEPS)) {
      family.network = pick(["up", "up", "down", "losing answers"]);
      const act = pick(ACTS);
      story.push(`${people.indexOf(family.holder)}: ${act}, ${family.network}`);
      await family[act]().catch((error) => {
        const isRefused = codeOf(error) === "not_signed_in" && family.hearts.isLapsed;
        const isLimited = codeOf(error) === "daily_ticket_limit";
        if (codeOf(error) !== "no_network" && !isRefused && !isLimited) throw error;
      });
      await family.expectOnlyTheHoldersOwn().catch((error) => {
        throw new Error(story.join("\n"), { cause: error });
      });
    }

    family.network = "up";
    await family.signIn();
    beginNextDay();
    for (const person of people) {
      await family.passOn(person);
      await family.signIn();
      await family.offline.sync();
      await family.hearts.takeInGuests();
    }
    expect((await family.kept.store.read()).results).toEqual({});
    for (const { name, elsewhere, played, online } of people) {
      const rows = (await elsewhere.history({ limit: 100 })).results.reverse();
      expect(
        rows.map(({ won, total, hands }) => [won, total, hands]),
        story.join("\n"),
      ).toEqual(played.map(({ row }) => row));
      const points = (await elsewhere.leaderboard()).me?.points ?? 0;
      expect(points, name).toBe(10 * played.filter(({ row: [won] }) => won).length);
      const matches = await elsewhere.matches({ limit: 100 });
      expect(matches.map(({ id }) => id).sort()).toEqual([...new Set(online)].sort());
    }
  },
);
