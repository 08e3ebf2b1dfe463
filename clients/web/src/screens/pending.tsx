import type { JSX } from "preact";
import { credited, holdings, lapsed, offline, user } from "../hearts";
import { useSignal } from "../signal";
import { errorText, t } from "../text";
import { Problem } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { usePending } from "../ui/pending-badge";

/** What has become of the player's results on this device, and what they wait for. */
export function PendingNotes(): JSX.Element {
  const [held, player, points] = [useSignal(holdings), useSignal(user), useSignal(credited)];
  const { count, hook, unseenHook } = usePending();
  const isSignedIn = !useSignal(lapsed) && player?.username;
  return (
    <>
      {count ? (
        <p class="note" {...hook}>
          <b>{t("status.waiting", { count })}</b>{" "}
          {isSignedIn ? held?.isDeferred && t("status.deferred") : t("status.sign_in")}
        </p>
      ) : (
        unseenHook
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
