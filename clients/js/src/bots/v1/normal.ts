import {
  above,
  at,
  below,
  type Card,
  type Cards,
  HEARTS,
  highest,
  inSuit,
  lowest,
  type Move,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  rankOf,
  SPADES,
  SUITS,
  suitOf,
  without,
} from "../../rules/cards.js";
import { winningCard } from "../../rules/trick.js";
import { unseenIn, type View } from "../../rules/view.js";
import { best } from "./best.js";
import { PASS_SIZE } from "./rules.js";

const ENOUGH_GUARDS = 4;
/** By the number of seats still to play. */
const PLENTY_UNSEEN = [0, 5, 7];
const MOON_ALARM = 15;

const catchers = (cards: Cards): Cards => above(cards, QUEEN);
const guards = (cards: Cards): Cards => below(cards, QUEEN);
const suitsOf = (cards: Cards): Cards[] =>
  SUITS.map((suit) => inSuit(cards, suit)).filter((held) => held.length);

export function normal(view: View): Move {
  const { legal, board } = view;
  const [led] = board.trick.cards;
  if (view.phase === "passing") return pass(view.hand);
  if (legal.length === 1) return lowest(legal);
  if (led === undefined) return lead(view);
  return inSuit(legal, suitOf(led)).length ? follow(view) : discard(view);
}

function pass(hand: Cards): Cards {
  let kept = hand;
  for (let pick = 0; pick < PASS_SIZE; pick++) kept = without(kept, [worstToKeep(kept)]);
  return without(hand, kept);
}

function worstToKeep(hand: Cards): Card {
  const isGuarded = guards(hand).length >= ENOUGH_GUARDS;
  if (!isGuarded && hand.includes(QUEEN)) return QUEEN;
  if (!isGuarded && catchers(hand).length) return highest(hand);
  const danger = (suit: Cards): number =>
    2 * rankOf(highest(suit)) + rankOf(lowest(suit)) - 4 * suit.length;
  const suits = suitsOf(without(hand, inSuit(hand, SPADES)));
  return highest(suits.length ? best(suits, danger) : hand);
}

function lead(view: View): Card {
  const [legal, unseen] = [view.legal, unseenIn(view)];
  const spadesOut = inSuit(unseen, SPADES);
  if (legal.includes(QUEEN) && spadesOut.length && !guards(spadesOut).length) return QUEEN;
  const canFlush = unseen.includes(QUEEN) && !catchers(legal).length;
  if (canFlush && inSuit(legal, SPADES).length) return highest(legal);
  return best(suitsOf(legal).map(lowest), (card) => -leadRisk(view, unseen, card));
}

function leadRisk(view: View, unseen: Cards, card: Card): number {
  const [lower, higher] = [below(unseen, card).length, above(unseen, card).length];
  if (card === QUEEN || (card > QUEEN && unseen.includes(QUEEN))) return 1000;
  if (!higher) return 500 - 10 * lower;
  let risk = Math.floor((100 * lower) / (lower + higher));
  if (lower && isShownVoid(view, card, 3)) risk += 50;
  if (suitOf(card) === SPADES && highest(view.hand) >= QUEEN) {
    risk += view.board.played.includes(QUEEN) ? 0 : 60;
  }
  return risk + 20 * inSuit(view.hand, suitOf(card)).length + 30 * pointsOf(card);
}

function follow(view: View): Card {
  const { legal, board } = view;
  const ducks = below(legal, winningCard(board.trick));
  if (ducks.includes(QUEEN)) return QUEEN;
  const [unseen, toPlay] = [unseenIn(view), 3 - board.trick.cards.length];
  let choices = without(legal, [QUEEN]);
  if (toPlay && unseen.includes(QUEEN)) {
    const safer = without(choices, without(catchers(choices), ducks));
    if (safer.length) choices = safer;
  }
  const [high, low] = [highest(choices), lowest(choices)];
  if (pointsIn(board.trick.cards) && isMoonNear(view)) return high;
  if (!pointsIn(board.trick.cards) && isHarmless(view, unseen, high, toPlay)) return high;
  if (ducks.length) return highest(ducks);
  return toPlay * above(unseen, low).length > 2 * below(unseen, low).length ? low : high;
}

const isMoonNear = ({ board: { points }, seat }: View): boolean =>
  points.filter(Boolean).length === 1 && Math.max(...points) >= MOON_ALARM && !points[seat];

function isHarmless(view: View, unseen: Cards, card: Card, toPlay: number): boolean {
  if (!view.board.finished.length) return true;
  if (!toPlay) return hasExit(without(view.hand, [card]), unseen);
  const isPlentiful = inSuit(unseen, suitOf(card)).length >= at(PLENTY_UNSEEN, toPlay);
  return isPlentiful && !isShownVoid(view, card, toPlay);
}

const hasExit = (hand: Cards, unseen: Cards): boolean =>
  suitsOf(hand)
    .map(lowest)
    .some((card) => above(unseen, card).length > below(unseen, card).length);

const isShownVoid = (view: View, card: Card, toPlay: number): boolean =>
  [1, 2, 3]
    .slice(0, toPlay)
    .some((step) => view.board.voids[(view.seat + step) % 4]?.includes(suitOf(card)));

function discard(view: View): Card {
  const [legal, unseen] = [view.legal, unseenIn(view)];
  if (legal.includes(QUEEN)) return QUEEN;
  if (unseen.includes(QUEEN) && catchers(legal).length) return highest(legal);
  const danger = (suit: Cards): number => {
    const [high, low] = [highest(suit), lowest(suit)];
    if (guards([high]).length && !view.board.played.includes(QUEEN)) return -100;
    if (suitOf(high) === HEARTS && isMoonNear(view)) return -50;
    if (!inSuit(unseen, suitOf(high)).length) return -20;
    const beaten = below(unseen, high).length + 2 * below(unseen, low).length;
    return beaten - suit.length + (suitOf(high) === HEARTS ? 2 : 0);
  };
  return highest(best(suitsOf(legal), danger));
}
