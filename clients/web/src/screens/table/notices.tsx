import { HAND_SIZE, passDirection } from "hearts-client/rules";
import type { JSX } from "preact";
import { standIns } from "../../table/company";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { cardName, reasonText, t } from "../../text";
import { Chip, SuitSign } from "../../ui/card";
import type { Choosing } from "./choosing";
import type { Commentary, Notice } from "./commentary";

interface Props {
  commentary: Commentary;
  choosing: Choosing;
  latest: Latest;
  scene: Scene;
}

/** The one that stays for as long as it is true, and so outlasts a reload. */
function standing({ choosing: { hint, isHintComing }, latest, scene }: Props): Notice | null {
  const count = standIns(latest, scene.seat);
  if (hint) return { kind: "hint", text: reasonText(hint.reason) };
  if (isHintComing) return { kind: "thinking", text: t("cue.thinking") };
  if (count) return { kind: "moved_for_you", text: t("cue.moved_for_you", { count }) };
  if (passDirection(scene.handNo) === "none" && scene.hand.length === HAND_SIZE)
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
              <Chip key={card} card={card} />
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
