import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { lapsed } from "../../hearts";
import { go, goHomeAtReload } from "../../route";
import { useSignal } from "../../signal";
import type { Latest } from "../../table/director";
import { dailyScore, type Scene } from "../../table/scene";
import type { Terms } from "../../table/terms";
import { dayText, seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/frames";
import { stopRepeatedTap } from "../../ui/last-tap";
import { Failure, Waiting } from "../../ui/work";
import { ShareMatch } from "../share-match";
import { SignInEnded } from "../sign-in-ended";
import { Hands, Onward } from "../table/result";
import type { NameOf } from "../table/sheet";
import { SignInOffer } from "../table/sign-in-offer";
import { OwnTry } from "./own-try";
import { Score } from "./score";
import { NextDeal, Scores } from "./scores";
import { useStanding } from "./standing";

interface Props {
  day: string;
  terms: Terms;
  scene: Scene;
  latest: Latest;
}

export function DailyResult({ day, terms, latest, scene }: Props): JSX.Element {
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat, latest.players);
  const [loading, isLapsed] = [useStanding(day), Boolean(useSignal(lapsed))];
  const standing = loading.value;
  const hasGivenWay = standing && !isLapsed && standing.match?.id !== terms.id;
  useLayoutEffect(goHomeAtReload, []);
  return (
    <main
      class="page wide daily-result"
      data-testid="match-result"
      data-won={`${scene.winner === scene.seat}`}
      onClickCapture={stopRepeatedTap}
    >
      <Heading>{t("daily.of", { day: dayText(day) })}</Heading>
      <div class="columns">
        <div class="stack">
          {hasGivenWay && (
            <p class="note" role="status" data-testid="daily-gave-way">
              {t("daily.gave_way")}
            </p>
          )}
          {standing && !isLapsed ? (
            <OwnTry standing={standing} />
          ) : (
            <Score score={dailyScore(scene)} />
          )}
          {!standing && !loading.problem && <Waiting />}
          <Failure of={loading} />
          <SignInEnded />
          <SignInOffer text={t("daily.guest")} isOffered={Boolean(standing?.me)} />
          <Onward terms={terms} />
          {standing && <NextDeal {...standing} />}
        </div>
        <div class="stack">
          {standing && <Scores standing={standing} />}
          <Hands scene={scene} nameOf={nameOf} />
          {scene.scores.length !== terms.rules.hands && (
            <p class="muted">{t("daily.first_four")}</p>
          )}
          {standing && day < standing.today && <ShareMatch matchId={terms.id} />}
          <Button testId="open-daily" onClick={() => go(["daily"])}>
            {t("daily.other_days")}
          </Button>
        </div>
      </div>
    </main>
  );
}
