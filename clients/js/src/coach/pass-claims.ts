import {
  type Cards,
  CLUBS,
  DECK,
  DIAMONDS,
  HEARTS,
  highest,
  inSuit,
  JACK_OF_DIAMONDS as JACK,
  QUEEN_OF_SPADES as QUEEN,
  rankOf,
  suitOf,
  without,
} from "../rules/cards.js";
import type { View } from "../rules/view.js";
import {
  CATCHERS,
  type Claim,
  COURT,
  LOW_SPADES,
  type Outlook,
  shared,
  TOP_SPADES,
} from "./outlook.js";

const from = (rank: number): Cards => DECK.filter((card) => rankOf(card) >= rank);
const [LOW, HIGH] = [without(DECK, from(5)), from(10)];
const HIGH_HEARTS = inSuit(from(7), HEARTS);
const ENOUGH_GUARDS = 3;
/** The cards above a ten that make a moon likely, and worth a thought. */
const [STRONG, PROMISING] = [6, 4];
const ACE_OF_HEARTS = highest(HIGH_HEARTS);

/** What may be said for one pass and not for another, weightiest first. A hint has no `yours`. */
export function* passClaims(
  { hand }: View,
  outlook: Outlook,
  best: Cards,
  yours: Cards,
): Generator<Claim> {
  const [isMark, kept] = [yours.length > 0, without(hand, best)];
  const more = (cards: Cards): number => (isMark ? shared(best, cards) - shared(yours, cards) : 0);
  const keeps = (cards: Cards): boolean => shared(yours, cards) > 0 && !shared(best, cards);
  const only = (test: (pass: Cards) => boolean): boolean => test(best) && !(isMark && test(yours));
  const strength = shared(kept, COURT);
  yield ["pass_for_moon", strength >= STRONG && keeps(COURT)];
  yield ["keep_jack", outlook.holdsJack && keeps([JACK])];
  yield ["pass_danger", only((pass) => shared(pass, TOP_SPADES) > 0)];
  yield ["pass_queen", more([QUEEN]) > 0];
  yield ["pass_more_danger", more(TOP_SPADES) > 0];
  yield ["keep_catcher", outlook.jackIsOut && keeps(CATCHERS)];
  yield ["keep_guards", outlook.needsGuards && keeps(LOW_SPADES)];
  yield ["keep_guarded", shared(kept, LOW_SPADES) >= ENOUGH_GUARDS && more(TOP_SPADES) < 0];
  yield ["guard_jack", keeps(outlook.jackGuards)];
  yield ["pass_void", only((pass) => makesVoid(hand, pass))];
  yield ["keep_guards", keeps(LOW_SPADES)];
  const hasPromise = strength >= PROMISING && kept.includes(ACE_OF_HEARTS);
  yield ["pass_for_moon", hasPromise && keeps(COURT)];
  yield ["pass_hearts", more(HIGH_HEARTS) > 0];
  yield ["pass_high", only((pass) => !without(pass, HIGH).length)];
  yield ["pass_exposed", more(hand.filter((c) => !shared(inSuit(hand, suitOf(c)), LOW))) > 0];
  yield ["pass_shorter", isMark && shortest(kept) < shortest(without(hand, yours))];
  yield ["pass_higher", isMark && ranks(best) > ranks(yours)];
  yield ["pass_for_moon", hasPromise && more(COURT) < 0];
}

const makesVoid = (hand: Cards, pass: Cards): boolean =>
  pass.some((card) => !inSuit(without(hand, pass), suitOf(card)).length);

/** A void in spades is no aim, since the queen or her betters may be passed into it. */
const shortest = (hand: Cards): number =>
  Math.min(...[CLUBS, DIAMONDS, HEARTS].map((suit) => inSuit(hand, suit).length));

const ranks = (cards: Cards): number => cards.reduce((sum, card) => sum + rankOf(card), 0);
