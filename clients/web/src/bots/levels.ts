import type { Move } from "../hearts/cards";
import type { View } from "../hearts/view";

export const LEVELS = ["easy", "normal", "expert"] as const;
export type Level = (typeof LEVELS)[number];
export type Bot = (view: View) => Move;

export const WIN_POINTS: Record<Level, number> = { easy: 10, normal: 30, expert: 100 };

/** The first of the items that rate highest. */
export const best = <T>(items: readonly T[], rate: (item: T) => number): T =>
  items.reduce((top, item) => (rate(item) > rate(top) ? item : top));
