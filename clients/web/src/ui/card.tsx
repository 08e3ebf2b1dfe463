import {
  at,
  type Card,
  type Cards,
  cardText,
  QUEEN_OF_SPADES,
  rankOf,
  type Suit,
  suitOf,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { cardName } from "../text";

// Drawn, because the font has no suit signs and phones turn them into emoji. Each is 20 by 20.
const SUIT_PATHS = [
  "M10 .5a4.6 4.6 0 0 0-3.9 7A4.6 4.6 0 1 0 9 14c-.2 2.6-1 4.3-2.6 5.5h7.2C12 18.3 11.2 16.6 11 14a4.6 4.6 0 1 0 2.9-6.5A4.6 4.6 0 0 0 10 .5z",
  "M10 0q3.4 5.6 8 10-4.6 4.4-8 10-3.4-5.6-8-10 4.6-4.4 8-10z",
  "M10 19C7 14.5.5 11 .5 6.2a4.9 4.9 0 0 1 9.5-1.7 4.9 4.9 0 0 1 9.5 1.7C19.5 11 13 14.5 10 19z",
  "M10 0C7.5 4.5 1 7.5 1 12a4.2 4.2 0 0 0 8 1.9c-.2 2.7-1 4.4-2.6 5.6h7.2c-1.6-1.2-2.4-2.9-2.6-5.6A4.2 4.2 0 0 0 19 12c0-4.5-6.5-7.5-9-12z",
];
const HEADWEAR: Record<number, string> = {
  11: "M19 37v-3h4v-3a8 7 0 0 1 16 0v3h4v3z",
  12: "M21 37l-3-9 7 4 6-8 6 8 7-4-3 9z",
  13: "M20 37V26l6 5 5-7 5 7 6-5v11z",
};

const rankText = (card: Card): string => cardText(card).charAt(0).replace("T", "10");

export const SuitSign = ({ suit }: { suit: Suit }): JSX.Element => (
  <svg class={`sign suit-${suit}`} viewBox="0 0 20 20" aria-hidden="true">
    <path d={at(SUIT_PATHS, suit)} />
  </svg>
);

/** A face with no name of its own: whatever holds it gives one. */
export function Face({ card }: { card: Card }): JSX.Element {
  const [path, headwear] = [at(SUIT_PATHS, suitOf(card)), HEADWEAR[rankOf(card)]];
  const kind = card === QUEEN_OF_SPADES ? "queen" : "";
  return (
    <svg class={`face suit-${suitOf(card)} ${kind}`} viewBox="0 0 50 70" aria-hidden="true">
      <rect x="0.5" y="0.5" width="49" height="69" rx="5" />
      <text
        x="4"
        y="22"
        textLength={rankOf(card) === 10 ? 26 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {rankText(card)}
      </text>
      <path d={path} transform="translate(34.5 7) scale(.6)" />
      {headwear && <path class="headwear" d={headwear} transform="translate(-6 2)" />}
      <path
        d={path}
        transform={headwear ? "translate(12.5 41) scale(1.25)" : "translate(9 31) scale(1.6)"}
      />
    </svg>
  );
}

export const CardRow = ({ cards }: { cards: Cards }): JSX.Element => (
  <span class="card-row" role="img" aria-label={cards.map(cardName).join(", ")}>
    {cards.map((card) => (
      <Face key={card} card={card} />
    ))}
  </span>
);

/** Small enough for thirteen in a row on the narrowest phone. */
export const Chip = ({ card, isChosen }: { card: Card; isChosen?: boolean }): JSX.Element => (
  <span
    class={`chip suit-${suitOf(card)}`}
    aria-current={isChosen}
    role="img"
    aria-label={cardName(card)}
  >
    {rankText(card)}
    <SuitSign suit={suitOf(card)} />
  </span>
);
