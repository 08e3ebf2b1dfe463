// What became of an online match that nobody finished.

import type { MatchInfo } from "hearts-client";
import { hearts } from "../hearts";
import { type KnownMatch, knownMatch, knownMatches, remember } from "./known";

/** A phone's clock is often a little slow. */
const CLOCK_SLACK_MS = 10 * 60_000;

export interface Ending {
  match: MatchInfo;
  cause: "idle" | "invitation" | "unknown";
  isLoss: boolean;
}

const isDue = ({ status, expires_at }: KnownMatch): boolean =>
  status !== "over" && Date.parse(expires_at ?? "") < Date.now() + CLOCK_SLACK_MS;

/** Null unless it was abandoned. */
export async function endingOf(id: string): Promise<Ending | null> {
  const [before, match] = [knownMatch(id), await hearts.match(id)];
  if (match.status !== "abandoned") {
    remember(match);
    return null;
  }
  const query = { difficulty: match.difficulty };
  const results = match.kind === "ranked" ? (await hearts.history(query)).results : [];
  const isLoss = results.some(({ match_id }) => match_id === id);
  if (!before || !isDue(before)) return { match, isLoss, cause: "unknown" };
  return { match, isLoss, cause: before.status === "waiting" ? "invitation" : "idle" };
}

/** Those that ran out while the player was away. Each is told until it is remembered as ended. */
export async function untoldEndings(unfinished: MatchInfo[]): Promise<Ending[]> {
  const due = knownMatches().filter(
    (match) => isDue(match) && !unfinished.some(({ id }) => id === match.id),
  );
  // One that cannot be read may be that of another player on this device.
  const endings = await Promise.all(due.map(({ id }) => endingOf(id).catch(() => null)));
  return endings.filter((ending) => ending !== null);
}
