// The page's one client, for the server that it came from, and that client's news as signals.
import { Hearts, type User } from "hearts-client";
import { type Holdings, Offline, type Result } from "hearts-client/offline";
import { Signal } from "./signal";

/** No retries: a player who is kept waiting is better served by a match on the device. */
export const hearts = new Hearts(new URL(".", location.href), { autoGuest: true, retries: 0 });
export const offline = new Offline(hearts);

export const user = new Signal(hearts.user);
/** The account whose sign-in has ended. It is still `user`, and plays on this device. */
export const lapsed = new Signal<User | null>(hearts.isLapsed ? hearts.user : null);
/** Null until storage has been read. */
export const holdings = new Signal<Holdings | null>(null);
/** The ranking points that the player's uploads have earned since the last match was opened. */
export const credited = new Signal(0);
/** Whether the account that was signed in has just been deleted. */
export const wasDeleted = new Signal(false);
export const isReachable = new Signal(true);

/** For what the page learns before any request has failed. The next answer takes it back. */
export function assumeUnreachable(): void {
  hearts.isReachable = false;
  isReachable.set(false);
}

/** Storage takes a while to read again, and meanwhile the last player's results must not show. */
function ownPart(held: Holdings): Holdings {
  const isOwn = ({ owner }: Result): boolean =>
    !owner || hearts.owners.heirOf(owner, hearts.owner)?.id === hearts.owner.id;
  const waiting = held.waiting.filter(isOwn);
  const othersWaiting = held.othersWaiting + held.waiting.length - waiting.length;
  return { ...held, waiting, othersWaiting, rejected: held.rejected.filter(isOwn) };
}

hearts.on("user", (player) => {
  const last = user.value;
  if (last?.username || player?.username)
    wasDeleted.set(Boolean(last && !hearts.owners.heirOf(last)));
  credited.set(0);
  holdings.set(holdings.value && ownPart(holdings.value));
  user.set(player);
});
hearts.on("lapsed", (account) => {
  user.set(hearts.user);
  lapsed.set(account);
});
hearts.on("renamed", (account) => user.set(account));
hearts.on("reachable", (isIt) => isReachable.set(isIt));
offline.on("holdings", (held) => holdings.set(held));
offline.on("receipt", ({ ranking_points }) => credited.set(credited.value + ranking_points));
offline.on("queued", () => navigator.storage?.persist?.().catch(() => {}));

if (!navigator.onLine) assumeUnreachable();
addEventListener("offline", assumeUnreachable);
addEventListener("beforeunload", (event) => holdings.value?.isUnsaved && event.preventDefault());
