import type { Cards, Move } from "../rules/cards.js";
import { afterPlay, type Hand } from "../rules/hand.js";
import { type Match, matchAfter, startMatch } from "../rules/match.js";
import type { Rules } from "../rules/rules.js";
import type { Seat } from "../rules/seats.js";
import { type View, viewOf } from "../rules/view.js";

/** On the device no bot ever moves for the person. */
export type Log = readonly (readonly [Seat, Move])[];

export interface Decision {
  readonly view: View;
  readonly move: Move;
}

export interface PlayedHand {
  readonly dealt: readonly Cards[];
  /** Played out. */
  readonly hand: Hand;
  readonly after: Match;
  /** The moves that the person made, where there was a choice. */
  readonly decisions: readonly Decision[];
}

/** A match's finished hands, read again from one seat. */
export function* playedHands(
  seed: string,
  rules: Rules,
  log: Log,
  seat: Seat,
): Generator<PlayedHand> {
  let match = startMatch(seed, rules);
  let dealt = match.hand.held;
  let decisions: Decision[] = [];
  for (const [mover, move] of log) {
    if (mover === seat) {
      const view = viewOf(match, seat);
      if (view.legal.length > 1) decisions.push({ view, move });
    }
    const before = match;
    [match] = matchAfter(match, mover, move);
    if (typeof move === "number" && match.scores.length > before.scores.length) {
      const hand = afterPlay(before.hand, mover, move);
      yield { dealt, hand, after: match, decisions };
      [dealt, decisions] = [match.hand.held, []];
    }
  }
}
