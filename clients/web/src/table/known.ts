// What this device last learnt of the player's online matches.
import { type MatchInfo, Turns } from "hearts-client";
import { hearts } from "../hearts";
import { owned } from "../owned";

const KEPT = 50;

/** Version 1.0.0 stored matches with no `kind` and no `expires_at`, and 1.1.0 with no `rules`. */
export type KnownMatch = Partial<MatchInfo> &
  Pick<MatchInfo, "id" | "status" | "seed_hash"> & {
    /** By the player. Unset if this device cannot tell. */
    hasMoved?: boolean | undefined;
    /** Whether a tie has added hands to the agreed number. Unset if this device cannot tell. */
    isInExtraHands?: boolean;
    /** Whether this device had the hash before the first card was played. */
    isHashEarly?: boolean;
    /** The server no longer lists it as unfinished. */
    isUnlisted?: boolean;
    /** When the player gave up their seat in mid-match. */
    leftAt?: number;
  };

const known = owned<KnownMatch[]>("matches");

export const knownMatches = (): KnownMatch[] => known.get() ?? [];
export const knownMatch = (id: string): KnownMatch | undefined =>
  knownMatches().find((match) => match.id === id);
export const isComplete = (match?: KnownMatch): match is KnownMatch & MatchInfo =>
  match?.kind !== undefined;

/** The hash stays as it was first given, which is what "check this deal" needs. */
export function remember(match: MatchInfo): MatchInfo {
  const old = knownMatch(match.id);
  if (old) {
    // A new time of expiry tells of a move, perhaps on another device.
    const isStill = old.hasMoved || old.expires_at === match.expires_at;
    amend(match.id, {
      ...match,
      isUnlisted: false,
      leftAt: 0,
      seed_hash: old.seed_hash,
      hasMoved: isStill ? old.hasMoved : undefined,
    });
  } else known.set([match, ...knownMatches()].slice(0, KEPT));
  return match;
}

export function amend(id: string, change: Partial<KnownMatch>): void {
  known.set(knownMatches().map((match) => (match.id === id ? { ...match, ...change } : match)));
}

export function noteLeft(id: string): void {
  const leftAt = knownMatch(id)?.status === "playing" ? Date.now() : 0;
  amend(id, { status: "abandoned", expires_at: null, leftAt });
}

export function forgetReturnTo(code: string): void {
  for (const match of knownMatches()) if (match.code === code) amend(match.id, { leftAt: 0 });
}

/** What must not overtake a leaving takes a turn here. */
export const leavings = new Turns();

export const leaveMatch = (id: string): Promise<void> =>
  leavings.take(async () => {
    await hearts.leave(id);
    noteLeft(id);
  });
