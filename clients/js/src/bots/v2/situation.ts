// A view as version 2 reads it, as app/bots/v2/situation.py and stakes.py make and explain it.
import { at } from "../../rules/cards.js";
import type { Rules } from "../../rules/rules.js";
import {
  ALL_POINTS,
  handScores,
  hasRunOut,
  JACK_POINTS,
  matchWinner,
  totalsAfter,
} from "../../rules/score.js";
import {
  NO_POINTS,
  PASS_STEPS,
  passDirection,
  placeOf,
  SEATS,
  type Seat,
} from "../../rules/seats.js";
import type { View } from "../../rules/view.js";
import { type Position, positionOf } from "../v1/expert/position.js";

const TOLD_TARGET = 100;
const FAR_FROM_END = 39;

export type BySeat = readonly number[];

/** Version 1's position, whose `totals` are those of a match to 100, and what is at stake. */
export interface Situation extends Position {
  readonly rules: Rules;
  readonly handNo: number;
  readonly trueTotals: BySeat;
  readonly jackTaker: Seat | null;
}

export function situationOf(view: View): Situation {
  const [position, { rules, penalties, jackTaker }] = [positionOf(view), view.board];
  const lowest = Math.min(...view.totals);
  const shift = TOLD_TARGET - rules.target;
  function told(total: number): number {
    const gap = Math.min(total - lowest, FAR_FROM_END);
    return rules.hands ? gap : Math.max(gap, total + shift);
  }
  return {
    ...position,
    passSteps: PASS_STEPS[passDirection(view.handNo, rules)],
    points: SEATS.map((step) => at(penalties, (view.seat + step) % 4)),
    totals: position.totals.map(told),
    rules,
    handNo: view.handNo,
    trueTotals: position.totals,
    jackTaker: jackTaker === null ? null : placeOf(jackTaker, view.seat),
  };
}

export const sum = (values: BySeat): number => values.reduce((a, b) => a + b);
export const given = (values: BySeat, seat: Seat | null, amount: number): BySeat =>
  values.map((value, each) => (each === seat ? value + amount : value));

export const isJackLive = (s: Situation): boolean =>
  s.rules.jack_of_diamonds && s.jackTaker === null;
export const isEnd = (s: Situation, totals: BySeat): boolean =>
  hasRunOut(totals, s.handNo, s.rules);
export const couldEnd = (s: Situation): boolean =>
  isEnd(s, [Math.max(...s.trueTotals) + ALL_POINTS]);
export const winnerWith = (s: Situation, totals: BySeat): Seat | null =>
  matchWinner(totals, s.handNo, s.rules);

/** The totals with `points` and the jack, if nobody shoots the moon. */
export const standing = (s: Situation, points = s.points, jackTaker = s.jackTaker): BySeat =>
  totalsAfter(given(s.trueTotals, jackTaker, JACK_POINTS), points);

export function afterMoon(s: Situation, shooter: Seat, jackTaker = s.jackTaker): BySeat {
  const all = given(NO_POINTS, shooter, ALL_POINTS);
  return totalsAfter(s.trueTotals, handScores(all, jackTaker, s.trueTotals, s.handNo, s.rules));
}
