/** A card is its place in deck order, so within a suit the higher card compares higher. */
export type Card = number;
/** Always in deck order. */
export type Cards = readonly Card[];
/** A play is one card, and a pass is three. */
export type Move = Card | Cards;
export type Suit = number;

export const [CLUBS, DIAMONDS, HEARTS, SPADES] = [0, 1, 2, 3] as const;
export const SUITS = [CLUBS, DIAMONDS, HEARTS, SPADES] as const;
export const SUIT_SIZE = 13;
export const DECK: Cards = Array.from({ length: 52 }, (_, card) => card);

export const suitOf = (card: Card): Suit => Math.floor(card / SUIT_SIZE);
/** From 2 to 14, the ace. */
export const rankOf = (card: Card): number => (card % SUIT_SIZE) + 2;
export const cardText = (card: Card): string =>
  "23456789TJQKA".charAt(card % SUIT_SIZE) + "CDHS".charAt(suitOf(card));

const BY_TEXT = new Map(DECK.map((card) => [cardText(card), card]));

/** It takes lower case, and 10 for T. */
export function parseCard(text: string): Card {
  const card =
    typeof text === "string" ? BY_TEXT.get(text.toUpperCase().replace("10", "T")) : undefined;
  if (card === undefined)
    throw new RangeError(
      `${JSON.stringify(text)} is not a card, which is a rank and a suit, as in QS`,
    );
  return card;
}

export const TWO_OF_CLUBS = parseCard("2C");
export const QUEEN_OF_SPADES = parseCard("QS");
export const JACK_OF_DIAMONDS = parseCard("JD");

/** Hearts and the queen. The Jack is no point card, whatever it scores. */
export const pointsOf = (card: Card): number =>
  card === QUEEN_OF_SPADES ? 13 : Number(suitOf(card) === HEARTS);
export const pointsIn = (cards: Cards): number => cards.reduce((sum, c) => sum + pointsOf(c), 0);

export const sorted = (cards: Cards): Cards => [...cards].sort((a, b) => a - b);

export function parseCards(texts: readonly string[]): Cards {
  if (!Array.isArray(texts))
    throw new RangeError(`${JSON.stringify(texts)} is not a list of cards`);
  return sorted(texts.map(parseCard));
}

export const cardsOf = (move: Move): Cards => (typeof move === "number" ? [move] : move);
export const inSuit = (cards: Cards, suit: Suit): Cards => cards.filter((c) => suitOf(c) === suit);
export const without = (cards: Cards, gone: Cards): Cards => cards.filter((c) => !gone.includes(c));
/** The cards that beat `card` in its own suit. */
export const above = (cards: Cards, card: Card): Cards =>
  cards.filter((other) => other > card && suitOf(other) === suitOf(card));
/** The cards that lose to `card` in its own suit. */
export const below = (cards: Cards, card: Card): Cards =>
  cards.filter((other) => other < card && suitOf(other) === suitOf(card));

export const lowest = (cards: Cards): Card => at(cards, 0);
export const highest = (cards: Cards): Card => at(cards, cards.length - 1);

/** The item at a place that the caller knows to be filled. */
export function at<T>(items: ArrayLike<T>, place: number): T {
  const item = items[place];
  if (item === undefined) throw new RangeError(`there is nothing at ${place}`);
  return item;
}
