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
import en from "./en";
import type later from "./en/later";
import km from "./km";

export type Key = keyof typeof en | keyof typeof later;

type Catalogues<Texts> = Record<"en" | "km", Texts>;

const CATALOGUES = { en, km } satisfies Catalogues<typeof en> as Catalogues<Record<Key, string>>;

/** The texts that the first screen does not need come with the other screens. */
export function addTexts(texts: Catalogues<typeof later>): void {
  Object.assign(CATALOGUES.en, texts.en);
  Object.assign(CATALOGUES.km, texts.km);
}

export const t = (key: Key, values: Record<string, string | number> = {}): string =>
  CATALOGUES[settings.value.lang][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** For a key that is partly the server's, which may be newer than this page. */
export const known = (key: string, otherwise: Key): Key =>
  key in CATALOGUES.en ? (key as Key) : otherwise;

export const errorText = (code: string): string => t(known(`error.${code}`, "error.unknown"));

/** With a true minus sign, which is hard to overlook and is read aloud. */
export const scoreText = (score = 0): string => `${score}`.replace("-", "−");
export const signedText = (score = 0): string => (score < 0 ? scoreText(score) : `+${score}`);

export function cardName(card: Card): string {
  if (card === QUEEN_OF_SPADES) return t("card.queen");
  const rank = rankOf(card) > 10 ? t(`rank.${rankOf(card)}` as Key) : rankOf(card);
  return t("card", { rank, suit: t(`suit.${suitOf(card)}` as Key) });
}

type Players = readonly (Player | null)[];

/** At a shared table, guests and bots go by their animals, which are the same on every phone. */
function publicName(seat: Seat, own: Seat, player?: Player | null): string {
  if (player && !player.bot && !player.guest) return player.name;
  return t(known(`animal.${player?.animal}`, `seat.${placeOf(seat, own)}` as Key));
}

export const seatName = (seat: Seat, own: Seat, players: Players = []): string =>
  seat === own ? t("you") : publicName(seat, own, players[seat]);

/** It also tells the player what the others call them. */
export const fullName = (seat: Seat, own: Seat, players: Players): string =>
  seat === own && players[seat]?.animal
    ? t("you.named", { name: publicName(seat, own, players[seat]) })
    : seatName(seat, own, players);

/** A calendar day that the server names as YYYY-MM-DD, which no time zone may shift. */
export const dayText = (day: string): string => day.split("-").reverse().map(Number).join("/");

/** In digits, since many phones have no Khmer month names. */
export function dateText(moment: string | number): string {
  const date = new Date(moment);
  const minutes = `${date.getMinutes()}`.padStart(2, "0");
  return `${date.getDate()}/${date.getMonth() + 1}/${date.getFullYear()}\u00a0${date.getHours()}:${minutes}`;
}
