import { HAND_SIZE, parseCards } from "hearts-client/rules";
import type { JSX } from "preact";
import { standIns } from "../../table/company";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import type { Terms } from "../../table/terms";
import { cardName, t } from "../../text";
import { reasonText } from "../../text/coach";
import { Chip, SuitSign } from "../../ui/card";
import type { Choosing } from "./choosing";
import type { Commentary, Notice } from "./commentary";

interface Props {
  commentary: Commentary;
  choosing: Choosing;
  latest: Latest;
  scene: Scene;
  trial: Terms["trial"];
}

const stepOf = ({ phase, board }: Scene): number =>
  phase === "passing" ? 0 : board.finished.length + 1;

/** The one that stays for as long as it is true, and so outlasts a reload. */
function standing({
  choosing: { hint, isHintComing },
  latest,
  scene,
  trial,
}: Props): Notice | null {
  const count = standIns(latest, scene.seat);
  if (hint) {
    const aim = hint.for_match ? ` ${t("coach.for_match")}` : "";
    return { kind: "hint", text: reasonText(hint.reason) + aim };
  }
  if (isHintComing) return { kind: "thinking", text: t("cue.thinking") };
  if (count) return { kind: "moved_for_you", text: t("cue.moved_for_you", { count }) };
  if (trial && scene.legal.length && stepOf(scene) === trial.mark.trick)
    return { kind: "before", text: t("trial.before"), cards: parseCards(trial.mark.played) };
  // Where no hand has a pass, it is news only in the first.
  const isNews = scene.board.rules.passing !== "none" || scene.handNo === 1;
  if (scene.passDirection === "none" && isNews && scene.hand.length === HAND_SIZE)
    return { kind: "no_pass", text: t("prompt.pass.none") };
  return null;
}

export function Notices(props: Props): JSX.Element {
  const [{ notices, lines }, lasting] = [props.commentary, standing(props)];
  const shown = lasting ? [lasting, ...notices.slice(-1)] : notices;
  return (
    <>
      <div class="notices" aria-hidden="true">
        {shown.map(({ kind, text, cards = [], suit }) => (
          <p key={kind} data-testid={`notice-${kind}`}>
            <span>{text}</span>
            {suit !== undefined && <SuitSign suit={suit} />}
            {cards.map((card) => (
              <Chip key={card} card={card} rules={props.scene.board.rules} />
            ))}
          </p>
        ))}
      </div>
      <p class="unseen" role="status">
        {lasting?.text} {props.choosing.hint?.cards.map(cardName).join(", ")}
      </p>
      <div class="unseen" role="log" data-testid="commentary">
        {lines.map(([key, text]) => (
          <p key={key}>{text}</p>
        ))}
      </div>
    </>
  );
}
