import type { Card, Cards, Move } from "../hearts/cards";
import type { View } from "../hearts/view";

export const LEVELS = ["easy", "normal", "expert"] as const;
export type Level = (typeof LEVELS)[number];
export type Bot = (view: View) => Move;

export const WIN_POINTS: Record<Level, number> = { easy: 10, normal: 30, expert: 100 };

export interface Coach {
  choose(view: View): Move;
  /** The legal cards that it will consider. */
  guard(view: View): Cards;
  /** Every legal card's score, with 0 for the best. In a pass, it is for the first pick. */
  scoreCards(view: View): Map<Card, number>;
}

/** One released version of the bots. */
export interface Version {
  readonly bots: Record<Level, Bot>;
  readonly coach: Coach;
}

/** Fetches a version's weights. */
export type Read = (url: string) => Promise<ArrayBuffer>;
