// The points that the player gave away in each match on this device.
import type { Pricer } from "../bots/bot.js";
import { moveCosts } from "../coach/advice.js";
import { SOUTH } from "../rules/seats.js";
import type { Owned, SavedMatch } from "./records.js";
import type { Log } from "./solo.js";

/** A row of `GET /me/progress`, or the like for a match on this device. */
export interface PricedMatch {
  match_id: string;
  finished_at: string;
  hands: number;
  points_lost: number;
  /** Only on the device's own rows. The server lists a ranked match too, once it is uploaded. */
  is_ranked?: boolean;
}

/** It has its match's id, and outlasts it. */
export interface Price extends Owned {
  row: PricedMatch;
}

const MOVES_AT_A_STRETCH = 14;

/** Fills `costs`. It pauses often, since the page is still showing the last trick. */
export async function priceMoves(
  coach: Pricer,
  saved: SavedMatch,
  log: Log,
  costs: number[],
): Promise<void> {
  let moves = 0;
  for (const _ of moveCosts(coach, saved.seed, log, SOUTH, saved.rules, costs))
    if (moves++ % MOVES_AT_A_STRETCH === 0) await new Promise((resume) => setTimeout(resume));
}

export function priceOf(saved: SavedMatch, costs: readonly number[]): Price {
  const { id, owner, ticket, ending, finishedAt, startedAt } = saved;
  const row = {
    match_id: id,
    finished_at: new Date(finishedAt ?? startedAt).toISOString(),
    hands: ending?.hands ?? 0,
    points_lost: costs.reduce((sum, cost) => sum + cost, 0) / 100,
    is_ranked: Boolean(ticket),
  };
  return { id, owner, row };
}

/**
 * Oldest first, with each match once. The server gives an upload an id of its own, in an answer that
 * may be lost, so a match is known by its figures, which both sides work out alike.
 */
export function merged(own: PricedMatch[], served: readonly PricedMatch[]): PricedMatch[] {
  const others = [...served];
  const rows = own.map((row) => {
    const twin = others.findIndex(
      ({ hands, points_lost }) => hands === row.hands && points_lost === row.points_lost,
    );
    if (!row.is_ranked || twin < 0) return row;
    // The device knows when it was played, and the server only when it came.
    return { ...row, match_id: `${others.splice(twin, 1)[0]?.match_id}` };
  });
  return [...rows, ...others].sort((a, b) => Date.parse(a.finished_at) - Date.parse(b.finished_at));
}
