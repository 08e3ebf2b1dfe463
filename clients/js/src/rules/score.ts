import type { Seat } from "./seats.js";

export const ALL_POINTS = 26;
export const LOSING_TOTAL = 100;

export const moonShooter = (points: readonly number[]): Seat | null =>
  points.includes(ALL_POINTS) ? points.indexOf(ALL_POINTS) : null;

export const handScores = (points: readonly number[]): readonly number[] =>
  moonShooter(points) === null ? points : points.map((taken) => ALL_POINTS - taken);

export function matchWinner(totals: readonly number[]): Seat | null {
  const least = Math.min(...totals);
  const isAlone = totals.indexOf(least) === totals.lastIndexOf(least);
  return Math.max(...totals) >= LOSING_TOTAL && isAlone ? totals.indexOf(least) : null;
}
