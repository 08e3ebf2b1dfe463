import {
  at,
  type Card,
  type Cards,
  cardText,
  QUEEN_OF_SPADES,
  type Rules,
  rankOf,
  STANDARD_RULES,
  type Suit,
  suitOf,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { isBonus } from "../table/jack";
import { cardName, t } from "../text";
import { Figure, isCourt } from "./figures";
import { still } from "./still";

// Drawn, because the font has no suit signs and phones turn them into emoji. Each is 20 by 20.
const SUIT_PATHS = [
  "M10 .5a4.6 4.6 0 0 0-3.9 7A4.6 4.6 0 1 0 9 14c-.2 2.6-1 4.3-2.6 5.5h7.2C12 18.3 11.2 16.6 11 14a4.6 4.6 0 1 0 2.9-6.5A4.6 4.6 0 0 0 10 .5z",
  "M10 0q3.4 5.6 8 10-4.6 4.4-8 10-3.4-5.6-8-10 4.6-4.4 8-10z",
  "M10 19C7 14.5.5 11 .5 6.2a4.9 4.9 0 0 1 9.5-1.7 4.9 4.9 0 0 1 9.5 1.7C19.5 11 13 14.5 10 19z",
  "M10 0C7.5 4.5 1 7.5 1 12a4.2 4.2 0 0 0 8 1.9c-.2 2.7-1 4.4-2.6 5.6h7.2c-1.6-1.2-2.4-2.9-2.6-5.6A4.2 4.2 0 0 0 19 12c0-4.5-6.5-7.5-9-12z",
];

// Drawn, so that the rank stays the only text on a face.
const MINUS_TEN = "M6.5 36h6M16.5 33l3-2v9.5M26 34a3.3 3.4 0 0 1 6.6 0v3.3a3.3 3.4 0 0 1-6.6 0z";

// A browser's translator takes "A" or "K" for a word. SVG has no `translate` property to set.
const UNTRANSLATED: object = { translate: "no" };

const rankText = (card: Card): string => cardText(card).charAt(0).replace("T", "10");

export const SuitSign = ({ suit }: { suit: Suit }): JSX.Element => (
  <svg class={`sign suit-${suit}`} viewBox="0 0 20 20" aria-hidden="true">
    <path d={at(SUIT_PATHS, suit)} />
  </svg>
);

/** A face with no name of its own: whatever holds it gives one. */
export const Face = still(({ card, isBonus }: { card: Card; isBonus?: boolean }) => {
  const path = at(SUIT_PATHS, suitOf(card));
  const kind = card === QUEEN_OF_SPADES ? "queen" : isBonus ? "bonus" : "";
  return (
    <svg
      class={`face notranslate suit-${suitOf(card)} ${kind}`}
      viewBox="0 0 50 70"
      aria-hidden="true"
      {...UNTRANSLATED}
    >
      <rect x="0.5" y="0.5" width="49" height="69" rx="5" />
      <Figure card={card} />
      <text
        x="3.5"
        y="22"
        textLength={rankOf(card) === 10 ? 26 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {rankText(card)}
      </text>
      {!isCourt(card) && <path d={path} transform="translate(34.5 7) scale(.6)" />}
      <path
        d={path}
        class={isCourt(card) ? undefined : "pip"}
        transform={isCourt(card) ? "translate(28 4) scale(.98)" : "translate(9 31) scale(1.6)"}
      />
      {isBonus && (
        <g class="worth" data-testid="bonus">
          <rect x="2" y="27" width="36" height="17" rx="5" />
          <path d={MINUS_TEN} />
        </g>
      )}
    </svg>
  );
});

/** They share one picture, since 39 may be on the table at once. */
export const CardBacks = still(({ count }: { count: number }) => (
  <span class="backs">
    {Array.from({ length: count }, (_, place) => (
      <i key={place} style={{ "--turn": place - (count - 1) / 2 }}>
        <span class="back" />
      </i>
    ))}
  </span>
));

export const nameUnder = (card: Card, rules: Rules): string =>
  isBonus(card, rules) ? t("card.jack", { card: cardName(card) }) : cardName(card);

export const CardRow = ({
  cards,
  rules = STANDARD_RULES,
}: {
  cards: Cards;
  rules?: Rules;
}): JSX.Element => (
  <span
    class="card-row"
    role="img"
    aria-label={cards.map((card) => nameUnder(card, rules)).join(", ")}
  >
    {cards.map((card) => (
      <Face key={card} card={card} isBonus={isBonus(card, rules)} />
    ))}
  </span>
);

/** Small enough for thirteen in a row on the narrowest phone. */
export const Chip = ({
  card,
  isChosen,
  rules = STANDARD_RULES,
}: {
  card: Card;
  isChosen?: boolean;
  rules?: Rules;
}): JSX.Element => (
  <span
    class={`chip suit-${suitOf(card)} ${isBonus(card, rules) ? "bonus" : ""}`}
    aria-current={isChosen}
    translate={false}
    role="img"
    aria-label={nameUnder(card, rules)}
  >
    {rankText(card)}
    <SuitSign suit={suitOf(card)} />
  </span>
);
