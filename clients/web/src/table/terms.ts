import type { Kind, Level } from "hearts-client";
import type { DeviceTable } from "hearts-client/offline";
import type { Rules, Seat } from "hearts-client/rules";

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
  rules: Rules;
  turn_seconds?: number;
  rated?: boolean;
  /** The day whose deal it is, if it is one. */
  daily?: string | null;
  /** Set for a hand that is tried again from a review's mark. */
  trial?: DeviceTable["retry"];
}

export const isShared = (kind: Terms["kind"]): boolean => kind === "friends" || kind === "quick";
