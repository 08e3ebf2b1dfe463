import { turnOf } from "./board.js";
import { at, cardText, DECK, type Move } from "./cards.js";
import { deal } from "./deal.js";
import type { GameEvent } from "./events.js";
import { afterPass, afterPlay, type Hand, handDealt, IllegalMoveError } from "./hand.js";
import { STANDARD_RULES } from "./rules.js";
import { handScores, matchWinner, moonShooter, totalsAfter, trickPoints } from "./score.js";
import { NO_POINTS, SEATS, type Seat } from "./seats.js";

/** A match is a value: a move gives the next value and its events. */
export interface Match {
  readonly seed: string;
  readonly hand: Hand;
  readonly seq: number;
  readonly scores: readonly (readonly number[])[];
  readonly totals: readonly number[];
  readonly winner: Seat | null;
}

export const startMatch = (seed: string, rules = STANDARD_RULES): Match => ({
  seed,
  hand: handDealt(1, deal(seed, 1), rules),
  seq: 0,
  scores: [],
  totals: NO_POINTS,
  winner: null,
});

/** The seats that have a decision to make, in seat order. */
export function awaited({ hand, winner }: Match): Seat[] {
  if (hand.isPassing) return SEATS.filter((seat) => !at(hand.passed, seat).length);
  return winner === null ? [turnOf(hand.board)] : [];
}

export function matchAfter(match: Match, seat: Seat, move: Move): [Match, GameEvent[]] {
  if (match.winner !== null) throw new IllegalMoveError("match_over");
  const seq = match.seq + 1;
  if (typeof move !== "number") {
    return [{ ...match, seq, hand: afterPass(match.hand, seat, move) }, [{ type: "passed", seat }]];
  }
  const next = { ...match, seq, hand: afterPlay(match.hand, seat, move) };
  const events: GameEvent[] = [{ type: "played", seat, card: cardText(move) }];
  const { trick, played, rules } = next.hand.board;
  if (!trick.cards.length) {
    events.push({
      type: "trick_won",
      seat: trick.leader,
      points: trickPoints(played.slice(-4), rules),
    });
  }
  return played.length === DECK.length ? afterLastTrick(next, events) : [next, events];
}

function afterLastTrick(match: Match, events: GameEvent[]): [Match, GameEvent[]] {
  const { number, board } = match.hand;
  const { penalties, jackTaker, rules } = board;
  const scores = handScores(penalties, jackTaker, match.totals, number, rules);
  const totals = totalsAfter(match.totals, scores);
  const winner = matchWinner(totals, number, rules);
  events.push({ type: "hand_scored", hand_no: number, scores, moon: moonShooter(penalties) });
  if (winner !== null) events.push({ type: "match_over", winner });
  const hand =
    winner === null ? handDealt(number + 1, deal(match.seed, number + 1), rules) : match.hand;
  return [{ ...match, hand, scores: [...match.scores, scores], totals, winner }, events];
}
