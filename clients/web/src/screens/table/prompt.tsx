import { ALL_POINTS, PASS_SIZE, passDirection, pointsIn, turnOf } from "hearts-client/rules";
import type { JSX } from "preact";
import type { Director, Show } from "../../table/director";
import type { Scene } from "../../table/scene";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import type { Choosing } from "./choosing";
import type { NameOf } from "./sheet";

function promptText({ canMove, isSending, fullTrick }: Show, scene: Scene, nameOf: NameOf): string {
  const turn = turnOf(scene.board);
  if (isSending) return t("prompt.sending");
  if (scene.phase === "passing")
    return t(scene.passed.length ? "prompt.passed" : `prompt.pass.${passDirection(scene.handNo)}`);
  if (canMove) return t(scene.board.trick.cards.length ? "prompt.play" : "prompt.lead");
  return fullTrick === "gone" && turn !== scene.seat
    ? t("prompt.turn", { name: nameOf(turn) })
    : "";
}

/** What the table is waiting for, and the one button that goes with it. */
export function Prompt({
  director,
  show,
  scene,
  choosing,
  nameOf,
}: {
  director: Director;
  show: Show;
  scene: Scene;
  choosing: Choosing;
  nameOf: NameOf;
}): JSX.Element {
  const { picked, confirm } = choosing;
  const text = promptText(show, scene, nameOf);
  const isDecided = pointsIn(scene.board.finished.flatMap(({ cards }) => cards)) === ALL_POINTS;
  return (
    <div class={`prompt ${show.canMove ? "on-turn" : ""}`}>
      <p aria-hidden="true" class={show.isSending ? "sending" : ""}>
        {text}
      </p>
      <span class="unseen" role="status">
        {show.canMove && text}
      </span>
      {!show.canMove ? null : scene.phase === "passing" ? (
        <Button
          key="pass"
          kind="primary"
          testId="confirm-pass"
          isDisabled={picked.length < PASS_SIZE}
          onClick={confirm}
        >
          {t("table.confirm")} {picked.length}/{PASS_SIZE}
        </Button>
      ) : picked.length ? (
        <Button key="play" kind="primary" testId="confirm-play" onClick={confirm}>
          {t("table.play_card")}
        </Button>
      ) : (
        isDecided &&
        scene.hand.length > 1 && (
          <Button
            key="finish"
            kind="primary"
            testId="finish-hand"
            onClick={() => director.finishHand()}
          >
            {t("table.finish")}
          </Button>
        )
      )}
    </div>
  );
}
