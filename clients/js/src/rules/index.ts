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
  JACK_OF_DIAMONDS,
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
export { isStandard, type Rules, readRules, STANDARD_RULES } from "./rules.js";
export {
  ALL_POINTS,
  handScores,
  hasRunOut,
  JACK_POINTS,
  LOSING_TOTAL,
  matchWinner,
  moonShooter,
  trickPoints,
} from "./score.js";
export { giver, passDirection, placeOf, SEATS, type Seat } from "./seats.js";
export { type Trick, trickWinner } from "./trick.js";
export type { View as ParsedView } from "./view.js";
