import type { Daily } from "hearts-client";
import type { JSX } from "preact";
import { lapsed } from "../../hearts";
import { go } from "../../route";
import { useSignal } from "../../signal";
import { openDaily } from "../../table/daily";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { useAction } from "../../ui/work";
import { LanguageButton } from "../language-button";
import { Score, ShareScore, Streak } from "./score";
import { NoTry } from "./tile";

/** The player's part in a day: their score, the way to one, or why there is none. */
export function OwnTry({ standing }: { standing: Daily }): JSX.Element | null {
  const { me, match, date, today } = standing;
  // The server then answers as to a stranger.
  if (useSignal(lapsed)) return null;
  if (me)
    return (
      <>
        <Score score={me.score} standing={standing} />
        <ShareScore score={me.score} standing={standing} />
      </>
    );
  if (match?.status === "playing")
    return (
      <section class="hero daily-hero">
        <h2>{t("daily.unfinished")}</h2>
        <Button testId="resume" onClick={() => go(["match", match.id])}>
          {t("home.continue")}
        </Button>
      </section>
    );
  if (!match && date === today) return <Invitation standing={standing} />;
  const why = !match ? "missed" : match.status === "over" ? "voided" : "left";
  return (
    <p class="note" data-testid={`daily-${why}`}>
      {t(`daily.${why}`)}
    </p>
  );
}

function Invitation({ standing }: { standing: Daily }): JSX.Element {
  const action = useAction();
  return (
    <>
      <section class="hero daily-hero">
        <h2>{t("daily.invitation")}</h2>
        <p>{t("daily.invitation.about")}</p>
        <Streak {...standing} />
        <Button testId="start-daily" onClick={() => action.run(openDaily)}>
          {t(action.isBusy ? "loading" : "daily.play")}
        </Button>
        <p>{t("daily.invitation.terms")}</p>
      </section>
      <NoTry action={action} />
      <div class="pair">
        <Button onClick={() => go(["help"])}>{t("help")}</Button>
        <LanguageButton />
      </div>
    </>
  );
}
