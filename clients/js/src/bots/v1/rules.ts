// The rules that version 1 was made for: its own copy, so that it never follows other rules.
import { at } from "../../rules/cards.js";
import type { Seat } from "../../rules/seats.js";

export const ALL_POINTS = 26;
export const LOSING_TOTAL = 100;
export const PASS_SIZE = 3;
const PASS_CYCLE = [1, 3, 2, 0];

/** How many seats on a pass goes, or 0 in a hand with none. */
export const passSteps = (handNo: number): number =>
  at(PASS_CYCLE, (handNo - 1) % PASS_CYCLE.length);

export function winsMatch(seat: Seat, totals: readonly number[]): boolean {
  const isLowestAlone = totals.filter((total) => total <= at(totals, seat)).length === 1;
  return isLowestAlone && Math.max(...totals) >= LOSING_TOTAL;
}
