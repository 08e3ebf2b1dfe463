import { at, DECK, type Rules, type Seat, trickPoints } from "hearts-client/rules";

export interface Moon {
  shooter: Seat;
  /** To the other three, and not taken off the shooter. */
  isAdded: boolean;
}

const sum = (scores: readonly number[]): number => scores.reduce((all, score) => all + score);

/** Only a moon makes a hand's scores add up to other than the deck's points. Its shooter has least. */
export function moonIn(scores: readonly number[] | undefined, rules: Rules): Moon | null {
  if (!scores) return null;
  const surplus = sum(scores) - trickPoints(DECK, rules);
  return surplus ? { shooter: scores.indexOf(Math.min(...scores)), isAdded: surplus > 0 } : null;
}

/** How much better the seat did, against the mean of all four as the coach counts, so that a moon tells. */
export function gainOf(seat: Seat, before: readonly number[], after: readonly number[]): number {
  const standing = (scores: readonly number[]): number => at(scores, seat) - sum(scores) / 4;
  return standing(before) - standing(after);
}
