import {
  above,
  below,
  type Cards,
  DECK,
  HEARTS,
  inSuit,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  rankOf,
  SUITS,
} from "../rules/cards.js";
import { SEATS, type Seat } from "../rules/seats.js";
import { unseenIn, type View } from "../rules/view.js";
import type { Reason } from "../types.js";

/** A reason, and whether to give it. */
export type Claim = readonly [Reason, boolean];

export const LOW_SPADES = below(DECK, QUEEN);
export const TOP_SPADES = [QUEEN, ...above(DECK, QUEEN)];
export const CATCHERS = above(DECK, JACK);
export const COURT = DECK.filter((card) => rankOf(card) > 10);

const MOON_UNDER_WAY = 4;
const [FEW_LOSERS, SOME_LOSERS] = [4, 7];
/** Other losers can go before any point is played, but a heart always gives one away. */
const A_LOSING_HEART = 3;

export const shared = (cards: Cards, others: Cards): number =>
  cards.filter((card) => others.includes(card)).length;

export type Outlook = ReturnType<typeof outlookOf>;

/** What a seat can tell of a hand from its own view, whichever move it then makes. */
export function outlookOf(view: View) {
  const { hand, board, seat } = view;
  const unseen = unseenIn(view);
  const takers = SEATS.filter((each) => board.penalties[each]);
  const holder: Seat | null = takers.length === 1 ? (takers[0] ?? null) : null;
  const fearsTricks = pointsIn([...hand, ...unseen, ...board.trick.cards]) > 0;
  let lost = 0;
  for (const suit of SUITS)
    lost +=
      losers(inSuit(hand, suit), inSuit(unseen, suit)) * (suit === HEARTS ? A_LOSING_HEART : 1);
  const isFarAlong = board.penalties.reduce((sum, each) => sum + each) > pointsOf(QUEEN);
  const holdsJack = board.rules.jack_of_diamonds && hand.includes(JACK);
  const jackIsBeatable = holdsJack && shared(unseen, CATCHERS) > 0;
  const isAlone = fearsTricks && takers.every((each) => each === seat);
  return {
    unseen,
    holder,
    mayShoot: isAlone && lost <= (isFarAlong ? SOME_LOSERS : FEW_LOSERS),
    hasPromise: isAlone && 3 * shared(hand, COURT) > hand.length,
    fearsMoon:
      fearsTricks &&
      holder !== null &&
      holder !== seat &&
      Math.max(...board.penalties) >= MOON_UNDER_WAY,
    isFarAlong,
    fearsTricks,
    queenIsOut: unseen.includes(QUEEN),
    needsGuards: !board.played.includes(QUEEN) && shared(hand, TOP_SPADES) > 0,
    jackIsOut: board.rules.jack_of_diamonds && unseen.includes(JACK),
    holdsJack,
    jackIsBeatable,
    jackGuards: jackIsBeatable ? below(DECK, JACK) : [],
  };
}

/** The tricks lost by leading a suit from the top, if each round draws two of its cards. */
function losers(own: Cards, out: Cards): number {
  let [theirs, lost] = [out, 0];
  for (const card of [...own].reverse()) {
    const isBeaten = theirs.some((other) => other > card);
    theirs = isBeaten ? theirs.slice(1, -1) : theirs.slice(2);
    lost += Number(isBeaten);
  }
  return lost;
}
