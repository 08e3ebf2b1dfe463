// Keeps the device ready to play offline, and its results on their way, with no tap.
import { Backoff, IN_BACKGROUND } from "../api/backoff";
import { isReachable, request, retryAfterOf } from "../api/http";
import { accessToken, user } from "../api/session";
import { Signal } from "../signal";
import { unsavedResults } from "./matches";
import { allResults, retryUnsaved, uploadSome } from "./queue";
import { adoptFromGuests, belongsTo, type Result } from "./store";
import { matchesLeft, stockTickets } from "./tickets";

const ROUTINE_MS = 11 * 60_000;

export interface Holdings {
  /** Null until storage has been read. */
  hasTicket: boolean | null;
  waiting: Result[];
  rejected: Result[];
}

export const holdings = new Signal<Holdings>({ hasTicket: null, waiting: [], rejected: [] });
/** The ranking points that uploads have earned since the last match was opened. */
export const credited = new Signal(0);

const backoff = new Backoff();
let [timer, isRunning, isWantedAgain] = [0, false, false];

export async function countHoldings(): Promise<void> {
  const results = await allResults();
  holdings.set({
    hasTicket: (await matchesLeft(user.value).catch(() => 0)) > 0,
    waiting: results.filter((result) => !result.rejected),
    rejected: results.filter((result) => result.rejected && belongsTo(result, user.value)),
  });
}

export async function upkeep(): Promise<void> {
  await adopt();
  await countHoldings();
  if (isRunning) {
    isWantedAgain = true;
    return;
  }
  [isRunning, isWantedAgain] = [true, false];
  clearTimeout(timer);
  let pause = ROUTINE_MS * (0.5 + Math.random() / 2);
  try {
    await talkToServer();
    backoff.reset();
  } catch (error) {
    // A day's tickets may be used up for hours, and results must not wait for that.
    pause = backoff.nextPause(IN_BACKGROUND, Math.min(pause, retryAfterOf(error)));
  }
  await countHoldings();
  isRunning = false;
  timer = window.setTimeout(upkeep, isWantedAgain ? 0 : pause);
}

export function startUpkeep(): void {
  addEventListener("online", upkeep);
  addEventListener("offline", () => isReachable.set(false));
  document.addEventListener("visibilitychange", () => document.hidden || upkeep());
  addEventListener("beforeunload", (event) => unsavedResults.size && event.preventDefault());
  user.watch(upkeep);
  isReachable.watch(() => isRunning || backoff.failures || upkeep());
  void upkeep();
}

async function adopt(): Promise<void> {
  if (user.value && !user.value.guest) await adoptFromGuests(user.value).catch(() => {});
}

async function talkToServer(): Promise<void> {
  await retryUnsaved();
  await accessToken();
  if (!isReachable.value) await request("GET /info", {});
  while (user.value && !user.value.guest) {
    const points = await uploadSome(user.value);
    if (points === null) break;
    credited.set(credited.value + points);
    await countHoldings();
  }
  await stockTickets();
}
