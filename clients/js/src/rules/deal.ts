// Not `crypto.subtle`, which a page served over plain HTTP does not have.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { type Cards, cardText, DECK, sorted } from "./cards.js";
import { HAND_SIZE } from "./hand.js";
import { SEATS } from "./seats.js";

export const seedHash = (seed: string): string => bytesToHex(sha256(seed));
export const ticketMatchSeed = (ticketSeed: string, index: number): string =>
  seedHash(`${ticketSeed}:${index}`);

export function deal(seed: string, handNo: number): Cards[] {
  const shuffled = DECK.map((card) => ({
    card,
    digest: seedHash(`${seed}:${handNo}:${cardText(card)}`),
  }))
    .sort((a, b) => (a.digest < b.digest ? -1 : 1))
    .map(({ card }) => card);
  return SEATS.map((seat) => sorted(shuffled.slice(seat * HAND_SIZE, (seat + 1) * HAND_SIZE)));
}
