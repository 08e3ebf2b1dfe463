import type { JSX } from "preact";
import { credited, holdings, offline, user, waitingCount } from "../hearts";
import { useSignal } from "../signal";
import { errorText, t } from "../text";
import { Problem } from "../ui/frames";
import { IconButton } from "../ui/icon";

/** What has become of the results made on this device, and what they wait for. */
export function PendingNotes(): JSX.Element {
  const [held, player, points] = [useSignal(holdings), useSignal(user), useSignal(credited)];
  const count = waitingCount(held);
  return (
    <>
      {count > 0 && (
        <p class="note" data-testid="pending-results" data-count={count}>
          <b>{t("status.waiting", { count })}</b>{" "}
          {held?.othersWaiting
            ? t("status.other_account")
            : player?.username
              ? held?.isDeferred && t("status.deferred")
              : t("status.sign_in")}
        </p>
      )}
      <Problem code={held?.isUnsaved ? "cannot_save" : null} />
      {points > 0 && (
        <p class="note good" role="status">
          {t("status.credited", { points })}
        </p>
      )}
      {held?.rejected.map(({ id, difficulty = "easy", rejected: code = "" }) => (
        <p key={id} class="note problem row" data-testid="rejected-result">
          <span>
            {t("status.rejected", { level: t(`level.${difficulty}`), reason: errorText(code) })}
          </span>
          <IconButton icon="close" label={t("close")} onClick={() => offline.dismiss(id)} />
        </p>
      ))}
    </>
  );
}
