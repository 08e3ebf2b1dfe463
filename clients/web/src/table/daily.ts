// The player's one try at today's deal, which only the server can play.
import { codeOf, type Daily } from "hearts-client";
import { hearts } from "../hearts";
import { ownedSignal, person } from "../owned";
import { go, route } from "../route";
import { remember } from "./known";
import { sitAt } from "./start";

/** With the hour that a change of the clocks may add. */
const LONGEST_DAY_MS = 25 * 3_600_000;

/** When the next deal opens, once today's try is spent. The first screen never asks the server. */
export const spentUntil = ownedSignal<number>("daily");

/** Begins or resumes the try, or shows what became of it. Asking twice makes no second match. */
export async function openDaily(): Promise<void> {
  const [from, player] = [route.value, person.value];
  const match = await hearts.beginDaily().catch((error) => {
    if (hearts.isLapsed && codeOf(error) === "not_signed_in") return null;
    throw error;
  });
  if (person.value !== player) return;
  if (match) remember(match);
  if (route.value !== from) return;
  if (match?.status === "playing") sitAt(match);
  else go(["daily"], from[0] === "daily");
}

export function noteStanding({ date, today, ends_at, match }: Daily): void {
  if (date !== today) return;
  const end = Date.parse(ends_at);
  // A phone whose clock is days behind would go on calling new deals spent.
  const isClockSound = end - Date.now() <= LONGEST_DAY_MS;
  spentUntil.keep(match && match.status !== "playing" && isClockSound ? end : null);
}
