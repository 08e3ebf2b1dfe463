// Costs guessed from version 1's scores, until version 2 of the bots prices cards itself.
import type { Coach } from "../bots/bot.js";
import { type Card, cardsOf, type Move } from "../rules/cards.js";
import type { View } from "../rules/view.js";

export type { Coach };
export const costs = (coach: Coach, view: View): Map<Card, number> =>
  new Map([...coach.scoreCards(view)].map(([card, score]) => [card, Math.floor((0 - score) / 6)]));
export const playsForMatch = (_: Coach, view: View): boolean => Math.max(...view.totals) >= 74;
export function costOf(coach: Coach, view: View, move: Move): number {
  const all = costs(coach, view);
  const sum = (each: Move) => cardsOf(each).reduce((total, c) => total + (all.get(c) ?? 0), 0);
  return Math.max(sum(move) - sum(coach.choose(view)), 0);
}
