import { readdirSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { expect, test } from "vitest";
import { sensibleCards } from "../src/bots/expert/guards";
import { LEVELS, type Level } from "../src/bots/levels";
import { BOTS_VERSION, loadBots } from "../src/bots/versions";
import { review } from "../src/coach/advice";
import { type Move, parseCard, parseCards } from "../src/hearts/cards";
import { awaited, matchAfter, startMatch } from "../src/hearts/match";
import { viewJson, viewOf } from "../src/hearts/view";
import { moveJson } from "../src/offline/solo";
import { ROOT, staged } from "./python";

const MATCHES_A_LEVEL = 200;
const RECORDINGS = resolve(ROOT, "tests/bots/recorded");

const bots = await loadBots(
  async (url) =>
    new Uint8Array(readFileSync(resolve(ROOT, "app/bots/expert", basename(url)))).buffer,
);

function playOut(seed: string, level: Level, version: number) {
  const [bot, log] = [bots.bot(level, version), [] as string[]];
  let match = startMatch(seed);
  for (let seat = awaited(match).at(-1); seat !== undefined; seat = awaited(match).at(-1)) {
    const move = bot(viewOf(match, seat));
    [match] = matchAfter(match, seat, move);
    log.push(`${seat}:${moveJson(move)}`);
  }
  return { seed, log: log.join(" "), view: viewJson(match, 0) };
}

const breathe = () => new Promise((resolve) => setTimeout(resolve));

test.each(LEVELS)("%s makes every choice that the server's bot makes", async (level) => {
  const matches = await staged("whole_matches", level, `${MATCHES_A_LEVEL}`);
  expect(matches).toHaveLength(MATCHES_A_LEVEL);
  for (const expected of matches) {
    expect(playOut(expected.seed, level, BOTS_VERSION)).toEqual(expected);
    await breathe();
  }
});

test("the guards keep the server's cards in positions that play seldom reaches", async () => {
  for (const [view, kept] of await staged("guarded_endings", "10000"))
    expect(sensibleCards(view)).toEqual(kept);
});

test("every version of the bots still plays its recorded matches", () => {
  expect(readdirSync(RECORDINGS)).toHaveLength(BOTS_VERSION);
  for (let version = 1; version <= BOTS_VERSION; version++) {
    const recorded = JSON.parse(readFileSync(resolve(RECORDINGS, `${version}.json`), "utf8"));
    for (const level of LEVELS) {
      for (const { seed, log } of recorded[level])
        expect(playOut(seed, level, version).log).toBe(log);
    }
  }
});

test("a review on the device is the server's review", async () => {
  for (const { seed, log, review: expected } of await staged("reviews", "12")) {
    const moves = log.split(" ").map((word: string): [number, Move] => {
      const cards = word.slice(2).split(",");
      return [Number(word[0]), cards.length > 1 ? parseCards(cards) : parseCard(cards[0])];
    });
    expect(review(bots.coach, seed, moves, 0)).toEqual(expected);
  }
});
