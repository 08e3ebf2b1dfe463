import {
  above,
  below,
  type Card,
  type Cards,
  HEARTS,
  highest,
  inSuit,
  type Move,
  pointsIn,
  QUEEN_OF_SPADES as QUEEN,
  rankOf,
  suitOf,
  without,
} from "../rules/cards.js";
import type { Seat } from "../rules/seats.js";
import { winningCard } from "../rules/trick.js";
import { unseenIn, type View } from "../rules/view.js";
import type { Reason } from "../types.js";

const HIGH_RANK = 10;

/** Why a move makes sense, in words that are true of the position whatever the network thought. */
export function reasonFor(view: View, move: Move): Reason {
  const [led] = view.board.trick.cards;
  if (typeof move !== "number") return passing(view.hand, move);
  if (view.legal.length === 1) return "only_card";
  if (led === undefined) return leading(view, move);
  return suitOf(move) === suitOf(led) ? following(view, move) : discarding(view, move);
}

function passing(hand: Cards, passed: Cards): Reason {
  if (highest(passed) >= QUEEN) return "pass_danger";
  if (passed.some((card) => !inSuit(without(hand, passed), suitOf(card)).length))
    return "pass_void";
  return passed.every((card) => rankOf(card) >= HIGH_RANK) ? "pass_high" : "pass_plan";
}

function leading(view: View, card: Card): Reason {
  const [higher, lower] = [above(unseenIn(view), card), below(unseenIn(view), card)];
  if (!higher.length) return pointHolder(view) === view.seat ? "shoot_moon" : "best_odds";
  if (higher.includes(QUEEN)) return "flush_queen";
  if (higher.length > lower.length) return "lead_low";
  return inSuit(view.hand, suitOf(card)).length === 1 ? "lead_to_void" : "best_odds";
}

function following(view: View, card: Card): Reason {
  const [trick, holder] = [view.board.trick, pointHolder(view)];
  if (card < winningCard(trick)) return card === QUEEN ? "drop_queen" : "duck";
  const [isLast, points] = [trick.cards.length === 3, pointsIn([...trick.cards, card])];
  if (points && holder !== null && (isLast || !above(unseenIn(view), card).length)) {
    return holder === view.seat ? "shoot_moon" : "stop_moon";
  }
  if (isLast && !points) return "take_safe";
  if (!below(view.legal, winningCard(trick)).length) return "cannot_duck";
  return points ? "best_odds" : "shed_early";
}

function discarding(view: View, card: Card): Reason {
  const unseen = unseenIn(view);
  if (card === QUEEN) return "drop_queen";
  if (card > QUEEN && unseen.includes(QUEEN)) return "discard_danger";
  if (suitOf(card) === HEARTS) return "discard_heart";
  if (inSuit(view.hand, suitOf(card)).length === 1) return "discard_void";
  return below(unseen, card).length > above(unseen, card).length ? "discard_high" : "best_odds";
}

/** The seat that has taken every point so far, if any were taken. */
const pointHolder = ({ board }: View): Seat | null =>
  board.points.filter(Boolean).length === 1 ? board.points.findIndex(Boolean) : null;
