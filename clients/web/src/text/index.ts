import type { Player } from "hearts-client";
import {
  type Card,
  placeOf,
  QUEEN_OF_SPADES,
  rankOf,
  type Seat,
  suitOf,
} from "hearts-client/rules";
import { settings } from "../settings";
import en from "./en.json";
import km from "./km.json";

export type Key = keyof typeof en;

const CATALOGUES: Record<"en" | "km", Record<Key, string>> = { en, km };

export const t = (key: Key, values: Record<string, string | number> = {}): string =>
  CATALOGUES[settings.value.lang][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** For a key that is partly the server's, which may be newer than this page. */
const known = (key: string, otherwise: Key): Key => (key in en ? (key as Key) : otherwise);

export const errorText = (code: string): string => t(known(`error.${code}`, "error.unknown"));
export const reasonText = (code: string): string => t(known(`reason.${code}`, "reason.best_odds"));

export function cardName(card: Card): string {
  if (card === QUEEN_OF_SPADES) return t("card.queen");
  const rank = rankOf(card) > 10 ? t(`rank.${rankOf(card)}` as Key) : rankOf(card);
  return t("card", { rank, suit: t(`suit.${suitOf(card)}` as Key) });
}

/** Everyone sits South on their own screen, so a bot is named for where the viewer sees it. */
export function seatName(seat: Seat, own: Seat, players: readonly (Player | null)[] = []): string {
  const player = players[seat];
  if (seat === own) return t("you");
  if (!player || player.bot) return t(`seat.${placeOf(seat, own)}` as Key);
  return player.guest ? `${t("guest")} ${seat + 1}` : player.name;
}

/** In digits, since many phones have no Khmer month names. */
export function dateText(moment: string | number): string {
  const date = new Date(moment);
  const minutes = `${date.getMinutes()}`.padStart(2, "0");
  return `${date.getDate()}/${date.getMonth() + 1}/${date.getFullYear()}\u00a0${date.getHours()}:${minutes}`;
}
