import type { Pricer } from "../bots/bot.js";
import { at, type Cards, cardsOf, cardText } from "../rules/cards.js";
import { STANDARD_RULES } from "../rules/rules.js";
import { passDirection, type Seat } from "../rules/seats.js";
import type { View } from "../rules/view.js";
import type { Hint, Mark, Review, ReviewedHand } from "../types.js";
import { couldMatter } from "./endings.js";
import { reasonFor } from "./explain.js";
import { type Decision, type Log, type PlayedHand, playedHands } from "./transcript.js";

/** The Expert's costs are whole hundredths, so that sums are the same in any language. */
const POINT = 100;

interface Priced extends Decision {
  readonly cost: number;
}

export function hint(coach: Pricer, view: View, seq: number): Hint {
  const move = coach.choose(view);
  return {
    seq,
    cards: cardsOf(move).map(cardText),
    reason: reasonFor(view, move),
    costs: Object.fromEntries(
      [...coach.costs(view)].map(([card, cost]) => [cardText(card), cost / POINT]),
    ),
    for_match: coach.playsForMatch(view),
  };
}

/** `costs` has those of this match's moves that are priced so far, and gets the rest. */
export function review(
  coach: Pricer,
  seed: string,
  log: Log,
  seat: Seat,
  rules = STANDARD_RULES,
  costs: number[] = [],
): Review {
  const all: Priced[] = [];
  const nextCost = costsInOrder(coach, costs);
  const hands = Array.from(playedHands(seed, rules, log, seat), (played) => {
    const decisions = played.decisions.map((each) => ({ ...each, cost: nextCost(each) }));
    all.push(...decisions);
    return reviewed(coach, played, decisions);
  });
  return { seed, seat, rules, points_lost: pointsFor(all), hands };
}

/** The same costs in hundredths, one move at a time, for a caller that must pause between them. */
export function* moveCosts(
  coach: Pricer,
  seed: string,
  log: Log,
  seat: Seat,
  rules = STANDARD_RULES,
  costs: number[] = [],
): Generator<number> {
  const nextCost = costsInOrder(coach, costs);
  for (const { decisions } of playedHands(seed, rules, log, seat))
    for (const decision of decisions) yield nextCost(decision);
}

function costsInOrder(coach: Pricer, costs: number[]): (decision: Decision) => number {
  let place = 0;
  return ({ view, move }) => {
    costs[place] ??= coach.costOf(view, move);
    return at(costs, place++);
  };
}

const pointsFor = (decisions: Priced[]): number =>
  decisions.reduce((sum, { cost }) => sum + cost, 0) / POINT;

function reviewed(coach: Pricer, played: PlayedHand, decisions: Priced[]): ReviewedHand {
  const { dealt, hand, after } = played;
  const dear = decisions.filter(({ cost }) => cost >= POINT).sort((a, b) => b.cost - a.cost);
  const { finished, rules } = hand.board;
  return {
    hand_no: hand.number,
    pass_direction: passDirection(hand.number, rules),
    dealt: dealt.map((cards) => cards.map(cardText)),
    passed: hand.passed.map((cards) => cards.map(cardText)),
    tricks: finished.map(({ leader, cards }) => ({ leader, cards: cards.map(cardText) })),
    scores: after.scores[hand.number - 1] ?? [],
    totals: after.totals,
    points_lost: pointsFor(decisions),
    marks: dear.flatMap((each) => markFor(coach, each)),
  };
}

function markFor(coach: Pricer, { view, move, cost }: Priced): Mark | [] {
  const better = coach.choose(view);
  if (!couldMatter(view, move, better)) return [];
  const scores = coach.scoreCards(view);
  const [played, advised] = [cardsOf(move), cardsOf(better)];
  const worth = (cards: Cards): number => cards.reduce((sum, c) => sum + (scores.get(c) ?? 0), 0);
  return {
    trick: typeof move === "number" ? view.board.finished.length + 1 : 0,
    played: played.map(cardText),
    better: advised.map(cardText),
    reason: reasonFor(view, better, move),
    margin: Math.max(Math.floor((worth(advised) - worth(played)) / played.length), 0),
    cost: cost / POINT,
    for_match: coach.playsForMatch(view),
  };
}
