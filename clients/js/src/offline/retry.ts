// One hand of a review, played again from one of its marks.
import { BOTS_VERSION } from "../bots/versions.js";
import type { Level, Mark, Review, ReviewedHand, User } from "../index.js";
import { at, parseCard, parseCards } from "../rules/cards.js";
import { handDealt } from "../rules/hand.js";
import { type Match, matchAfter } from "../rules/match.js";
import { type Rules, readRules } from "../rules/rules.js";
import { totalsAfter } from "../rules/score.js";
import { NO_POINTS, type Seat } from "../rules/seats.js";
import type { Game } from "./device-table.js";
import type { OwnedList } from "./owned-list.js";
import type { Owned } from "./records.js";
import { randomHex } from "./saved-match.js";
import { type MoveJson, ownMoves, soloFrom } from "./solo.js";

/** It holds all that it needs of the review, which may be the server's. */
export interface SavedRetry extends Owned {
  difficulty: Level;
  bots: number;
  rules: Rules;
  seat: Seat;
  /** Those of the hands before. */
  scores: Match["scores"];
  hand: ReviewedHand;
  mark: Mark;
  moves: MoveJson[];
}

export function newRetry(
  review: Review,
  handNo: number,
  mark: Mark,
  difficulty: Level,
  owner: User,
): SavedRetry {
  const hand = review?.hands?.find(({ hand_no }) => hand_no === handNo);
  if (!hand) throw new RangeError(`the review has no hand ${handNo}`);
  const retry = {
    id: randomHex(8),
    owner,
    difficulty,
    bots: BOTS_VERSION,
    rules: readRules(review.rules),
    seat: review.seat,
    scores: review.hands.slice(0, handNo - 1).map(({ scores }) => scores),
    hand: { ...hand, marks: [] },
    mark,
    moves: [],
  };
  positionAt(retry);
  return retry;
}

/** The match as it stood when the marked move was to be made. The others have passed as they did. */
function positionAt({ rules, seat, scores, hand, mark }: SavedRetry): Match {
  let match: Match = {
    seed: "",
    hand: handDealt(hand.hand_no, hand.dealt.map(parseCards), rules),
    seq: 0,
    scores,
    totals: scores.reduce(totalsAfter, NO_POINTS),
    winner: null,
  };
  if (match.hand.isPassing) {
    for (const [passer, cards] of hand.passed.entries())
      if (passer !== seat) [match] = matchAfter(match, passer, parseCards(cards));
    if (mark?.trick === 0) return match;
    [match] = matchAfter(match, seat, parseCards(at(hand.passed, seat)));
  }
  for (const [finished, { leader, cards }] of hand.tricks.entries()) {
    for (const [place, card] of cards.entries()) {
      const player = (leader + place) % 4;
      if (player === seat && finished + 1 === mark?.trick) return match;
      [match] = matchAfter(match, player, parseCard(card));
    }
  }
  throw new RangeError(`hand ${hand.hand_no} has no move at trick ${mark?.trick}`);
}

export function retryGame(saved: SavedRetry, retries: OwnedList<SavedRetry>): Game {
  const { id, difficulty, seat, hand, mark, moves } = saved;
  return {
    id,
    difficulty,
    kind: "practice",
    retry: { handNo: hand.hand_no, mark, before: hand.scores },
    start: soloFrom(positionAt(saved), seat, hand.hand_no),
    moves,
    async save(solo, mayReplace) {
      const stored = retries.find(id);
      if (!stored || !mayReplace(stored.moves)) return false;
      retries.put({ ...stored, moves: ownMoves(solo) });
      return true;
    },
    drop: async () => retries.remove(id),
  };
}
