import { isOutage, type Level, type MatchInfo, within } from "hearts-client";
import { assumeUnreachable, isReachable, lapsed, offline } from "../hearts";
import { go } from "../route";
import { settings } from "../settings";
import { remember } from "./known";
import { closeOrder, orderMatch } from "./orders";

const PATIENCE_MS = 5000;
const PATIENCE_AFTER_SILENCE_MS = 2000;

/** At a table that has started, any seat will do, but a bot's sooner than an expected person's. */
export const ANY_SEAT = { take_seat: true, considerate: true };

export function sitAt(match: MatchInfo, replace = false): void {
  remember(match);
  closeOrder(match.id);
  go(["match", match.id], replace);
}

export async function startOnDevice(
  level: Level,
  practice: boolean,
  replace = false,
): Promise<void> {
  go(["device", await offline.create(level, { practice })], replace);
}

/** Online when the server answers, and on the device when it does not or the player prefers. */
export async function startMatch(
  difficulty: Level,
  practice: boolean,
  replace = false,
): Promise<void> {
  if (settings.value.onDevice || lapsed.value) return startOnDevice(difficulty, practice, replace);
  const created = orderMatch({ difficulty, practice });
  try {
    sitAt(
      await within(isReachable.value ? PATIENCE_MS : PATIENCE_AFTER_SILENCE_MS, created),
      replace,
    );
  } catch (error) {
    if (!isOutage(error)) throw error;
    // On a network so slow that the bots have not arrived either, take whichever comes first.
    const late = await Promise.any([offline.load().then(() => null), created]).catch(() => {
      throw error;
    });
    if (late) return sitAt(late, replace);
    assumeUnreachable();
    await startOnDevice(difficulty, practice, replace);
  }
}
