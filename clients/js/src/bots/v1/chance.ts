import type { Cards } from "../../rules/cards.js";
import type { View } from "../../rules/view.js";

const GOLDEN = 0x9e3779b97f4a7c15n;

const bits = (cards: Cards): bigint => cards.reduce((sum, card) => sum | (1n << BigInt(card)), 0n);

/** Chance without state: a well-mixed number below 2**32, the same as the server's. */
export function roll(view: View): number {
  let mixed = 0n;
  for (const part of [bits(view.hand), bits(view.board.played), 4 * view.handNo + view.seat]) {
    mixed = BigInt.asUintN(64, (mixed + BigInt(part)) * GOLDEN);
    mixed ^= mixed >> 32n;
  }
  return Number(BigInt.asUintN(64, mixed * GOLDEN) >> 32n);
}
