import { DECK, type Rules, type Seat, trickPoints } from "hearts-client/rules";

export interface Moon {
  shooter: Seat;
  /** To the other three, and not taken off the shooter. */
  isAdded: boolean;
}

/** Only a moon makes a hand's scores add up to other than the deck's points. Its shooter has least. */
export function moonIn(scores: readonly number[] | undefined, rules: Rules): Moon | null {
  if (!scores) return null;
  const surplus = scores.reduce((sum, score) => sum + score) - trickPoints(DECK, rules);
  return surplus ? { shooter: scores.indexOf(Math.min(...scores)), isAdded: surplus > 0 } : null;
}
