import { Fault, isOutage, isReachable, within } from "../api/http";
import { call } from "../api/session";
import type { MatchInfo } from "../api/types";
import type { Level } from "../bots/levels";
import { loadEngine } from "../offline/load";
import { go } from "../route";
import { settings } from "../settings";
import { introduce } from "./online";

const PATIENCE_MS = 5000;
const PATIENCE_AFTER_SILENCE_MS = 2000;

/** Matches that the server made after the player had given up waiting. Leaving one would be a loss. */
const spares = new Map<string, string>();

async function createOnline(difficulty: Level, practice: boolean): Promise<MatchInfo> {
  const spare = spares.get(`${difficulty} ${practice}`);
  spares.delete(`${difficulty} ${practice}`);
  const match = spare ? await call<MatchInfo>("GET", `/matches/${spare}`).catch(() => null) : null;
  return match?.status === "playing" ? match : call("POST", "/matches", { difficulty, practice });
}

export function sitAt(match: MatchInfo, replace = false): void {
  go(["match", introduce(match).id], replace);
}

export async function startOnDevice(
  level: Level,
  practice: boolean,
  replace = false,
): Promise<void> {
  const engine = await loadEngine();
  go(["device", await engine.newMatch(level, practice)], replace);
}

/** Online when the server answers, and on the device when it does not or the player prefers. */
export async function startMatch(
  difficulty: Level,
  practice: boolean,
  replace = false,
): Promise<void> {
  if (settings.value.onDevice) return startOnDevice(difficulty, practice, replace);
  const create = (): Promise<MatchInfo> => createOnline(difficulty, practice);
  const created = create().catch((error) => {
    // The sign-in had ended, and the player is now a guest.
    if (error instanceof Fault && error.code === "not_signed_in") return create();
    throw error;
  });
  try {
    sitAt(
      await within(isReachable.value ? PATIENCE_MS : PATIENCE_AFTER_SILENCE_MS, created),
      replace,
    );
  } catch (error) {
    if (!isOutage(error)) throw error;
    // On a network so slow that the bots have not arrived either, take whichever comes first.
    const late = await Promise.any([loadEngine().then(() => null), created]).catch(() => {
      throw error;
    });
    if (late) return sitAt(late, replace);
    created.then(
      ({ id }) => spares.set(`${difficulty} ${practice}`, id),
      () => {},
    );
    isReachable.set(false);
    await startOnDevice(difficulty, practice, replace);
  }
}
