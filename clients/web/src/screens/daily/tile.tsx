import type { JSX } from "preact";
import { isReachable } from "../../hearts";
import { go } from "../../route";
import { useSignal } from "../../signal";
import { openDaily, spentUntil } from "../../table/daily";
import { errorText, t } from "../../text";
import { Icon, IconButton } from "../../ui/icon";
import { useInSight } from "../../ui/scroll";
import { type Action, useAction } from "../../ui/work";

/** On the first screen, with the levels. */
export function DailyTile(): JSX.Element {
  const [action, isOnline] = [useAction(), useSignal(isReachable)];
  const isSpent = Date.now() < (useSignal(spentUntil) ?? 0);
  const about = !isOnline ? "daily.offline" : isSpent ? "daily.spent" : "daily.about";
  // The day may have ended since, and a tap that was meant for the scores must not begin a try.
  const open = (): void => (isSpent ? go(["daily"]) : action.run(openDaily));
  return (
    <>
      <div class="daily-tile">
        <button type="button" class="level" data-testid="start-daily" onClick={open}>
          <span>
            <b>
              {t("daily")} {isSpent && <Icon name="check" />}
            </b>
            <small>{t(action.isBusy ? "loading" : about)}</small>
          </span>
        </button>
        <IconButton
          icon="chart"
          label={t("daily.scores")}
          testId="open-daily"
          onClick={() => go(["daily"])}
        />
      </div>
      <NoTry action={action} />
    </>
  );
}

/** Why the try did not open. Unlike a level's refusal, it offers no match on the device. */
export function NoTry({ action: { problem } }: { action: Action }): JSX.Element | null {
  const note = useInSight<HTMLParagraphElement>(problem);
  return problem ? (
    <p ref={note} class="note" role="alert" data-testid="daily-refused">
      {problem === "no_network" ? t("daily.needs_network") : errorText(problem)}
    </p>
  ) : null;
}
