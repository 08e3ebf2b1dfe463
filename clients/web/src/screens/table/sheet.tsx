import { at, hasRunOut, SEATS, type Seat } from "hearts-client/rules";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { settings } from "../../settings";
import { moonIn } from "../../table/moon";
import { LONGEST_HOLD_SECONDS } from "../../table/readiness";
import { dailyScore, type Scene } from "../../table/scene";
import { scoreText, t } from "../../text";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/frames";
import { Icon } from "../../ui/icon";

/** Other people are waiting, and the player's own clock is held only so long. */
const SHARED_SHEET_SECONDS = 8;

export type NameOf = (seat: Seat) => string;
interface Props {
  scene: Scene;
  nameOf: NameOf;
}

export function ScoreSheet({
  scene,
  nameOf,
  withThisHand,
  testId = "score-sheet",
}: Props & { withThisHand?: boolean; testId?: string }): JSX.Element {
  const seats = SEATS.map((place) => (scene.seat + place) % 4);
  const least = Math.min(...scene.totals);
  const rows = useMemo(
    () =>
      scene.scores.map((scores, hand) => (
        <tr key={hand}>
          <th scope="row">{hand + 1}</th>
          {seats.map((seat) => (
            <td key={seat}>
              {moonIn(scores, scene.board.rules)?.shooter === seat && <Icon name="moon" />}
              {scoreText(scores[seat])}
            </td>
          ))}
        </tr>
      )),
    [scene.seat, `${scene.scores}`],
  );
  return (
    <table class="figures sheet" data-testid={testId}>
      <thead>
        <tr>
          <th scope="col">{t("sheet.hand")}</th>
          {seats.map((seat) => (
            <th key={seat} scope="col">
              <bdi class="name">{nameOf(seat)}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows}
        {withThisHand && (
          <tr class="muted">
            <th scope="row">{t("table.this_hand")}</th>
            {seats.map((seat) => (
              <td key={seat}>{scoreText(scene.board.points[seat])}</td>
            ))}
          </tr>
        )}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t("table.total.short")}</th>
          {seats.map((seat) => (
            <td key={seat}>
              {scene.scores.length > 0 && at(scene.totals, seat) === least && <Icon name="star" />}
              {scoreText(scene.totals[seat])}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

export function Moon({ scene, nameOf }: Props): JSX.Element | null {
  const moon = moonIn(scene.scores[scene.scores.length - 1], scene.board.rules);
  return (
    moon && (
      <p class="moon" data-testid="moon">
        <Icon name="moon" />
        <span>
          <b>{t("sheet.moon", { name: nameOf(moon.shooter) })}</b>{" "}
          {t(moon.isAdded ? "sheet.moon.about" : "sheet.moon.subtracted")}
        </span>
      </p>
    )
  );
}

export function HandScore({
  scene,
  nameOf,
  isShared,
  isDaily,
  onClose,
}: Props & { isShared: boolean; isDaily: boolean; onClose(): void }): JSX.Element {
  useEffect(() => {
    // With no animation before it, the sheet has all of that time.
    const seconds =
      settings.value.speed === "instant" ? LONGEST_HOLD_SECONDS : SHARED_SHEET_SECONDS;
    const timer = isShared ? setTimeout(onClose, 1000 * seconds) : undefined;
    return () => clearTimeout(timer);
  }, []);
  return (
    <Dialog hidesClose title={t("sheet.done", { n: scene.scores.length })} onClose={onClose}>
      <Moon scene={scene} nameOf={nameOf} />
      {hasRunOut(scene.totals, scene.scores.length, scene.board.rules) && (
        <p class="note" data-testid="tie">
          {t("sheet.tie")} {isDaily && <b>{t("daily.tie", { score: dailyScore(scene) })}</b>}
        </p>
      )}
      <div class="hand-score">
        <ScoreSheet scene={scene} nameOf={nameOf} />
      </div>
      <Button kind="primary" testId="next-hand" onClick={onClose}>
        {t("sheet.next")}
      </Button>
    </Dialog>
  );
}
