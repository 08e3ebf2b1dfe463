import type { Kind, Level } from "hearts-client";
import type { Seat } from "hearts-client/rules";

/** All that the screens know of a match besides its states, whoever is playing it. */
export interface Terms {
  id: string;
  isOnline: boolean;
  difficulty: Level;
  /** `unranked` is a match on a device that had no ticket. */
  kind: Kind | "unranked";
  hints: boolean;
  seat: Seat;
  code: string | null;
  turn_seconds?: number;
}

export const isShared = (kind: Terms["kind"]): boolean => kind === "friends" || kind === "quick";
