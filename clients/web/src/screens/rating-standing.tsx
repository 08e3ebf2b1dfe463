// The player's rating, as every screen that shows it loads and words it.
import type { Info, Rating, RatingChange } from "hearts-client";
import type { JSX } from "preact";
import { hearts, lapsed, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { type Loading, useLoaded } from "../ui/work";

export interface OwnRating extends Rating {
  /** The rated matches until it is no longer provisional. */
  toGo: number;
  bots: Info["bot_ratings"];
  /** Newest first. */
  changes: RatingChange[];
}

export async function readRating(changesWanted: number): Promise<OwnRating> {
  const [own, info, history] = await Promise.all([
    hearts.rating(),
    hearts.info(),
    changesWanted ? hearts.ratingHistory({ limit: changesWanted }) : { changes: [] },
  ]);
  const toGo = info.provisional_matches - own.matches;
  return { ...own, toGo, bots: info.bot_ratings, changes: history.changes };
}

/** A guest who signs in has the account's from then on. */
export const useRating = (read: () => Promise<OwnRating>): Loading<OwnRating> =>
  useLoaded(read, `${useSignal(user)?.id} ${useSignal(lapsed)?.id}`);

export const Provisional = ({ provisional, toGo }: OwnRating): JSX.Element | null =>
  provisional ? (
    <span data-testid="provisional">{t("rating.provisional", { n: toGo })}</span>
  ) : null;
