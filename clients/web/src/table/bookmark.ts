// Where the player was in each match, so that a reload or Back loses nothing.
import type { Hint } from "hearts-client";
import type { Cards } from "hearts-client/rules";
import { owned } from "../owned";

const KEPT = 10;

/** A hint that an older page stored has no costs. */
export interface Advice extends Partial<Pick<Hint, "costs" | "for_match">> {
  cards: Cards;
  reason: string;
}

export interface Choice {
  /** The decision that it is for, so that it lapses with it. */
  decision: string;
  picked: Cards;
  hint?: Advice | undefined;
}

interface Bookmark {
  id: string;
  /** How many hands' scores have been dismissed. */
  sheetsRead?: number;
  choice?: Choice;
  /** The notice of house rules, or of the daily deal's, covers the trick, so it is shown only once. */
  knowsRules?: boolean;
}

const bookmarks = owned<Bookmark[]>("bookmarks");

export const bookmarkOf = (id: string): Bookmark =>
  bookmarks.get()?.find((each) => each.id === id) ?? { id };

export function mark(id: string, change: Partial<Bookmark>): void {
  const others = bookmarks.get()?.filter((each) => each.id !== id) ?? [];
  bookmarks.set([{ ...bookmarkOf(id), ...change }, ...others].slice(0, KEPT));
}
