import {
  above,
  at,
  below,
  type Card,
  HEARTS,
  highest,
  inSuit,
  JACK_OF_DIAMONDS as JACK,
  lowest,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  rankOf,
  suitOf,
  without,
} from "../rules/cards.js";
import { hasJack, JACK_POINTS, totalsAfter, trickPoints } from "../rules/score.js";
import { SEATS, withSeat } from "../rules/seats.js";
import { type Trick, trickWinner, winningCard } from "../rules/trick.js";
import { unseenIn, type View } from "../rules/view.js";
import { CATCHERS, LOW_SPADES, type Outlook, TOP_SPADES } from "./outlook.js";

export type Play = ReturnType<typeof playOf>;

/** What playing one card would do, as far as the view can tell. */
export function playOf(view: View, outlook: Outlook, card: Card) {
  const [{ board }, { unseen }, suit] = [view, outlook, suitOf(card)];
  const own = inSuit(view.hand, suit);
  const trick = { leader: board.trick.leader, cards: [...board.trick.cards, card] };
  const [lower, higher] = [below(unseen, card).length, above(unseen, card).length];
  const [out, wins] = [lower + higher, winningCard(trick) === card];
  const isSettled =
    trick.cards.length === SEATS.length || !above(unseen, winningCard(trick)).length;
  const verdict = isSettled ? verdictOf(view, trick) : 0;
  return {
    rank: rankOf(card),
    suit,
    length: own.length,
    lower,
    higher,
    out,
    /** The share of its suit's cards out that it beats, or 0 with none out. */
    height: lower / (out || 1),
    /** The same as a lead, which is sure to win in a suit that nobody else holds. */
    danger: higher ? lower / out : 1,
    /** The height of the lowest card held in its suit. */
    floor: below(unseen, lowest(own)).length / (out || 1),
    wins,
    ducks: !wins && suit === suitOf(at(trick.cards, 0)),
    isSure: wins && isSettled,
    isExit: higher > 0 && !lower,
    isFollowed: out > 0 && board.voids.every((of, s) => s === view.seat || !of.includes(suit)),
    isPoint: pointsOf(card) > 0,
    isQueen: card === QUEEN,
    isHeart: suit === HEARTS,
    isTopHeart: suit === HEARTS && card === highest(own),
    isGuard: LOW_SPADES.includes(card) && !board.played.includes(QUEEN),
    isTopSpade: TOP_SPADES.includes(card) && outlook.queenIsOut,
    isDiamond: suit === suitOf(JACK),
    isJack: card === JACK && outlook.holdsJack,
    isCatcher: CATCHERS.includes(card),
    isJackGuard: outlook.jackGuards.includes(card),
    takesJack: hasJack(trick.cards, board.rules) && wins && isSettled,
    endsWon: verdict > 0,
    endsLost: verdict < 0,
  };
}

/** Nothing is true of it. It stands for the player's card in a hint. */
export const blank = (play: Play): Play =>
  Object.fromEntries(Object.keys(play).map((fact) => [fact, 0])) as unknown as Play;

/** 1 or -1 if the trick surely ends the match, with the seat surely first or surely not. */
function verdictOf(view: View, trick: Trick): number {
  const [{ rules, points, penalties }, taker] = [view.board, trickWinner(trick)];
  const before = totalsAfter(view.totals, points);
  const endsMoons = pointsIn(trick.cards) && penalties.some((taken, s) => taken && s !== taker);
  if (rules.hands || Math.max(...before) >= rules.target || !endsMoons) return 0;
  const totals = withSeat(before, taker, at(before, taker) + trickPoints(trick.cards, rules));
  const left = without([...view.hand, ...unseenIn(view)], trick.cards);
  const relief = hasJack(left, rules) ? -JACK_POINTS : 0;
  if (at(totals, taker) - relief < rules.target) return 0;
  const lead = Math.min(...totals.filter((_, s) => s !== view.seat)) - at(totals, view.seat);
  return Math.abs(lead) > relief + pointsIn(left) ? Math.sign(lead) : 0;
}
