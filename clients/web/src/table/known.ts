import type { MatchInfo } from "hearts-client";
import { hearts } from "../hearts";

// What this device last learnt of its online matches.

const KEPT = 50;

/** Version 1.0.0 stored matches with no `kind` and no `expires_at`. */
export type KnownMatch = Partial<MatchInfo> &
  Pick<MatchInfo, "id" | "status" | "seed_hash"> & {
    /** By the player. Unset if this device cannot tell. */
    hasMoved?: boolean | undefined;
  };

const known = hearts.remembered<KnownMatch[]>("matches");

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
      seed_hash: old.seed_hash,
      hasMoved: isStill ? old.hasMoved : undefined,
    });
  } else known.set([match, ...knownMatches()].slice(0, KEPT));
  return match;
}

export function amend(id: string, change: Partial<KnownMatch>): void {
  known.set(knownMatches().map((match) => (match.id === id ? { ...match, ...change } : match)));
}

export const noteLeft = (id: string): void => amend(id, { status: "abandoned", expires_at: null });

export async function leaveMatch(id: string): Promise<void> {
  await hearts.leave(id);
  noteLeft(id);
}
