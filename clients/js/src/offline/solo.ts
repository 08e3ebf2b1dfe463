// One person against three bots, as a value.
import type { Bot } from "../bots/bot.js";
import { cardText, type Move, parseCard, parseCards } from "../rules/cards.js";
import type { GameEvent } from "../rules/events.js";
import { awaited, type Match, matchAfter, startMatch } from "../rules/match.js";
import { type Seat, SOUTH } from "../rules/seats.js";
import { viewOf } from "../rules/view.js";

export interface Solo {
  readonly match: Match;
  readonly log: readonly [Seat, Move][];
  /** Those of the person's last move and the bots' replies. */
  readonly events: GameEvent[];
}

export const moveJson = (move: Move): string | string[] =>
  typeof move === "number" ? cardText(move) : move.map(cardText);

export const soloAfter = (solo: Solo, bot: Bot, move: Move): Solo =>
  withReplies(after({ ...solo, events: [] }, SOUTH, move), bot);

export const replaySolo = (seed: string, bot: Bot, moves: readonly (string | string[])[]): Solo =>
  moves
    .map((move) => (typeof move === "string" ? parseCard(move) : parseCards(move)))
    .reduce(
      (solo, move) => soloAfter(solo, bot, move),
      withReplies({ match: startMatch(seed), log: [], events: [] }, bot),
    );

function after(solo: Solo, seat: Seat, move: Move): Solo {
  const [match, events] = matchAfter(solo.match, seat, move);
  return { match, log: [...solo.log, [seat, move]], events: [...solo.events, ...events] };
}

function withReplies(solo: Solo, bot: Bot): Solo {
  const seat = awaited(solo.match).find((each) => each !== SOUTH);
  return seat ? withReplies(after(solo, seat, bot(viewOf(solo.match, seat))), bot) : solo;
}
