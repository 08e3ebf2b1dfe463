import type { JSX } from "preact";
import { dateText, t } from "../../text";
import { Board } from "./board";
import { Spread } from "./spread";
import type { Standing } from "./standing";

/** Everyone's scores on one day. */
export const Scores = ({ standing }: { standing: Standing }): JSX.Element => (
  <>
    {standing.players ? (
      <>
        <Spread {...standing} />
        <Board {...standing} />
      </>
    ) : (
      <p class="muted centred waiting" data-testid="daily-empty">
        {t(standing.date === standing.today ? "daily.empty.today" : "daily.empty")}
      </p>
    )}
    <p class="muted centred">{t("daily.unranked")}</p>
  </>
);

export const NextDeal = ({ date, today, ends_at }: Standing): JSX.Element | null =>
  date === today ? (
    <p class="muted centred" data-testid="next-deal">
      {t("daily.next", { date: dateText(ends_at) })}
    </p>
  ) : null;
