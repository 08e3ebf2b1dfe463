import { expect, test } from "vitest";
import { loadBots } from "../src/bots/versions";
import { hint, moveCosts, review } from "../src/coach/advice";
import { couldMatter } from "../src/coach/endings";
import { reasonFor } from "../src/coach/explain";
import { readLog } from "../src/offline/solo";
import type { Move } from "../src/rules/cards";
import { matchAfter, startMatch } from "../src/rules/match";
import { type View, viewOf } from "../src/rules/view";
import { breathe, readWeights } from "./bots";
import { printedBy } from "./python";

const MATCHES = 8;

function rivals({ legal, phase }: View, move: Move): Move[] {
  const moves =
    phase === "passing" ? legal.slice(2).map((_, at) => legal.slice(at, at + 3)) : legal;
  return moves.filter((other) => `${other}` !== `${move}`);
}

test("under mixed rules, the device's hints, reasons and reviews are the server's", async () => {
  const { coach } = await loadBots(readWeights);
  const matches = await printedBy("tests.coach.staging", `${MATCHES}`);
  expect(matches).toHaveLength(MATCHES);
  for (const expected of matches) {
    const [log, { seed, seat, rules }] = [readLog(expected.log), expected.review];
    const [hints, reasons, endings] = [[], [], []];
    let match = startMatch(seed, rules);
    for (const [mover, move] of log) {
      const view = viewOf(match, mover);
      if (mover === seat) hints.push(hint(coach, view, match.seq));
      if (mover === seat && view.legal.length > 1 && view.handNo === 1)
        endings.push(couldMatter(view, view.legal[0], view.legal.at(-1)));
      for (const other of rivals(view, move))
        reasons.push(`${reasonFor(view, move, other)} ${reasonFor(view, other, move)}`);
      [match] = matchAfter(match, mover, move);
    }
    expect(reasons).toEqual(expected.reasons);
    expect(endings).toEqual(expected.endings);
    expect(hints).toEqual(expected.hints);
    // The review begins while the pricing is under way, as it may on a device.
    const costs = [];
    const pricing = moveCosts(coach, seed, log, seat, rules, costs);
    const first = Array.from({ length: 9 }, () => pricing.next().value);
    expect(review(coach, seed, log, seat, rules, costs)).toEqual(expected.review);
    const hundredths = [...first, ...pricing].reduce((a, b) => a + b);
    expect(hundredths / 100).toBe(expected.review.points_lost);
    await breathe();
  }
});
