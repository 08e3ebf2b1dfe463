// Who came, went or was moved for at a shared table, between two of its states.
import type { State } from "hearts-client";
import { SEATS, type Seat } from "hearts-client/rules";

export interface Change {
  kind: "left" | "sat_down" | "stood_in";
  seat: Seat;
  /** As they were before they left, when the seat still had their name. */
  players: State["players"];
}

export const standIns = ({ table }: State, seat: Seat): number => table?.stand_ins?.[seat] ?? 0;

export function changesOfCompany(before: State | null, after: State): Change[] {
  if (!before?.view || !after.view) return [];
  return SEATS.flatMap((seat): Change[] => {
    const [was, is] = [before, after].map(({ table }) => table?.seated_at?.[seat] ?? null);
    if (was !== is)
      return [{ kind: is ? "sat_down" : "left", seat, players: (is ? after : before).players }];
    // Once for someone who has gone, since their plate goes on saying so.
    const isNews = standIns(before, seat) === 0 || after.players[seat]?.connected;
    return isNews && standIns(after, seat) > standIns(before, seat)
      ? [{ kind: "stood_in", seat, players: after.players }]
      : [];
  });
}
