import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { go } from "../../route";
import { dayText, t } from "../../text";
import { Button } from "../../ui/controls";
import { Page } from "../../ui/frames";
import { IconButton } from "../../ui/icon";
import { Failure, Waiting } from "../../ui/work";
import { SignInEnded } from "../sign-in-ended";
import { SignInOffer } from "../table/sign-in-offer";
import { dayAfter, isDay } from "./days";
import { OwnTry } from "./own-try";
import { NextDeal, Scores } from "./scores";
import { useStanding } from "./standing";

/** Where a pasted link leads, so it only reads: the try begins at a tap. No `day` is today. */
export const DailyScreen = ({ day }: { day: string }): JSX.Element => (
  <Page title={t("daily")} isWide>
    {!day || isDay(day) ? <Day day={day || undefined} /> : <NoDeal why={t("daily.no_such_day")} />}
  </Page>
);

const ToToday = (): JSX.Element => (
  <Button testId="daily-today" onClick={() => go(["daily"], true)}>
    {t("daily.to_today")}
  </Button>
);

const NoDeal = ({ why }: { why: string }): JSX.Element => (
  <>
    <p class="note" role="alert">
      {why}
    </p>
    <ToToday />
  </>
);

function Day({ day }: { day: string | undefined }): JSX.Element {
  const loading = useStanding(day);
  const standing = loading.value;
  // It outlasts the change of day, so that the arrows stay under the finger.
  const lastToday = useRef<string>();
  useLayoutEffect(() => {
    lastToday.current = standing?.today ?? lastToday.current;
  }, [standing]);
  const today = standing?.today ?? lastToday.current;
  const date = day ?? today;
  if (date && today && date > today) return <NoDeal why={t("daily.not_yet")} />;
  return (
    <>
      {date && today && <Calendar date={date} today={today} />}
      <SignInEnded />
      {!standing && !loading.problem && <Waiting />}
      {!standing && loading.problem === "no_network" && (
        <p class="muted centred">{t("daily.needs_network")}</p>
      )}
      {standing && (
        <div class="columns">
          <div class="stack">
            <OwnTry standing={standing} />
            <SignInOffer text={t("daily.guest")} isOffered={Boolean(standing.me)} />
            {date !== today && <ToToday />}
            <NextDeal {...standing} />
          </div>
          <div class="stack">
            <Scores standing={standing} />
            {standing.match?.status === "over" && <ToReview id={standing.match.id} />}
          </div>
        </div>
      )}
      <Failure of={loading} />
    </>
  );
}

const ToReview = ({ id }: { id: string }): JSX.Element => (
  <Button testId="open-review" onClick={() => go(["review", "online", id])}>
    {t("review")}
  </Button>
);

function Calendar({ date, today }: { date: string; today: string }): JSX.Element {
  const show = (day: string): void => go(day < today ? ["daily", day] : ["daily"], true);
  return (
    <nav class="row calendar">
      <IconButton
        icon="back"
        label={t("daily.earlier")}
        testId="day-before"
        onClick={() => show(dayAfter(date, -1))}
      />
      <b aria-live="polite" data-testid="daily-date">
        {date === today && `${t("board.period.day")} · `}
        {dayText(date)}
      </b>
      <IconButton
        icon="next"
        label={t("daily.later")}
        testId="day-after"
        isDisabled={date === today}
        onClick={() => show(dayAfter(date, 1))}
      />
    </nav>
  );
}
