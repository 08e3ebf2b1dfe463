// Requests for a new match. Each keeps its Idempotency-Key until the player has sat down at the
// answer, so one whose answer is lost or late is asked again and never made twice.

import { codeOf, isOutage, type MatchInfo, type NewMatch } from "hearts-client";
import { STANDARD_RULES } from "hearts-client/rules";
import { hearts, user } from "../hearts";
import { owned } from "../owned";
import { route } from "../route";
import { areSame } from "./house-rules";
import { knownMatch, leaveMatch, leavings } from "./known";

const KEPT = 30;

export type Wish = NewMatch | "quick";

interface Order {
  userId: string | undefined;
  wish: Wish;
  key: string;
  /** Set once it has been answered. */
  matchId?: string;
}

const stored = owned<Order[]>("orders");
/** The matches that orders have made. They outlast the keys, which a server keeps for a day. */
const ordered = owned<string[]>("ordered");

const orders = (): Order[] => stored.get() ?? [];
const ownOrders = (): Order[] => orders().filter(({ userId }) => userId === user.value?.id);
const drop = (isDone: (order: Order) => boolean): void =>
  stored.set(orders().filter((order) => !isDone(order)));

/** Asks once more if the sign-in had ended, or if the key's match is no longer one to play. */
export async function orderMatch(wish: Wish): Promise<MatchInfo> {
  await hearts.accessToken();
  if (wish === "quick") await leavings.take(async () => {});
  const order = orderFor(wish);
  try {
    const match = await send(order);
    if (match.status === "waiting" || match.status === "playing") return match;
  } catch (error) {
    if (codeOf(error) === "not_signed_in") return send(orderFor(wish));
    if (!["key_reused", "unknown_match"].includes(codeOf(error))) throw error;
  }
  drop(({ key }) => key === order.key);
  return send(orderFor(wish));
}

/** The player has been shown the match, so the next order is for another. */
export function closeOrder(id: string): void {
  drop(({ matchId }) => matchId === id);
  ordered.set(ordered.get()?.filter((each) => each !== id) ?? null);
}

/** Takes out the matches that this device ordered and never showed, and leaves a quick one. */
export async function withoutUnseen(matches: MatchInfo[]): Promise<MatchInfo[]> {
  const strange = matches.filter(({ id }) => !knownMatch(id));
  for (const order of ownOrders()) {
    // Only its key can tell a match whose answer was lost from one begun on another device.
    if (!order.matchId && strange.some((match) => fits(match, order.wish)))
      await send(order).catch(ignoreRefusal);
  }
  for (const { wish, matchId } of ownOrders()) {
    // Others would wait for this seat. Away from the first screen, the player may be asking again.
    if (wish === "quick" && matchId && !knownMatch(matchId) && !route.value.length) {
      await leaveMatch(matchId).catch(ignoreRefusal);
      drop((order) => order.matchId === matchId);
    }
  }
  return matches.filter(({ id }) => knownMatch(id) || !ordered.get()?.includes(id));
}

function ignoreRefusal(error: unknown): void {
  if (isOutage(error)) throw error;
}

function orderFor(wish: Wish): Order {
  const old = ownOrders().find((order) => JSON.stringify(order.wish) === JSON.stringify(wish));
  if (old) return old;
  // Plain HTTP has no randomUUID.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const order = { userId: user.value?.id, wish, key };
  stored.set([order, ...orders()].slice(0, KEPT));
  return order;
}

async function send({ wish, key }: Order): Promise<MatchInfo> {
  const header = { "Idempotency-Key": key };
  const match = await (wish === "quick"
    ? hearts.call("POST /matches/quick", { header })
    : hearts.call("POST /matches", { header, body: wish }));
  stored.set(orders().map((each) => (each.key === key ? { ...each, matchId: match.id } : each)));
  if (!knownMatch(match.id)) ordered.set([match.id, ...(ordered.get() ?? [])].slice(0, KEPT));
  return match;
}

function fits(match: MatchInfo, wish: Wish): boolean {
  if (wish === "quick") return match.kind === "quick";
  const { rules, ...terms } = { humans: 1, ...wish };
  return (
    areSame(match.rules, { ...STANDARD_RULES, ...rules }) &&
    Object.entries(terms).every(([field, value]) => match[field as keyof NewMatch] === value)
  );
}
