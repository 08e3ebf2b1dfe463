import { type Card, type Cards, cardText } from "hearts-client/rules";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Advice } from "../../table/bookmark";
import { isBonus } from "../../table/jack";
import { placesOf, type Scene } from "../../table/scene";
import { t } from "../../text";
import { costText } from "../../text/coach";
import { Face, nameUnder } from "../../ui/card";
import { offerFocus } from "../../ui/focus";
import { Icon } from "../../ui/icon";
import { useGuarded } from "../../ui/last-tap";

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

/** The least that a review would mark. It is the figure as shown that counts, so 0.96 is dear. */
const DEAR_POINTS = 1;

interface Props {
  scene: Scene;
  canMove: boolean;
  picked: Cards;
  hint: Advice | undefined;
  onTap(card: Card): void;
}

/** A card keeps its place for the whole hand, so that none slides under the finger. */
export function Hand({ scene, canMove, picked, hint, onTap }: Props): JSX.Element {
  const hand = useRef<HTMLElement>(null);
  const isPassing = scene.phase === "passing";
  const guarded = useGuarded(hand, `${canMove} ${scene.phase} ${scene.hand}`);
  // To the hand and never to a card, which the next Enter would play.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const isAdrift = !focused || focused === document.body || hand.current?.contains(focused);
    if (canMove && isAdrift) offerFocus(hand.current, { preventScroll: true });
  }, [canMove, scene.hand.length]);
  const step = (event: KeyboardEvent): void => {
    const cards = [...(hand.current?.querySelectorAll<HTMLElement>("[aria-disabled=false]") ?? [])];
    const by = KEY_STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const from = cards.indexOf(event.target as HTMLElement);
    cards[(Math.max(from, by < 0 ? 0 : -1) + by + cards.length) % cards.length]?.focus();
  };
  return (
    <section
      ref={hand}
      class="hand"
      tabIndex={-1}
      aria-label={t("table.your_hand")}
      data-testid="hand"
      onKeyDown={step}
    >
      <div>
        {placesOf(scene).map((card) => {
          if (!scene.hand.includes(card)) return <i key={card} />;
          const isNew = scene.board.finished.length === 0 && scene.received.includes(card);
          const [isPicked, isHinted] = [picked.includes(card), hint?.cards.includes(card)];
          const isBarred = canMove && !scene.legal.includes(card);
          const isGuarded = guarded.includes(cardText(card));
          const [cost, isJack] = [hint?.costs?.[cardText(card)], isBonus(card, scene.board.rules)];
          const pin = isPicked
            ? "check"
            : cost === undefined && (isHinted ? "bulb" : isNew && "plus");
          let name = nameUnder(card, scene.board.rules);
          if (isHinted) name = t("card.hinted", { card: name });
          else if (cost !== undefined)
            name = t("coach.card", { card: name, points: costText(cost) });
          else if (isNew) name = t("card.received", { card: name });
          return (
            <button
              key={card}
              type="button"
              class={isBarred ? "barred" : cost === undefined ? "" : "priced"}
              data-card={cardText(card)}
              data-guard={isPassing ? undefined : cardText(card)}
              aria-label={name}
              aria-disabled={!canMove || isBarred || isGuarded ? "true" : "false"}
              aria-pressed={isPicked || (isPassing ? false : undefined)}
              onClick={({ detail }) => (isGuarded && detail) || onTap(card)}
            >
              <Face card={card} isBonus={isJack} />
              {cost !== undefined && <Cost points={cost} isHinted={Boolean(isHinted)} />}
              {pin && (
                <span class="pin">
                  <Icon name={pin} />
                </span>
              )}
            </button>
          );
        })}
      </div>
    </section>
  );
}

/** The style draws the figure, since text in the button would be taken for the card's name. */
const Cost = ({ points, isHinted }: { points: number; isHinted: boolean }): JSX.Element => (
  <span
    class={`cost ${isHinted ? "best" : Number(costText(points)) >= DEAR_POINTS ? "dear" : ""}`}
    data-testid="card-cost"
    data-points={costText(points)}
  >
    {isHinted && (
      <span data-testid="hinted">
        <Icon name="bulb" />
      </span>
    )}
  </span>
);
