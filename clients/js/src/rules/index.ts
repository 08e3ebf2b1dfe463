// The rules for drawing a table. Here a card is a number, which `parseCard` and `cardText` convert.
export {
  type Board,
  boardAfter,
  boardLedBy,
  brokenRule,
  heartsBroken,
  legalCards,
  turnOf,
} from "./board.js";
export {
  at,
  type Card,
  type Cards,
  CLUBS,
  cardText,
  DECK,
  DIAMONDS,
  HEARTS,
  inSuit,
  lowest,
  type Move,
  parseCard,
  parseCards,
  pointsIn,
  QUEEN_OF_SPADES,
  rankOf,
  SPADES,
  type Suit,
  sorted,
  suitOf,
  without,
} from "./cards.js";
export { HAND_SIZE, PASS_SIZE } from "./hand.js";
export { ALL_POINTS, LOSING_TOTAL } from "./score.js";
export { giver, passDirection, placeOf, SEATS, type Seat } from "./seats.js";
export { type Trick, trickWinner } from "./trick.js";
export type { View as ParsedView } from "./view.js";
