import type { Coach } from "../bots/bot.js";
import { boardAfter } from "../rules/board.js";
import { type Card, type Cards, cardsOf, cardText, type Move } from "../rules/cards.js";
import { deal } from "../rules/deal.js";
import { type Match, matchAfter, startMatch } from "../rules/match.js";
import { handScores } from "../rules/score.js";
import { passDirection, type Seat } from "../rules/seats.js";
import { type View, viewOf } from "../rules/view.js";
import type { Hint, Mark, Review, ReviewedHand } from "../types.js";
import { reasonFor } from "./reasons.js";

const MARKS_A_HAND = 3;
const SMALLEST_MARGIN = 300;

export function hint(coach: Coach, view: View, seq: number): Hint {
  const move = coach.choose(view);
  return { seq, cards: cardsOf(move).map(cardText), reason: reasonFor(view, move) };
}

export function review(
  coach: Coach,
  seed: string,
  log: readonly [Seat, Move][],
  seat: Seat,
): Review {
  const hands: ReviewedHand[] = [];
  let match = startMatch(seed);
  let marks: Mark[] = [];
  for (const [mover, move] of log) {
    const mark = mover === seat && markFor(coach, viewOf(match, seat), move);
    if (mark) marks.push(mark);
    const before = match;
    [match] = matchAfter(match, mover, move);
    if (typeof move === "number" && match.scores.length > before.scores.length) {
      hands.push(reviewed(before, move, marks));
      marks = [];
    }
  }
  return { seed, seat, hands };
}

function markFor(coach: Coach, view: View, move: Move): Mark | null {
  if (view.legal.length === 1) return null;
  const [better, scores] = [coach.choose(view), coach.scoreCards(view)];
  const [played, advised] = [cardsOf(move), cardsOf(better)];
  const worth = (cards: Cards): number => cards.reduce((sum, c) => sum + (scores.get(c) ?? 0), 0);
  const margin = Math.floor((worth(advised) - worth(played)) / played.length);
  if (margin < SMALLEST_MARGIN) return null;
  return {
    trick: typeof move === "number" ? view.board.finished.length + 1 : 0,
    played: played.map(cardText),
    better: advised.map(cardText),
    reason: reasonFor(view, better),
    margin,
  };
}

function reviewed({ seed, hand, totals }: Match, lastCard: Card, marks: Mark[]): ReviewedHand {
  const { finished, penalties, jackTaker, rules } = boardAfter(hand.board, lastCard);
  const strongest = marks.sort((a, b) => b.margin - a.margin).slice(0, MARKS_A_HAND);
  return {
    hand_no: hand.number,
    pass_direction: passDirection(hand.number),
    dealt: deal(seed, hand.number).map((cards) => cards.map(cardText)),
    passed: hand.passed.map((cards) => cards.map(cardText)),
    tricks: finished.map(({ leader, cards }) => ({ leader, cards: cards.map(cardText) })),
    scores: handScores(penalties, jackTaker, totals, hand.number, rules),
    marks: strongest.sort((a, b) => a.trick - b.trick),
  };
}
