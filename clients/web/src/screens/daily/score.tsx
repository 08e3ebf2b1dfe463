import type { Daily } from "hearts-client";
import type { JSX } from "preact";
import { hearts } from "../../hearts";
import { t } from "../../text";
import { ShareButton } from "../../ui/share-button";
import { beatenText, chatLines, verdictOf } from "./lines";

/** The score beside par. Without the day's `standing` it is the score alone, which needs no network. */
export function Score({ score, standing }: { score: number; standing?: Daily }): JSX.Element {
  const par = standing?.par ?? null;
  return (
    <section class="hero daily-hero">
      <div class="pair">
        <p>
          {t("daily.your_score")}
          <b data-testid="daily-score" translate={false}>
            {score}
          </b>
        </p>
        {par !== null && (
          <p>
            {t("daily.par")}
            <b data-testid="daily-par" translate={false}>
              {par}
            </b>
          </p>
        )}
      </div>
      {par !== null && (
        <h2>{t(`daily.${verdictOf(score, par)}`, { points: Math.abs(score - par) })}</h2>
      )}
      {standing && <p data-testid="daily-beaten">{beatenText(score, standing)}</p>}
      {standing && <Streak {...standing} />}
    </section>
  );
}

export const Streak = ({ streak }: Daily): JSX.Element | null =>
  streak ? (
    <span class="badge" data-testid="daily-streak">
      {t("daily.streak", { days: streak })}
    </span>
  ) : null;

export const ShareScore = ({
  score,
  standing,
}: {
  score: number;
  standing: Daily;
}): JSX.Element => (
  <ShareButton
    kind="primary"
    testId="share-daily"
    label={t("daily.share")}
    text={chatLines(score, standing)}
    url={`${hearts.url}/daily`}
  />
);
