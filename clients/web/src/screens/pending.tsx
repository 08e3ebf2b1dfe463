import type { JSX } from "preact";
import { user } from "../api/session";
import { unsavedResults } from "../offline/matches";
import { dropResult, isDeferred } from "../offline/queue";
import { belongsTo } from "../offline/store";
import { countHoldings, credited, holdings } from "../offline/upkeep";
import { useSignal } from "../signal";
import { errorText, t } from "../text";
import { Problem } from "../ui/frames";
import { IconButton } from "../ui/icon";

/** What has become of the results made on this device, and what they wait for. */
export function PendingNotes(): JSX.Element {
  const [{ waiting, rejected }, player, points] = [
    useSignal(holdings),
    useSignal(user),
    useSignal(credited),
  ];
  return (
    <>
      {waiting.length > 0 && (
        <p class="note" data-testid="pending-results" data-count={waiting.length}>
          <b>{t("status.waiting", { count: waiting.length })}</b>{" "}
          {waiting.some((result) => !belongsTo(result, player))
            ? t("status.other_account")
            : player?.username
              ? waiting.some(isDeferred) && t("status.deferred")
              : t("status.sign_in")}
        </p>
      )}
      <Problem code={unsavedResults.size ? "cannot_save" : null} />
      {points > 0 && (
        <p class="note good" role="status">
          {t("status.credited", { points })}
        </p>
      )}
      {rejected.map(({ id, difficulty = "easy", rejected: code = "" }) => (
        <p key={id} class="note problem row" data-testid="rejected-result">
          <span>
            {t("status.rejected", { level: t(`level.${difficulty}`), reason: errorText(code) })}
          </span>
          <IconButton
            icon="close"
            label={t("close")}
            onClick={() => dropResult(id).then(countHoldings)}
          />
        </p>
      ))}
    </>
  );
}
