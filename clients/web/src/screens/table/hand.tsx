import { type Card, type Cards, cardText } from "hearts-client/rules";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../../table/scene";
import { cardName, t } from "../../text";
import { Face } from "../../ui/card";
import { offerFocus } from "../../ui/focus";
import { Icon } from "../../ui/icon";

const WIDEST_ROW = 7;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

interface Props {
  scene: Scene;
  canMove: boolean;
  picked: Cards;
  hinted: Cards;
  onTap(card: Card): void;
}

export function Hand({ scene, canMove, picked, hinted, onTap }: Props): JSX.Element {
  const hand = useRef<HTMLElement>(null);
  const playable = (): HTMLElement[] => [
    ...(hand.current?.querySelectorAll<HTMLElement>("[aria-disabled=false]") ?? []),
  ];
  // A played card takes the focus with it, so give it back to the hand on the next turn.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const isAdrift =
      !focused || focused === document.body || focused.matches("[data-card][aria-disabled=true]");
    if (canMove && isAdrift) offerFocus(playable()[0], { preventScroll: true });
  }, [canMove, scene.hand.length]);
  const step = (event: KeyboardEvent): void => {
    const [cards, by] = [playable(), KEY_STEPS[event.key]];
    if (!by) return;
    event.preventDefault();
    cards[
      (cards.indexOf(event.currentTarget as HTMLElement) + by + cards.length) % cards.length
    ]?.focus();
  };
  const count = scene.hand.length;
  const isFresh = scene.board.finished.length === 0;
  return (
    <section
      ref={hand}
      class={`hand ${canMove ? "on-turn" : ""}`}
      style={{ "--row": count > WIDEST_ROW ? Math.ceil(count / 2) : WIDEST_ROW }}
      aria-label={t("table.your_hand")}
      data-testid="hand"
    >
      <div>
        {scene.hand.map((card) => {
          const [isNew, isHinted] = [
            isFresh && scene.received.includes(card),
            hinted.includes(card),
          ];
          const named = { card: cardName(card) };
          return (
            <button
              key={card}
              type="button"
              data-card={cardText(card)}
              aria-label={
                isHinted ? t("card.hinted", named) : isNew ? t("card.received", named) : named.card
              }
              aria-disabled={!canMove || !scene.legal.includes(card) ? "true" : "false"}
              aria-pressed={
                picked.includes(card) || (scene.phase === "passing" ? false : undefined)
              }
              onClick={() => onTap(card)}
              onKeyDown={step}
            >
              <Face card={card} />
              {picked.includes(card) ? (
                <span class="pin">
                  <Icon name="check" />
                </span>
              ) : isHinted ? (
                <span class="pin" data-testid="hinted">
                  <Icon name="bulb" />
                </span>
              ) : (
                isNew && (
                  <span class="pin">
                    <Icon name="plus" />
                  </span>
                )
              )}
            </button>
          );
        })}
      </div>
    </section>
  );
}
