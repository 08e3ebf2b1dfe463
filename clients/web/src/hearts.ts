// The page's one client, for the server that it came from, and that client's news as signals.
import { Hearts } from "hearts-client";
import { type Holdings, Offline } from "hearts-client/offline";
import { Signal } from "./signal";

/** No retries: a player who is kept waiting is better served by a match on the device. */
export const hearts = new Hearts(new URL(".", location.href), { autoGuest: true, retries: 0 });
export const offline = new Offline(hearts);

export const user = new Signal(hearts.user);
export const wasSignedOut = new Signal(false);
/** Null until storage has been read. */
export const holdings = new Signal<Holdings | null>(null);
/** The ranking points that uploads have earned since the last match was opened. */
export const credited = new Signal(0);
export const isReachable = new Signal(true);

export const waitingCount = (held: Holdings | null): number =>
  held ? held.waiting.length + held.othersWaiting : 0;

/** For what the page learns before any request has failed. The next answer takes it back. */
export function assumeUnreachable(): void {
  hearts.isReachable = false;
  isReachable.set(false);
}

hearts.on("user", (player) => {
  if (player?.username) wasSignedOut.set(false);
  user.set(player);
});
hearts.on("expired", () => wasSignedOut.set(true));
hearts.on("reachable", (isIt) => isReachable.set(isIt));
offline.on("holdings", (held) => holdings.set(held));
offline.on("receipt", ({ ranking_points }) => credited.set(credited.value + ranking_points));
offline.on("queued", () => navigator.storage?.persist?.().catch(() => {}));

if (!navigator.onLine) assumeUnreachable();
addEventListener("offline", assumeUnreachable);
addEventListener("beforeunload", (event) => holdings.value?.isUnsaved && event.preventDefault());
