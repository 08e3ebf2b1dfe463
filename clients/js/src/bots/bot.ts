import type { Card, Cards, Move } from "../rules/cards.js";
import type { View } from "../rules/view.js";
import type { Level } from "../types.js";

export type Bot = (view: View) => Move;

export interface Coach {
  choose(view: View): Move;
  /** The legal cards that it will consider. */
  guard(view: View): Cards;
  /** Every legal card's score, with 0 for the best. In a pass, it is for the first pick. */
  scoreCards(view: View): Map<Card, number>;
}

/** A coach that knows what moves cost, in hundredths of a point. */
export interface Pricer extends Coach {
  /** In a pass, it is the cost of making the card one of the three. */
  costs(view: View): Map<Card, number>;
  costOf(view: View, move: Move): number;
  /** Whether this hand could end the match, so that the win counts for more than points. */
  playsForMatch(view: View): boolean;
}

/** One released version of the bots. */
export interface Version<Expert = Coach> {
  readonly bots: Record<Level, Bot>;
  readonly coach: Expert;
}

/** Fetches a version's weights. `locate` throws in a bundle that is not a module. */
export type Read = (name: string, locate: () => URL) => Promise<ArrayBuffer>;
