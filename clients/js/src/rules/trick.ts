import { above, at, type Card } from "./cards.js";
import type { Seat } from "./seats.js";

export interface Trick {
  readonly leader: Seat;
  /** In the order of play. */
  readonly cards: readonly Card[];
}

export const winningCard = ({ cards }: Trick): Card =>
  Math.max(at(cards, 0), ...above(cards, at(cards, 0)));

export const trickWinner = (trick: Trick): Seat =>
  (trick.leader + trick.cards.indexOf(winningCard(trick))) % 4;
