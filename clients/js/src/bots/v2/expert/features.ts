// The network's inputs, bit for bit as app/bots/v2/expert/features.py makes and explains them.
import {
  above,
  at,
  below,
  type Card,
  type Cards,
  DIAMONDS,
  HEARTS,
  inSuit,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  SUIT_SIZE,
  suitOf,
} from "../../../rules/cards.js";
import { SEATS } from "../../../rules/seats.js";
import * as first from "../../v1/expert/features.js";
import { beats, NO_CARD } from "../../v1/expert/position.js";
import {
  afterMoon,
  type BySeat,
  couldEnd,
  given,
  isEnd,
  isJackLive,
  type Situation,
  standing,
  sum,
  winnerWith,
} from "../situation.js";

/** The facts as bits, the first lowest. */
const word = (...facts: unknown[]): number => sum(facts.map((fact, bit) => (fact ? 1 << bit : 0)));
const atLeast = (count: number, ...steps: number[]): boolean[] => steps.map((n) => count >= n);
const jackAndCatchers = (cards: Cards): boolean[] => SEATS.map((up) => cards.includes(JACK + up));
const isTopJack = (s: Situation): boolean => s.hand.includes(JACK) && !above(s.unseen, JACK).length;
const passedAway = (s: Situation): Cards => s.passed.filter((card) => s.unseen.includes(card));
const topDiamond = (cards: Cards): number => Math.max(NO_CARD, ...inSuit(cards, DIAMONDS));

export const positionWords = (s: Situation): number[] => [
  ...first.positionWords(s),
  jackWord(s),
  isJackLive(s) ? diamondWord(s) : 0,
  rulesWord(s),
  couldEnd(s) ? fateWord(s) : 0,
];

function jackWord(s: Situation): number {
  if (!isJackLive(s)) return s.jackTaker === null ? 0 : 1 << s.jackTaker;
  const whence = [s.trick, passedAway(s), s.received].map((cards) => cards.includes(JACK));
  return word(...jackAndCatchers(s.hand), ...jackAndCatchers(s.unseen), ...whence, true) << 4;
}

const diamondWord = (s: Situation): number =>
  word(
    ...atLeast(below(s.hand, JACK).length, 1, 2, 3, 4, 5),
    ...atLeast(below(s.unseen, JACK).length, 1, 3, 5, 7),
    ...s.voids.slice(1).map((suits) => suits.includes(DIAMONDS)),
    suitOf(s.best) === DIAMONDS,
    isTopJack(s),
    topDiamond(s.hand) > topDiamond(s.unseen),
    above(passedAway(s), JACK).length,
  );

function rulesWord(s: Situation): number {
  const [{ rules }, live] = [s, [...s.hand, ...s.unseen]];
  const isHeartNeeded = !rules.queen_breaks_hearts && inSuit(live, HEARTS).length === SUIT_SIZE;
  const handsLeft = rules.hands ? rules.hands - s.handNo + 1 : Number.POSITIVE_INFINITY;
  const ending = [true, rules.moon === "subtract", rules.moon === "either", isEnd(s, standing(s))];
  return word(
    isHeartNeeded,
    isHeartNeeded && !live.includes(QUEEN),
    rules.points_on_first_trick && live.length + s.trick.length === 52,
    rules.hands,
    ...[1, 2, 3, 5].map((most) => handsLeft <= most),
    ...(couldEnd(s) ? [...ending, ...fate(s, standing(s))] : []),
  );
}

function fate(s: Situation, totals: BySeat): unknown[] {
  const winner = winnerWith(s, totals);
  return [winner === 0, winner];
}

function fateWord(s: Situation): number {
  const isQueenLeft = [...s.hand, ...s.unseen, ...s.trick].includes(QUEEN);
  return word(
    ...SEATS.flatMap((seat) => [
      ...(s.points[seat] === sum(s.points) ? fate(s, afterMoon(s, seat)) : [0, 0]),
      ...(isQueenLeft ? fate(s, given(standing(s), seat, pointsOf(QUEEN))) : [0, 0]),
    ]),
  );
}

/** `isChosen` is for the pricing head alone. */
export function cardWords(s: Situation, card: Card, isChosen: boolean): number[] {
  const taker = !s.isPassing && pointsIn([...s.trick, card]) ? takerWord(s, card) : 0;
  const last = (isJackLive(s) ? catchWord(s, card) : 0) | (taker << 10) | (word(isChosen) << 15);
  return [...first.cardWords(s, card, first.firstMinor(s)), last];
}

function catchWord(s: Situation, card: Card): number {
  const isDiamond = suitOf(card) === DIAMONDS;
  const isCatcher = isDiamond && card > JACK;
  const kind = [card === JACK, isCatcher, isDiamond && card < JACK];
  if (s.isPassing || !beats(card, s.best)) return word(...kind);
  const isLast = s.trick.length === 3;
  const isSure = isLast || !above(s.unseen, card).length;
  const isInTrick = [...s.trick, card].includes(JACK);
  return word(
    ...kind,
    isInTrick,
    isInTrick && isSure,
    isCatcher && !isLast && s.unseen.includes(JACK),
    isDiamond && s.best === NO_CARD,
    isTopJack(s),
    isTopJack(s) && isSure,
    isSure,
  );
}

function takerWord(s: Situation, card: Card): number {
  const [taker, totals] = [beats(card, s.best) ? 0 : s.winner, standing(s)];
  const [theirs, rivals] = [at(totals, taker), totals.slice(1)];
  const isAimed = taker && pointsOf(card) && sum(s.totals);
  const points = given(s.points, taker, pointsIn([...s.trick, card]));
  return word(
    isAimed && theirs === Math.min(...rivals),
    isAimed && theirs === Math.max(...rivals),
    isAimed && theirs <= at(totals, 0),
    ...(couldEnd(s) ? fate(s, standing(s, points)) : []),
  );
}
