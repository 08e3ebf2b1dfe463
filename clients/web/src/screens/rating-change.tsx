import type { JSX } from "preact";
import { signedText, t } from "../text";
import { Provisional, readRating, useRating } from "./rating-standing";

/** Other matches may have ended since, as when a result is opened again. */
const CHANGES_SEARCHED = 10;

/** What a match did to the player's rating. It holds its room, so that no button moves under a tap. */
export function RatingChange({ matchId }: { matchId: string }): JSX.Element {
  const { value: own, problem } = useRating(() => readRating(CHANGES_SEARCHED));
  const made = own?.changes.find(({ match_id }) => match_id === matchId);
  return (
    <p class="rating-change" role="status" data-testid="rating-change" data-change={made?.change}>
      <span>
        {t("rating")} <b>{(made ?? own)?.rating ?? "…"}</b>{" "}
        {made && <b class={made.change > 0 ? "badge" : "badge fall"}>{signedText(made.change)}</b>}
      </span>
      <small>{own ? <Provisional {...own} /> : problem && t("rating.later")}</small>
    </p>
  );
}
