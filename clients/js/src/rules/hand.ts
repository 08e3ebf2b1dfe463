import { type Board, boardAfter, boardLedBy, brokenRule, type Rule, turnOf } from "./board.js";
import { at, type Card, type Cards, sorted, TWO_OF_CLUBS, without } from "./cards.js";
import { type Rules, STANDARD_RULES } from "./rules.js";
import { giver, passDirection, type Seat, withSeat } from "./seats.js";

export const HAND_SIZE = 13;
export const PASS_SIZE = 3;

const EXPLANATIONS: Record<Rule, string> = {
  match_over: "The match is over.",
  bad_pass: "A pass is three different cards, once a hand.",
  not_your_turn: "It is not your turn to play.",
  card_not_held: "A move must use cards that you hold.",
  must_lead_two_of_clubs: "The two of clubs leads the first trick.",
  must_follow_suit: "You must follow the suit that was led.",
  no_points_on_first_trick: "Hearts and the queen of spades stay out of the first trick.",
  hearts_not_broken: "A heart cannot be led until hearts are broken.",
};

export class IllegalMoveError extends Error {
  constructor(readonly rule: Rule) {
    super(EXPLANATIONS[rule]);
  }
}

/** One hand, from the deal to the last trick. It holds hidden cards: seats get a `View`. */
export interface Hand {
  readonly number: number;
  readonly held: readonly Cards[];
  readonly passed: readonly Cards[];
  readonly isPassing: boolean;
  readonly board: Board;
}

const openingBoard = (held: readonly Cards[], rules: Rules): Board =>
  boardLedBy(
    held.findIndex((cards) => cards.includes(TWO_OF_CLUBS)),
    rules,
  );

export function handDealt(number: number, held: readonly Cards[], rules = STANDARD_RULES): Hand {
  const isPassing = passDirection(number, rules) !== "none";
  const board = isPassing ? boardLedBy(0, rules) : openingBoard(held, rules);
  return { number, held, passed: [[], [], [], []], isPassing, board };
}

export const receivedBy = (hand: Hand, seat: Seat): Cards =>
  hand.isPassing ? [] : at(hand.passed, giver(passDirection(hand.number, hand.board.rules), seat));

export function afterPass(hand: Hand, seat: Seat, cards: Cards): Hand {
  const own = at(hand.held, seat);
  const isThreeCards = cards.length === PASS_SIZE && new Set(cards).size === PASS_SIZE;
  if (!hand.isPassing || at(hand.passed, seat).length || !isThreeCards) {
    throw new IllegalMoveError("bad_pass");
  }
  if (without(cards, own).length) throw new IllegalMoveError("card_not_held");
  const kept = withSeat(hand.held, seat, without(own, cards));
  const passed = withSeat(hand.passed, seat, cards);
  const next = { ...hand, held: kept, passed, isPassing: passed.some((each) => !each.length) };
  if (next.isPassing) return next;
  const held = kept.map((each, holder) => sorted([...each, ...receivedBy(next, holder)]));
  return { ...next, held, board: openingBoard(held, hand.board.rules) };
}

export function afterPlay(hand: Hand, seat: Seat, card: Card): Hand {
  if (hand.isPassing || seat !== turnOf(hand.board)) throw new IllegalMoveError("not_your_turn");
  const own = at(hand.held, seat);
  const rule = brokenRule(hand.board, own, card);
  if (rule) throw new IllegalMoveError(rule);
  const held = withSeat(hand.held, seat, without(own, [card]));
  return { ...hand, held, board: boardAfter(hand.board, card) };
}
