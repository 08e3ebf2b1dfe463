import { type Card, JACK_OF_DIAMONDS, type Rules } from "hearts-client/rules";

export const isBonus = (card: Card, rules: Rules): boolean =>
  rules.jack_of_diamonds && card === JACK_OF_DIAMONDS;
