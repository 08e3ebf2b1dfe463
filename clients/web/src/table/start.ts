import { isOutage, type Level, type MatchInfo, within } from "hearts-client";
import { isStandard, type Rules, STANDARD_RULES } from "hearts-client/rules";
import { assumeUnreachable, isReachable, lapsed, offline } from "../hearts";
import { ownedSignal } from "../owned";
import { go } from "../route";
import { settings } from "../settings";
import { wishFor } from "./house-rules";
import { remember } from "./known";
import { closeOrder, orderMatch } from "./orders";
import type { Terms } from "./terms";

const PATIENCE_MS = 5000;
const PATIENCE_AFTER_SILENCE_MS = 2000;

/** At a table that has started, any seat will do, but a bot's sooner than an expected person's. */
export const ANY_SEAT = { take_seat: true, considerate: true };

/** A match against three bots. With house rules it is always practice. */
export interface Solo {
  difficulty: Level;
  practice: boolean;
  rules: Rules;
}

/** Only the device can take a move back, so practice is then played on it. */
export const wantsUndo = ownedSignal<boolean>("undo");

/** Another match on the same terms. Four hands on the device would pass for the daily deal. */
export const soloLike = ({ difficulty, kind, rules }: Terms): Solo =>
  kind === "daily"
    ? { difficulty, practice: false, rules: STANDARD_RULES }
    : { difficulty, practice: kind === "practice" || !isStandard(rules), rules };

export function sitAt(match: MatchInfo, replace = false): void {
  remember(match);
  closeOrder(match.id);
  go(["match", match.id], replace);
}

export async function startOnDevice(
  { difficulty, ...terms }: Solo,
  replace = false,
): Promise<void> {
  go(["device", await offline.create(difficulty, terms)], replace);
}

/** Online when the server answers, and on the device when it does not or the player prefers. */
export async function startMatch(solo: Solo, replace = false): Promise<void> {
  const { difficulty, practice, rules } = solo;
  if (settings.value.onDevice || lapsed.value || (practice && wantsUndo.value))
    return startOnDevice(solo, replace);
  const created = orderMatch({ difficulty, practice, ...wishFor(rules) });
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
    await startOnDevice(solo, replace);
  }
}
