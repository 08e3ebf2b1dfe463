// One person against three bots, as a value.
import type { Bot } from "../bots/bot.js";
import { cardText, type Move, parseCard, parseCards } from "../rules/cards.js";
import type { GameEvent } from "../rules/events.js";
import { afterPlay, IllegalMoveError } from "../rules/hand.js";
import { awaited, type Match, matchAfter } from "../rules/match.js";
import { type Seat, SOUTH } from "../rules/seats.js";
import { viewOf } from "../rules/view.js";

export type MoveJson = string | string[];
export type Log = readonly [Seat, Move][];

export interface Solo {
  readonly match: Match;
  readonly seat: Seat;
  /** Play stops once this hand is scored, if the match has not ended before. */
  readonly lastHand: number;
  readonly log: Log;
  /** Those of the person's last move and the bots' replies. There are none after an undo. */
  readonly events: GameEvent[];
  /** Where the person last had more than one move to choose from. */
  readonly lastChoice?: Solo;
}

export const moveJson = (move: Move): MoveJson =>
  typeof move === "number" ? cardText(move) : move.map(cardText);

const readMove = (move: MoveJson): Move =>
  typeof move === "string" ? parseCard(move) : parseCards(move);

/** As `0:QS,KS,AS 1:5C`. */
export const logText = (log: Log): string =>
  log.map(([seat, move]) => `${seat}:${moveJson(move)}`).join(" ");

export const readLog = (text: string): Log =>
  text.split(" ").map((word) => {
    const cards = word.slice(2);
    return [Number(word[0]), readMove(cards.includes(",") ? cards.split(",") : cards)];
  });

export const ownMoves = ({ log, seat }: Solo): MoveJson[] =>
  log.filter(([mover]) => mover === seat).map(([, move]) => moveJson(move));

export const isOver = ({ match, lastHand }: Solo): boolean =>
  match.winner !== null || match.scores.length >= lastHand;

export const soloFrom = (match: Match, seat = SOUTH, lastHand = Infinity): Solo => ({
  match,
  seat,
  lastHand,
  log: [],
  events: [],
});

export function soloAfter(solo: Solo, bot: Bot, move: Move): Solo {
  if (isOver(solo)) throw new IllegalMoveError("match_over");
  const lastChoice = viewOf(solo.match, solo.seat).legal.length > 1 ? solo : solo.lastChoice;
  return withReplies(after({ ...solo, events: [], lastChoice }, solo.seat, move), bot);
}

export const replaySolo = (start: Solo, bot: Bot, moves: readonly MoveJson[]): Solo =>
  moves.reduce((solo, move) => soloAfter(solo, bot, readMove(move)), withReplies(start, bot));

function after(solo: Solo, seat: Seat, move: Move): Solo {
  let [match, events] = matchAfter(solo.match, seat, move);
  if (match.scores.length === solo.lastHand && typeof move === "number") {
    // The table stays on that hand, and the match itself is not won or lost here.
    match = { ...match, hand: afterPlay(solo.match.hand, seat, move) };
    events = events.filter(({ type }) => type !== "match_over");
  }
  return { ...solo, match, log: [...solo.log, [seat, move]], events: [...solo.events, ...events] };
}

function withReplies(solo: Solo, bot: Bot): Solo {
  const seat = awaited(solo.match).find((each) => each !== solo.seat);
  if (seat === undefined || isOver(solo)) return solo;
  return withReplies(after(solo, seat, bot(viewOf(solo.match, seat))), bot);
}
