import {
  at,
  type Card,
  type Cards,
  HEARTS,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES,
  type Suit,
  suitOf,
  TWO_OF_CLUBS,
} from "./cards.js";
import { type Rules, STANDARD_RULES } from "./rules.js";
import { hasJack, trickPoints } from "./score.js";
import { NO_POINTS, type Seat, withSeat } from "./seats.js";
import { type Trick, trickWinner } from "./trick.js";

export type Rule =
  | "match_over"
  | "bad_pass"
  | "not_your_turn"
  | "card_not_held"
  | "must_lead_two_of_clubs"
  | "must_follow_suit"
  | "no_points_on_first_trick"
  | "hearts_not_broken";

/** All that the four seats have seen of a hand. */
export interface Board {
  readonly rules: Rules;
  /** The trick in progress. It has no cards while its leader is to play. */
  readonly trick: Trick;
  readonly finished: readonly Trick[];
  readonly played: readonly Card[];
  /** What each seat has taken, the Jack included. */
  readonly points: readonly number[];
  /** Only the hearts and the queen. */
  readonly penalties: readonly number[];
  /** Always null where the Jack does not score. */
  readonly jackTaker: Seat | null;
  /** For each seat, the suits that it has failed to follow. */
  readonly voids: readonly (readonly Suit[])[];
}

/** A seat that holds any such card must play one, or break this rule. */
type Demand = readonly [Rule, (card: Card) => boolean];

export const boardLedBy = (leader: Seat, rules = STANDARD_RULES): Board => ({
  rules,
  trick: { leader, cards: [] },
  finished: [],
  played: [],
  points: NO_POINTS,
  penalties: NO_POINTS,
  jackTaker: null,
  voids: [[], [], [], []],
});

export const turnOf = ({ trick }: Pick<Board, "trick">): Seat =>
  (trick.leader + trick.cards.length) % 4;
export const heartsBroken = ({ played, rules }: Board): boolean =>
  played.some(
    (card) => suitOf(card) === HEARTS || (card === QUEEN_OF_SPADES && rules.queen_breaks_hearts),
  );
export const tricksOf = ({ finished, trick }: Board): readonly Trick[] =>
  trick.cards.length ? [...finished, trick] : finished;

/** What the rules ask of the next card. Only the first that a seat can meet binds it. */
function demands(board: Board): Demand[] {
  const isFirstTrick = board.finished.length === 0;
  const [led] = board.trick.cards;
  if (led !== undefined) {
    const follow: Demand = ["must_follow_suit", (card) => suitOf(card) === suitOf(led)];
    const noPoints: Demand = ["no_points_on_first_trick", (card) => !pointsOf(card)];
    return isFirstTrick && !board.rules.points_on_first_trick ? [follow, noPoints] : [follow];
  }
  if (isFirstTrick) return [["must_lead_two_of_clubs", (card) => card === TWO_OF_CLUBS]];
  return heartsBroken(board) ? [] : [["hearts_not_broken", (card) => suitOf(card) !== HEARTS]];
}

const binding = (board: Board, held: Cards): Demand | undefined =>
  demands(board).find(([, isDemanded]) => held.some(isDemanded));

export function legalCards(board: Board, held: Cards): Cards {
  const demand = binding(board, held);
  return demand ? held.filter(demand[1]) : held;
}

/** The rule that playing `card` out of `held` would break, if any. */
export function brokenRule(board: Board, held: Cards, card: Card): Rule | null {
  if (!held.includes(card)) return "card_not_held";
  const demand = binding(board, held);
  return demand && !demand[1](card) ? demand[0] : null;
}

/** The board once the seat on turn has played `card`, which the caller has checked. */
export function boardAfter(board: Board, card: Card): Board {
  const { rules } = board;
  let { finished, points, penalties, jackTaker, voids } = board;
  let trick: Trick = { leader: board.trick.leader, cards: [...board.trick.cards, card] };
  const led = suitOf(at(trick.cards, 0));
  if (suitOf(card) !== led) {
    voids = withSeat(voids, turnOf(board), [...at(voids, turnOf(board)), led]);
  }
  if (trick.cards.length === 4) {
    const winner = trickWinner(trick);
    points = withSeat(points, winner, at(points, winner) + trickPoints(trick.cards, rules));
    penalties = withSeat(penalties, winner, at(penalties, winner) + pointsIn(trick.cards));
    if (hasJack(trick.cards, rules)) jackTaker = winner;
    finished = [...finished, trick];
    trick = { leader: winner, cards: [] };
  }
  const played = [...board.played, card];
  return { rules, trick, finished, played, points, penalties, jackTaker, voids };
}
