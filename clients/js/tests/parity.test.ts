import { expect, test } from "vitest";
import { BOTS_VERSION, loadBots } from "../src/bots/versions";
import { review } from "../src/coach/advice";
import { LEVELS } from "../src/levels";
import { moveJson } from "../src/offline/solo";
import { type Move, parseCard, parseCards } from "../src/rules/cards";
import { viewJson } from "../src/rules/view";
import { botMatch, breathe, readWeights } from "./bots";
import { staged } from "./python";

const MATCHES_A_LEVEL = 40;

const bots = await loadBots(readWeights);

test.each(LEVELS)("%s makes every choice that the server's bot makes", async (level) => {
  const matches = await staged("whole_matches", level, `${MATCHES_A_LEVEL}`);
  expect(matches).toHaveLength(MATCHES_A_LEVEL);
  for (const expected of matches) {
    const { match, moves } = botMatch(expected.seed, bots.bot(level, BOTS_VERSION));
    const log = moves.map(([seat, move]) => `${seat}:${moveJson(move)}`).join(" ");
    expect({ seed: match.seed, log, view: viewJson(match, 0) }).toEqual(expected);
    await breathe();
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
