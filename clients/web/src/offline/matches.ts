// Matches on this device. One that storage refuses stays in memory, so that play goes on.
import type { User } from "../api/types";
import { belongsTo, type Result, type SavedMatch, store } from "./store";

const FINISHED_KEPT = 20;

const unsavedMatches = new Map<string, SavedMatch>();
export const unsavedResults = new Map<string, Result>();

export async function savedMatches(player: User | null): Promise<SavedMatch[]> {
  const stored = await store()
    .then((database) => database.getAll("matches"))
    .catch(() => []);
  return [...stored.filter(({ id }) => !unsavedMatches.has(id)), ...unsavedMatches.values()]
    .filter((match) => belongsTo(match, player))
    .sort((a, b) => b.startedAt - a.startedAt);
}

export async function savedMatch(id: string, player: User | null): Promise<SavedMatch | undefined> {
  return (await savedMatches(player)).find((match) => match.id === id);
}

/** A match's last move and its result are stored together, before either is shown. */
export async function saveMatch(
  match: SavedMatch,
  result?: Omit<Result, "owner">,
): Promise<"saved" | "unsaved" | "overtaken"> {
  try {
    const transaction = (await store()).transaction(["matches", "results"], "readwrite", {
      durability: result ? "strict" : "default",
    });
    const write = async (): Promise<boolean> => {
      const stored = await transaction.objectStore("matches").get(match.id);
      const isNew = !match.moves.length || unsavedMatches.has(match.id);
      if (stored ? stored.moves.length >= match.moves.length : !isNew) return false;
      // Its guest may have signed in since the match began.
      const owner = stored?.owner ?? match.owner;
      await transaction.objectStore("matches").put({ ...match, owner });
      if (result) await transaction.objectStore("results").put({ ...result, owner });
      return true;
    };
    const [isWritten] = await Promise.all([write(), transaction.done]);
    unsavedMatches.delete(match.id);
    return isWritten ? "saved" : "overtaken";
  } catch {
    unsavedMatches.set(match.id, match);
    if (result) unsavedResults.set(result.id, { ...result, owner: match.owner });
    return "unsaved";
  }
}

export async function forgetMatch(id: string): Promise<void> {
  unsavedMatches.delete(id);
  await store()
    .then((database) => database.delete("matches", id))
    .catch(() => {});
}

export async function forgetOldMatches(player: User | null): Promise<void> {
  const finished = (await savedMatches(player)).filter((match) => match.ending);
  for (const { id } of finished.slice(FINISHED_KEPT)) await forgetMatch(id);
}
