// Plain rules that strike out a card, as app/bots/v1/expert/guards.py makes and explains them.
import {
  above,
  at,
  type Cards,
  inSuit,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  suitOf,
  without,
} from "../../../rules/cards.js";
import type { Seat } from "../../../rules/seats.js";
import { trickWinner, winningCard } from "../../../rules/trick.js";
import { unseenIn, type View } from "../../../rules/view.js";
import { ALL_POINTS, LOSING_TOTAL, winsMatch } from "../rules.js";

const LAST_TRICKS = 4;
const MOON_UNDER_WAY = 6;
const FEW_POINT_CARDS = 3;

export function sensibleCards(view: View): Cards {
  const { legal, board } = view;
  if (view.phase === "passing" || legal.length === 1) return legal;
  const takers = board.points.filter(Boolean).length;
  if (takers < 2 && mayDropQueen(view)) return following(view);
  const rule = takers < 2 ? moonStoppers : board.trick.cards.length ? following : leading;
  const sensible = rule(view);
  return sensible.length ? sensible : legal;
}

function mayDropQueen({ legal, seat, board: { trick, points } }: View): boolean {
  if (!trick.cards.length || !legal.includes(QUEEN)) return false;
  const winners = above(legal, winningCard(trick));
  if (winners.includes(QUEEN)) return false;
  if (points[seat]) return pointsIn(trick.cards) > 0 && !winners.length;
  return at(points, trickWinner(trick)) < MOON_UNDER_WAY;
}

function following(view: View): Cards {
  const [legal, trick] = [view.legal, view.board.trick];
  const losers = without(legal, above(legal, winningCard(trick)));
  if (losers.includes(QUEEN))
    return queenCouldLoseMatch(view, trickWinner(trick)) ? legal : [QUEEN];
  if (trick.cards.includes(QUEEN))
    return queenCouldLoseMatch(view, trickWinner(trick)) ? legal : losers;
  const isUnbeatable = trick.cards.length === 3 || !above(unseenIn(view), QUEEN).length;
  return isUnbeatable ? without(legal, [QUEEN]) : legal;
}

function queenCouldLoseMatch(view: View, taker: Seat): boolean {
  const totals = view.totals.map(
    (total, seat) => total + at(view.board.points, seat) + (seat === taker ? pointsOf(QUEEN) : 0),
  );
  return at(totals, taker) >= LOSING_TOTAL && at(totals, view.seat) > Math.min(...totals);
}

function leading(view: View): Cards {
  const [legal, unseen] = [view.legal, unseenIn(view)];
  if (!pointsIn(unseen)) return legal;
  const shared = legal.filter((card) => inSuit(unseen, suitOf(card)).length);
  const canLoseLead = without(shared, [QUEEN]).some((card) => above(unseen, card).length);
  return canLoseLead ? shared : legal;
}

function moonStoppers(view: View): Cards {
  const { trick, points } = view.board;
  if (trick.cards.length < 3 || view.hand.length > LAST_TRICKS) return [];
  const shooter = trickWinner(trick);
  const hasAll = points.every((taken, seat) => seat === shooter || !taken);
  if (!hasAll || moonWinsMatch(view, shooter)) return [];
  const isCheap = pointsIn(trick.cards) > 0 && ![...view.hand, ...trick.cards].includes(QUEEN);
  const isNearlyShot = [...unseenIn(view), ...view.hand].filter(pointsOf).length <= FEW_POINT_CARDS;
  return isCheap || isNearlyShot ? above(view.legal, winningCard(trick)) : [];
}

function moonWinsMatch(view: View, shooter: Seat): boolean {
  const totals = view.totals.map((total, seat) => total + (seat === shooter ? 0 : ALL_POINTS));
  return winsMatch(view.seat, totals);
}
