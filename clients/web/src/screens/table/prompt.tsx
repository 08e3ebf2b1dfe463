import {
  ALL_POINTS,
  at,
  DECK,
  PASS_SIZE,
  pointsIn,
  trickPoints,
  turnOf,
  without,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { claimingCard } from "../../table/claim";
import type { Director, Show } from "../../table/director";
import type { Scene } from "../../table/scene";
import { signedText, t } from "../../text";
import { Button } from "../../ui/controls";
import { stopRepeatedTap, useGuarded } from "../../ui/last-tap";
import type { Choosing } from "./choosing";
import type { NameOf } from "./sheet";

function promptText({ canMove, isSending, fullTrick }: Show, scene: Scene, nameOf: NameOf): string {
  const turn = turnOf(scene.board);
  if (isSending) return t("prompt.sending");
  if (scene.phase === "passing")
    return t(scene.passed.length ? "prompt.passed" : `prompt.pass.${scene.passDirection}`);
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
  choosing: { picked, hint, confirm },
  nameOf,
}: {
  director: Director;
  show: Show;
  scene: Scene;
  choosing: Choosing;
  nameOf: NameOf;
}): JSX.Element {
  const text = promptText(show, scene, nameOf);
  return (
    <div class={`prompt ${show.canMove ? "on-turn" : ""}`} onClickCapture={stopRepeatedTap}>
      <p aria-hidden="true" class={show.isSending ? "sending" : ""}>
        {text}
        {show.canMove && hint?.costs && <small class="key">{t("coach.costs")}</small>}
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
        scene.hand.length > 1 && (
          <Finish key={scene.hand.length} scene={scene} finish={() => director.finishHand()} />
        )
      )}
    </div>
  );
}

/** Offered once the rest of the hand can change nothing, or is the player's for certain. */
function Finish({ scene, finish }: { scene: Scene; finish(): void }): JSX.Element | null {
  const area = useRef<HTMLDivElement>(null);
  const isGuarded = useGuarded(area, "").includes("finish");
  const canClaim = useMemo(() => claimingCard(scene) !== undefined, [scene]);
  const { finished, penalties, rules } = scene.board;
  const left = without(
    DECK,
    finished.flatMap(({ cards }) => cards),
  );
  const isOpen = left.some((card) => trickPoints([card], rules));
  if (isOpen && !canClaim) return null;
  const isMoon = pointsIn(left) > 0 && at(penalties, scene.seat) + pointsIn(left) === ALL_POINTS;
  return (
    <div ref={area}>
      <button
        type="button"
        class="button primary"
        data-testid="finish-hand"
        data-guard="finish"
        aria-disabled={isGuarded}
        onClick={({ detail }) => (isGuarded && detail) || finish()}
      >
        {t(canClaim ? "table.claim" : "table.finish")}
        {isOpen && (
          <small>{isMoon ? t("table.claim.moon") : signedText(trickPoints(left, rules))}</small>
        )}
      </button>
    </div>
  );
}
