import {
  at,
  type Card,
  type Cards,
  QUEEN_OF_SPADES,
  rankOf,
  suitOf,
  without,
} from "../../../rules/cards.js";
import { SEATS } from "../../../rules/seats.js";
import { unseenIn, type View } from "../../../rules/view.js";
import { passSteps } from "../rules.js";

export const NO_CARD = -1;
export const SIGNS_A_SUIT = 5;
export const [LED, DISCARDED, OVERTOOK, UNDER_TEN, UNDER_SIX] = [1, 2, 4, 8, 16] as const;

/** A view with the seats counted from the bot's own. */
export interface Position {
  readonly hand: Cards;
  readonly unseen: Cards;
  /** While passing, the cards picked so far. */
  readonly passed: Cards;
  readonly received: Cards;
  readonly passSteps: number;
  readonly isPassing: boolean;
  readonly trick: Cards;
  readonly best: Card;
  readonly winner: number;
  readonly points: readonly number[];
  readonly voids: readonly (readonly number[])[];
  readonly signs: readonly number[];
  readonly totals: readonly number[];
}

export const beats = (card: Card, best: Card): boolean =>
  best === NO_CARD || (card > best && suitOf(card) === suitOf(best));

function signOf(card: Card, best: Card): number {
  let sign = (rankOf(card) < 10 ? UNDER_TEN : 0) | (rankOf(card) < 6 ? UNDER_SIX : 0);
  if (best === NO_CARD) sign |= LED;
  else if (suitOf(card) !== suitOf(best)) sign |= DISCARDED;
  else if (card > best) sign |= OVERTOOK;
  return sign << (suitOf(card) * SIGNS_A_SUIT);
}

/** `legal`, keeping only the lowest of each run of cards that win and lose the same tricks. */
export function distinctCards(position: Position, legal: Cards): Cards {
  if (position.isPassing) return legal;
  const queen = position.hand.filter((card) => card === QUEEN_OF_SPADES);
  const dividers = [...position.unseen, ...queen, position.best];
  return legal.filter((card, place) => {
    const previous = legal[place - 1] ?? NO_CARD;
    return suitOf(previous) !== suitOf(card) || dividers.some((d) => d >= previous && d <= card);
  });
}

export function positionOf(view: View): Position {
  const { board, seat: own } = view;
  const fromSeat = <T>(values: readonly T[]): T[] =>
    SEATS.map((step) => at(values, (own + step) % 4));
  const signs = [0, 0, 0, 0];
  let [best, winner] = [NO_CARD, 0];
  for (const { leader, cards } of [...board.finished, board.trick]) {
    [best, winner] = [NO_CARD, 0];
    for (const [place, card] of cards.entries()) {
      const seat = (leader + place + 4 - own) % 4;
      signs[seat] = at(signs, seat) | signOf(card, best);
      if (beats(card, best)) [best, winner] = [card, seat];
    }
  }
  return {
    hand: view.hand,
    unseen: unseenIn(view),
    passed: view.passed,
    received: view.received,
    passSteps: passSteps(view.handNo),
    isPassing: view.phase === "passing",
    trick: board.trick.cards,
    best,
    winner,
    points: fromSeat(board.points),
    voids: fromSeat(board.voids),
    signs,
    totals: fromSeat(view.totals),
  };
}

export const afterPick = (position: Position, card: Card): Position => ({
  ...position,
  hand: without(position.hand, [card]),
  unseen: [...position.unseen, card],
  passed: [...position.passed, card],
});
