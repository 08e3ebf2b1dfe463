import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { call, user } from "../../api/session";
import type { MatchInfo } from "../../api/types";
import { WIN_POINTS } from "../../bots/levels";
import { forgetAddress, go } from "../../route";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { sitAt, startMatch } from "../../table/start";
import type { Terms } from "../../table/table";
import { seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Heading, Problem } from "../../ui/frames";
import { Icon } from "../../ui/icon";
import { sound } from "../../ui/sound";
import { useAction } from "../../ui/work";
import { PendingNotes } from "../pending";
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
  const [hasWon, isShared] = [scene.winner === scene.seat, terms.humans > 1];
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat, latest.players);
  const action = useAction();
  useLayoutEffect(() => {
    forgetAddress();
    if (hasWon) sound("won");
  }, []);
  const again = async (): Promise<void> =>
    isShared
      ? sitAt(await call<MatchInfo>("POST", `/matches/${terms.id}/rematch`))
      : startMatch(terms.difficulty, terms.practice);
  const againText = !isShared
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
        {hasWon && terms.ranked && (
          <p class="earned">{t("result.points", { points: WIN_POINTS[terms.difficulty] })}</p>
        )}
      </div>
      {hasWon && terms.ranked && terms.isOnline && !user.value?.username && (
        <p class="note">{t("result.guest")}</p>
      )}
      <PendingNotes />
      <Moon scene={scene} nameOf={nameOf} />
      <Button kind="primary" testId="play-again" onClick={() => action.run(again)}>
        {t(action.isBusy ? "loading" : againText)}
      </Button>
      <Problem code={action.problem} />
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
