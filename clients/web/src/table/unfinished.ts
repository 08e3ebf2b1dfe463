// The player's online matches that are still to be played, as the server or this device has them.
import { codeOf, type MatchInfo } from "hearts-client";
import { hearts, user } from "../hearts";
import { type Ending, untoldEndings } from "./ending";
import { amend, isComplete, knownMatches, leavings, remember } from "./known";
import { withoutUnseen } from "./orders";

/** Friends have finished long before. */
const RETURN_OFFERED_MS = 2 * 3_600_000;

export interface OnServer {
  matches: MatchInfo[];
  endings: Ending[];
  /** Friends' tables that the player left, and that may still be in play. */
  left: MatchInfo[];
}

export const lastListed = (): MatchInfo[] =>
  knownMatches()
    .filter(isComplete)
    .filter(({ status, isUnlisted }) => !isUnlisted && ["waiting", "playing"].includes(status));

export async function onServer(): Promise<OnServer> {
  if (!user.value) return { matches: [], endings: [], left: [] };
  await leavings.take(async () => {});
  const lists = await Promise.all(
    (["playing", "waiting"] as const).map((status) => hearts.matches({ status })),
  );
  const matches = (await withoutUnseen(lists.flat())).map(remember);
  for (const { id } of lastListed())
    if (!matches.some((match) => match.id === id)) amend(id, { isUnlisted: true });
  return { matches, endings: await untoldEndings(matches), left: await stillInPlay() };
}

/** A leaver is shown a match again only once it has ended, and never if they made no move. */
async function stillInPlay(): Promise<MatchInfo[]> {
  const recent = knownMatches()
    .filter(isComplete)
    .filter(({ code, leftAt = 0 }) => code && Date.now() - leftAt < RETURN_OFFERED_MS);
  const answers = await Promise.all(
    recent.map(({ id }) => hearts.match(id).then(remember, codeOf)),
  );
  return recent.filter((_, place) => answers[place] === "unknown_match");
}
