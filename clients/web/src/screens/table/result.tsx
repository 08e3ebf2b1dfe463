import { type Table, WIN_POINTS } from "hearts-client";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { hearts } from "../../hearts";
import { go, goHomeAtReload } from "../../route";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { ANY_SEAT, sitAt, soloLike, startMatch, startOnDevice } from "../../table/start";
import { isShared, type Terms } from "../../table/terms";
import { seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/frames";
import { Icon } from "../../ui/icon";
import { stopRepeatedTap } from "../../ui/last-tap";
import { useAction } from "../../ui/work";
import { PendingNotes } from "../pending";
import { RatingChange } from "../rating-change";
import { Refusal } from "../refusal";
import { ShareMatch } from "../share-match";
import { SignInEnded } from "../sign-in-ended";
import { modeText } from "./mode";
import { AFTER_PLAY, Phrases } from "./phrases";
import { Moon, type NameOf, ScoreSheet } from "./sheet";
import { SignInOffer } from "./sign-in-offer";
import { Standings } from "./standings";

interface Props {
  table: Table;
  terms: Terms;
  latest: Latest;
  scene: Scene;
  isLost: boolean;
}

export function Result(props: Props): JSX.Element {
  const { table, terms, latest, scene, isLost } = props;
  const [hasWon, hasCompany] = [scene.winner === scene.seat, isShared(terms.kind)];
  const hasEarned = hasWon && terms.kind === "ranked";
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat, latest.players);
  // Only where other people may be waiting for a rematch is there anything to come back to.
  useLayoutEffect(() => (hasCompany ? undefined : goHomeAtReload()), []);
  return (
    <main
      class="page result"
      data-testid="match-result"
      data-won={`${hasWon}`}
      onClickCapture={stopRepeatedTap}
    >
      <div class="hero">
        {hasWon && <Icon name="trophy" />}
        <Heading>
          {hasWon ? t("result.won") : t("result.lost", { name: nameOf(scene.winner ?? 0) })}
        </Heading>
        <p>{modeText(terms)}</p>
        {hasEarned && (
          <p class="earned">{t("result.points", { points: WIN_POINTS[terms.difficulty] })}</p>
        )}
        {terms.rated && <RatingChange matchId={terms.id} />}
      </div>
      <Standings table={table} level={terms.difficulty} latest={latest} scene={scene} />
      <div class="stack next">
        <SignInEnded />
        <Again {...props} />
        <SignInOffer text={t("result.guest")} isOffered={hasEarned} />
        {hasCompany && isLost && <p class="note">{t("link.lost")}</p>}
        {hasCompany && !isLost && <Phrases among={AFTER_PLAY} say={(each) => table.say(each)} />}
        <Onward terms={terms} />
        {terms.isOnline && <ShareMatch matchId={terms.id} />}
        <PendingNotes />
      </div>
      <Hands scene={scene} nameOf={nameOf} />
    </main>
  );
}

export const Onward = ({ terms }: { terms: Terms }): JSX.Element => (
  <div class="pair">
    <Button
      testId="open-review"
      onClick={() =>
        go(["review", terms.isOnline ? "online" : "device", terms.id, terms.difficulty])
      }
    >
      {t("review")}
    </Button>
    <Button testId="go-home" onClick={() => go([], true)}>
      {t("home")}
    </Button>
  </div>
);

export const Hands = ({ scene, nameOf }: { scene: Scene; nameOf: NameOf }): JSX.Element => (
  <div class="stack hands">
    <Moon scene={scene} nameOf={nameOf} />
    <div class="panel">
      <ScoreSheet scene={scene} nameOf={nameOf} />
    </div>
  </div>
);

function Again({ terms, latest }: Props): JSX.Element {
  const action = useAction();
  const again = async (): Promise<void> =>
    isShared(terms.kind)
      ? sitAt(await hearts.rematch(terms.id, ANY_SEAT), true)
      : startMatch(soloLike(terms), true);
  const text = !isShared(terms.kind)
    ? "result.again"
    : latest.table?.rematch
      ? "result.rematch.offered"
      : "result.rematch";
  return (
    <>
      <Button kind="primary" testId="play-again" onClick={() => action.run(again)}>
        {t(action.isBusy ? "loading" : text)}
      </Button>
      <Refusal code={action.problem} playOffline={() => startOnDevice(soloLike(terms), true)} />
    </>
  );
}
