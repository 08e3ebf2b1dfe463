// "Try it again": from a review to one of its hands on this device, and back.
import type { Level, Mark, MatchInfo, Review } from "hearts-client";
import { offline } from "../hearts";
import { owned } from "../owned";
import { go, route } from "../route";
import { mark as bookmark } from "./bookmark";

/** One bookmark serves every try, so that tries do not push out those of matches. */
export const TRIAL_BOOKMARK = "trial";

export interface Reviewed {
  source: string;
  id: string;
  level: Level;
  review: Review;
  /** An offline match has none. */
  info: MatchInfo | null;
}

/** The review that the player last tried a mark of, so that the way back needs no network. */
const lastTried = owned<Reviewed>("review");

export function reviewKept(id: string): Reviewed | null {
  const reviewed = lastTried.get();
  return reviewed?.id === id ? reviewed : null;
}

export async function tryAgain(reviewed: Reviewed, handNo: number, mark: Mark): Promise<void> {
  const [from, { source, id, level, review }] = [route.value, reviewed];
  const table = await offline.tryAgain(review, handNo, mark, { difficulty: level });
  table.close();
  // The bots may have been slow to arrive, and the player have gone elsewhere.
  if (route.value !== from) return;
  lastTried.set(reviewed);
  bookmark(TRIAL_BOOKMARK, { choice: undefined, sheetsRead: undefined });
  go(["try", table.id, source, id, level]);
}

/** A try's address ends with its review's, for a page that was opened straight at the try. */
export function backToReview(): void {
  if (history.state?.hasBack) history.back();
  else go(["review", ...route.value.slice(2)], true);
}
