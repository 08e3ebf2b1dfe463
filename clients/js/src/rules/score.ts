import { at, type Cards, JACK_OF_DIAMONDS, pointsIn } from "./cards.js";
import { type Rules, STANDARD_RULES } from "./rules.js";
import type { Seat } from "./seats.js";

export const ALL_POINTS = 26;
export const JACK_POINTS = -10;
/** Under the standard rules. */
export const LOSING_TOTAL = 100;

export const hasJack = (cards: Cards, rules: Rules): boolean =>
  rules.jack_of_diamonds && cards.includes(JACK_OF_DIAMONDS);

/** What taking these cards scores, the Jack included. */
export const trickPoints = (cards: Cards, rules: Rules): number =>
  pointsIn(cards) + (hasJack(cards, rules) ? JACK_POINTS : 0);

export const moonShooter = (penalties: readonly number[]): Seat | null =>
  penalties.includes(ALL_POINTS) ? penalties.indexOf(ALL_POINTS) : null;

export const totalsAfter = (totals: readonly number[], scores: readonly number[]): number[] =>
  totals.map((total, seat) => total + at(scores, seat));

/** What a finished hand scores. `totals` are those before it. */
export function handScores(
  penalties: readonly number[],
  jackTaker: Seat | null,
  totals: readonly number[],
  handNo: number,
  rules: Rules,
): readonly number[] {
  const withJack = (scores: readonly number[]): number[] =>
    scores.map((score, seat) => score + (seat === jackTaker ? JACK_POINTS : 0));
  const shooter = moonShooter(penalties);
  if (shooter === null) return withJack(penalties);
  const added = withJack(penalties.map((taken) => ALL_POINTS - taken));
  const wouldLose = (matchWinner(totalsAfter(totals, added), handNo, rules) ?? shooter) !== shooter;
  const subtracts = rules.moon === "subtract" || (rules.moon === "either" && wouldLose);
  return subtracts ? withJack(penalties.map((taken) => 0 - taken)) : added;
}

/** Whether the match has run its length. It still goes on while the lowest total is shared. */
export const hasRunOut = (totals: readonly number[], handsPlayed: number, rules: Rules): boolean =>
  rules.hands === null ? Math.max(...totals) >= rules.target : handsPlayed >= rules.hands;

export function matchWinner(
  totals: readonly number[],
  handsPlayed: number,
  rules = STANDARD_RULES,
): Seat | null {
  const least = Math.min(...totals);
  const isAlone = totals.indexOf(least) === totals.lastIndexOf(least);
  return isAlone && hasRunOut(totals, handsPlayed, rules) ? totals.indexOf(least) : null;
}
