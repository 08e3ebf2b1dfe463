// The network's inputs, bit for bit as app/bots/v1/expert/features.py makes and explains them.
import {
  at,
  type Card,
  type Cards,
  HEARTS,
  pointsIn,
  QUEEN_OF_SPADES as QUEEN,
  SPADES,
  SUIT_SIZE,
  type Suit,
  suitOf,
} from "../../../rules/cards.js";
import { ALL_POINTS } from "../rules.js";
import { beats, LED, NO_CARD, type Position, SIGNS_A_SUIT } from "./position.js";

const QUEEN_RANK = QUEEN % SUIT_SIZE;
const SUIT_SIGNS = (1 << SIGNS_A_SUIT) - 1;
const POINT_STEPS = [1, 2, 4, 7, 10, 13, 17, 21];
const GAP_STEPS = [-39, -25, -12, -5, -1, 0, 1, 2, 6, 13, 26, 40];
const TOTAL_STEPS = [40, 60, 74, 82, 87, 92, 96, 100];
const RIVAL_STEPS = [-20, -7, 0, 1, 8, 21];

const bit = (isSet: boolean, place: number): number => (isSet ? 1 << place : 0);
const tally = (count: number, width: number): number => (1 << Math.min(count, width)) - 1;
const bitLength = (bits: number): number => 32 - Math.clz32(bits);
const underLowest = (bits: number): number => (bits & -bits) - 1;
const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b);
const stepsReached = (value: number, steps: number[]): number =>
  (1 << steps.filter((step) => value >= step).length) - 1;

function count(bits: number): number {
  let ones = 0;
  for (let rest = bits; rest; rest &= rest - 1) ones++;
  return ones;
}

function holding(cards: Cards, suit: Suit): number {
  let bits = 0;
  for (const card of cards) {
    const rank = card - suit * SUIT_SIZE;
    if (rank >= 0 && rank < SUIT_SIZE) bits |= 1 << rank;
  }
  return bits;
}

function closeRanks(own: number, live: number): number {
  let closed = 0;
  for (let rest = own; rest; rest &= rest - 1) closed |= 1 << count(live & underLowest(rest));
  return closed;
}

const cardsAbove = (cards: Cards, card: Card): number =>
  holding(cards, suitOf(card)) >> ((card % SUIT_SIZE) + 1);

const voidSeats = ({ voids }: Position, suit: Suit): number =>
  sum([1, 2, 3].map((seat) => bit(at(voids, seat).includes(suit), seat - 1)));

export function firstMinor({ hand }: Position): number {
  const weight = (held: number): number => (count(held) << SUIT_SIZE) | held;
  return Number(weight(holding(hand, 1)) < weight(holding(hand, 0)));
}

export function positionWords(position: Position): number[] {
  const minor = firstMinor(position);
  return [
    ...[minor, 1 - minor, HEARTS, SPADES].flatMap((suit) => suitWords(position, suit)),
    spadeWord(position),
    trickWord(position) | (minor << 15),
    ...tableWords(position),
  ];
}

function suitWords(position: Position, suit: Suit): number[] {
  const [own, unseen] = [holding(position.hand, suit), holding(position.unseen, suit)];
  const passed = holding(position.passed, suit) & unseen;
  const received = holding(position.received, suit);
  const [length, out] = [count(own), count(unseen)];
  const closed = closeRanks(own, own | unseen);
  const signs = (seat: number): number =>
    (at(position.signs, seat) >> (suit * SIGNS_A_SUIT)) & SUIT_SIGNS;
  const order =
    (closed & 255) | (((closed << 5) >> (length + out)) << 8) | (voidSeats(position, suit) << 13);
  const lengths = tally(length, 6) | (tally(out, 10) << 6);
  const hints =
    signs(1) | (signs(2) << 5) | (signs(3) << 10) | bit(suitOf(position.best) === suit, 15);
  let danger =
    tally(count(passed), 2) |
    bit(passed > (unseen ^ passed), 2) |
    bit(passed > own, 3) |
    (tally(count(received), 2) << 4) |
    bit((received & 63) !== 0, 6);
  if (own) {
    const rest = own & (own - 1);
    danger |= tally(count(unseen & underLowest(own)), 4) << 7;
    danger |= tally(count(unseen >> bitLength(own)), 3) << 11;
    if (rest) danger |= tally(count(unseen & underLowest(rest)) >> 1, 2) << 14;
  }
  return [order, lengths, hints, danger];
}

function spadeWord({ hand, unseen, passed, received }: Position): number {
  const top = (cards: Cards): number => holding(cards, SPADES) >> QUEEN_RANK;
  const guards = holding(hand, SPADES) & ((1 << QUEEN_RANK) - 1);
  return (
    top(hand) |
    (top(unseen) << 3) |
    ((top(passed) & top(unseen)) << 6) |
    ((top(received) & 1) << 9) |
    bit(top(received) > 1, 10) |
    (tally(count(guards), 5) << 11)
  );
}

function trickWord({ isPassing, passed, trick, hand, unseen, best, winner }: Position): number {
  if (isPassing) return 1 << (passed.length + 11);
  let word = (1 << trick.length) | bit(pointsIn(hand) + pointsIn(unseen) < ALL_POINTS, 14);
  if (best !== NO_CARD) {
    word |= (8 << winner) | bit(trick.includes(QUEEN), 7);
    word |= tally(count(holding(trick, HEARTS)), 2) << 8;
    word |= bit(cardsAbove(unseen, best) === 0, 10);
  }
  return word;
}

function tableWords({ points, totals, hand, passSteps }: Position): number[] {
  const clock = tally(hand.length - 1, 12) | (1 << (passSteps + 12));
  const shooters = sum(points.map((taken, seat) => bit(taken === sum(points), seat)));
  const reached = (seat: number): number => stepsReached(at(points, seat), POINT_STEPS);
  const [near, far] = [reached(0) | (reached(1) << 8), reached(2) | (reached(3) << 8)];
  if (sum(totals) === 0) return [clock, near, far, shooters, 0, 0, 0, 0];
  const standing = (seat: number): number => at(totals, seat) + at(points, seat);
  const [own, left, across, right] = [standing(0), standing(1), standing(2), standing(3)];
  return [
    clock,
    near,
    far,
    shooters | (stepsReached(Math.min(left, across, right) - own, GAP_STEPS) << 4),
    stepsReached(own, TOTAL_STEPS) |
      (stepsReached(Math.max(left, across, right), TOTAL_STEPS) << 8),
    rivalWord(left, own, Math.min(across, right)),
    rivalWord(across, own, Math.min(left, right)),
    rivalWord(right, own, Math.min(left, across)),
  ];
}

const rivalWord = (total: number, own: number, bestOther: number): number =>
  stepsReached(total, TOTAL_STEPS) |
  (stepsReached(total - own, RIVAL_STEPS) << 8) |
  bit(total <= bestOther, 14) |
  bit(total <= bestOther + 10, 15);

export function cardWords(position: Position, card: Card, minor: number): number[] {
  const [suit, rank] = [suitOf(card), card % SUIT_SIZE];
  const [own, unseen] = [holding(position.hand, suit), holding(position.unseen, suit)];
  const [passed, lower] = [holding(position.passed, suit) & unseen, (1 << rank) - 1];
  const [higherOwn, higherUnseen] = [own >> (rank + 1), unseen >> (rank + 1)];
  const kind =
    (1 << (suit < HEARTS ? suit ^ minor : suit)) |
    bit(card === QUEEN, 4) |
    bit(card > QUEEN && (((own | unseen) >> QUEEN_RANK) & 1) === 1, 5) |
    (tally(Math.floor(rank / 3), 4) << 6) |
    bit(position.received.includes(card), 10) |
    bit((passed & lower) !== 0, 11) |
    bit(passed >> rank !== 0, 12) |
    (voidSeats(position, suit) << 13);
  const hasTwin = higherOwn !== 0 && (higherUnseen & underLowest(higherOwn)) === 0;
  const standing =
    tally(count(unseen & lower), 8) | (tally(count(higherUnseen), 7) << 8) | bit(hasTwin, 15);
  let company =
    tally(count(own & lower), 4) |
    (tally(count(higherOwn), 4) << 4) |
    (tally(count(unseen) >> 1, 5) << 8);
  const rest = own ^ (1 << rank);
  if (rest) company |= tally(count(unseen & underLowest(rest)), 3) << 13;
  return [kind, standing, company, position.isPassing ? 0 : playWord(position, card)];
}

function playWord(position: Position, card: Card): number {
  const { best, hand, unseen, trick } = position;
  const suit = suitOf(card);
  if (!beats(card, best)) {
    if (suit !== suitOf(best)) return 1;
    const topDuck = Math.max(card, ...hand.filter((other) => other < best));
    return 2 | bit(!unseen.some((other) => other > card && other < topDuck), 2);
  }
  const toPlay = 3 - trick.length;
  const voidToPlay = count(voidSeats(position, suit) & ((1 << toPlay) - 1));
  const points = pointsIn([...trick, card]);
  const signs = position.signs.reduce((all, each) => all | each);
  return (
    8 |
    (tally(toPlay, 3) << 4) |
    (tally(voidToPlay, 2) << 7) |
    bit(voidToPlay === toPlay || cardsAbove(unseen, card) === 0, 9) |
    (tally(points, 3) << 10) |
    bit(points >= 13, 13) |
    bit(toPlay > 0 && unseen.includes(QUEEN), 14) |
    (((signs >> (suit * SIGNS_A_SUIT)) & LED) << 15)
  );
}
