import { WIN_POINTS } from "hearts-client";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { hearts, user } from "../../hearts";
import { forgetAddress, go } from "../../route";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { sitAt, startMatch, startOnDevice } from "../../table/start";
import { isShared, type Terms } from "../../table/terms";
import { seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/frames";
import { Icon } from "../../ui/icon";
import { sound } from "../../ui/sound";
import { useAction } from "../../ui/work";
import { PendingNotes } from "../pending";
import { Refusal } from "../refusal";
import { modeText } from "./mode";
import { Moon, type NameOf, ScoreSheet } from "./sheet";

export function Result({
  terms,
  latest,
  scene,
}: {
  terms: Terms;
  latest: Latest;
  scene: Scene;
}): JSX.Element {
  const [hasWon, isPractice] = [scene.winner === scene.seat, terms.kind === "practice"];
  const hasEarned = hasWon && terms.kind === "ranked";
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat, latest.players);
  const action = useAction();
  useLayoutEffect(() => {
    forgetAddress();
    if (hasWon) sound("won");
  }, []);
  const again = async (): Promise<void> =>
    isShared(terms.kind)
      ? sitAt(await hearts.rematch(terms.id))
      : startMatch(terms.difficulty, isPractice);
  const againText = !isShared(terms.kind)
    ? "result.again"
    : latest.table?.rematch
      ? "result.rematch.offered"
      : "result.rematch";
  return (
    <main class="page result" data-testid="match-result" data-won={`${hasWon}`}>
      <div class="hero">
        {hasWon && <Icon name="trophy" />}
        <Heading>
          {hasWon ? t("result.won") : t("result.lost", { name: nameOf(scene.winner ?? 0) })}
        </Heading>
        <p>{modeText(terms)}</p>
        {hasEarned && (
          <p class="earned">{t("result.points", { points: WIN_POINTS[terms.difficulty] })}</p>
        )}
      </div>
      {hasEarned && terms.isOnline && !user.value?.username && (
        <p class="note">{t("result.guest")}</p>
      )}
      <PendingNotes />
      <Moon scene={scene} nameOf={nameOf} />
      <Button kind="primary" testId="play-again" onClick={() => action.run(again)}>
        {t(action.isBusy ? "loading" : againText)}
      </Button>
      <Refusal
        code={action.problem}
        playOffline={() => startOnDevice(terms.difficulty, isPractice)}
      />
      <div class="pair">
        <Button
          testId="open-review"
          onClick={() => go(["review", terms.isOnline ? "online" : "device", terms.id])}
        >
          {t("review")}
        </Button>
        <Button testId="go-home" onClick={() => go([], true)}>
          {t("home")}
        </Button>
      </div>
      <div class="panel">
        <ScoreSheet scene={scene} nameOf={nameOf} />
      </div>
    </main>
  );
}
