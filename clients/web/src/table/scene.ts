import type { View } from "hearts-client";
import {
  at,
  boardAfter,
  boardLedBy,
  type Card,
  type Cards,
  type ParsedView,
  parseCard,
  parseCards,
  readRules,
  type Seat,
  sorted,
  without,
} from "hearts-client/rules";
// A view as the screen shows it, which may be some cards behind the server's.

export interface Scene extends ParsedView {
  readonly passDirection: View["pass_direction"];
  readonly scores: readonly (readonly number[])[];
  readonly winner: Seat | null;
}

export function sceneOf(json: View): Scene {
  const played = json.tricks.flatMap(({ cards }) => cards.map(parseCard));
  const bare = boardLedBy(json.tricks[0]?.leader ?? json.turn ?? 0, readRules(json.rules));
  return {
    seat: json.seat,
    handNo: json.hand_no,
    phase: json.phase,
    passDirection: json.pass_direction,
    hand: parseCards(json.hand),
    passed: parseCards(json.passed),
    received: parseCards(json.received),
    board: played.reduce(boardAfter, bare),
    totals: json.totals,
    legal: parseCards(json.legal),
    scores: json.scores,
    winner: json.winner,
  };
}

export const afterCard = (scene: Scene, card: Card): Scene => ({
  ...scene,
  hand: without(scene.hand, [card]),
  board: boardAfter(scene.board, card),
  legal: [],
});

export const afterOwnPass = (scene: Scene, cards: Cards): Scene => ({
  ...scene,
  hand: without(scene.hand, cards),
  passed: cards,
  legal: [],
});

/** The same hand, before its first card was led. */
export function atFirstLead(scene: Scene): Scene {
  const tricks = [...scene.board.finished, scene.board.trick];
  const own = tricks.flatMap(({ leader, cards }) =>
    cards.filter((_, place) => (leader + place) % 4 === scene.seat),
  );
  const board = boardLedBy(at(tricks, 0).leader, scene.board.rules);
  return { ...scene, hand: sorted([...scene.hand, ...own]), board, legal: [] };
}

/** The thirteen cards that the hand began with, or for a pass was dealt. */
export const placesOf = (scene: Scene): Cards =>
  scene.phase === "passing" ? sorted([...scene.hand, ...scene.passed]) : atFirstLead(scene).hand;

/** The cards that `later` has played beyond `earlier`, or null if it does not follow from it. */
export function cardsSince(earlier: Scene, later: Scene): Cards | null {
  const [shown, played] = [earlier.board.played, later.board.played];
  const follows = earlier.handNo === later.handNo && shown.every((c, place) => c === played[place]);
  return follows ? played.slice(shown.length) : null;
}

/** The player's total over the hands that everyone plays, without those that a tie adds. */
export const dailyScore = ({ scores, seat, board }: Scene): number =>
  scores.slice(0, board.rules.hands ?? undefined).reduce((sum, hand) => sum + (hand[seat] ?? 0), 0);
