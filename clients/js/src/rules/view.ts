import { type Board, heartsBroken, legalCards, tricksOf, turnOf } from "./board.js";
import { at, type Cards, cardText, DECK, without } from "./cards.js";
import { receivedBy } from "./hand.js";
import type { Match } from "./match.js";
import { isStandard, type Rules } from "./rules.js";
import { type PassDirection, passDirection, type Seat } from "./seats.js";

export type Phase = "passing" | "playing" | "over";

/** All that one seat may know. The screens, hints and bots get a view and nothing else. */
export interface View {
  readonly seat: Seat;
  readonly handNo: number;
  readonly phase: Phase;
  readonly hand: Cards;
  readonly passed: Cards;
  readonly received: Cards;
  readonly board: Board;
  readonly totals: readonly number[];
  readonly legal: Cards;
}

export interface ViewJson {
  seat: Seat;
  hand_no: number;
  phase: Phase;
  pass_direction: PassDirection;
  hand: string[];
  passed: string[];
  received: string[];
  tricks: { leader: Seat; cards: string[] }[];
  totals: readonly number[];
  turn: Seat | null;
  legal: string[];
  points: readonly number[];
  hearts_broken: boolean;
  scores: readonly (readonly number[])[];
  winner: Seat | null;
  /** Only where they are not the standard. */
  rules?: Rules;
}

export function viewOf({ hand, totals, winner }: Match, seat: Seat): View {
  const { board, number: handNo } = hand;
  const [held, passed] = [at(hand.held, seat), at(hand.passed, seat)];
  const phase = hand.isPassing ? "passing" : winner === null ? "playing" : "over";
  let legal: Cards = [];
  if (phase === "passing" && !passed.length) legal = held;
  if (phase === "playing" && turnOf(board) === seat) legal = legalCards(board, held);
  const received = receivedBy(hand, seat);
  return { seat, handNo, phase, hand: held, passed, received, board, totals, legal };
}

/** The cards that the other three still hold, those passed to them included. */
export const unseenIn = (view: View): Cards => without(DECK, [...view.hand, ...view.board.played]);

export function viewJson(match: Match, seat: Seat): ViewJson {
  const { board, ...view } = viewOf(match, seat);
  return {
    seat,
    hand_no: view.handNo,
    phase: view.phase,
    pass_direction: passDirection(view.handNo, board.rules),
    hand: view.hand.map(cardText),
    passed: view.passed.map(cardText),
    received: view.received.map(cardText),
    tricks: tricksOf(board).map(({ leader, cards }) => ({ leader, cards: cards.map(cardText) })),
    totals: view.totals,
    turn: view.phase === "playing" ? turnOf(board) : null,
    legal: view.legal.map(cardText),
    points: board.points,
    hearts_broken: heartsBroken(board),
    scores: match.scores,
    winner: match.winner,
    ...(isStandard(board.rules) ? {} : { rules: board.rules }),
  };
}
