// Results that wait for the server. One is dropped only when the server has answered for it.
import { call } from "../api/session";
import type { User } from "../api/types";
import { savedMatch, unsavedResults } from "./matches";
import { belongsTo, type Result, store } from "./store";
import { discardTicket } from "./tickets";

/** Fewer than the server's 20, so that a slow upload still fits in its time-out. */
const AT_ONCE = 10;
const DEFERRED_MS = 10 * 60_000;

const deferredUntil = new Map<string, number>();

export async function allResults(): Promise<Result[]> {
  const stored = await store()
    .then((database) => database.getAll("results"))
    .catch(() => []);
  return [...stored.filter(({ id }) => !unsavedResults.has(id)), ...unsavedResults.values()];
}

export const isDeferred = ({ id }: Result): boolean =>
  (deferredUntil.get(id) ?? 0) > performance.now();

/** Uploads some of the account's results. Returns the points earned, or null if none were due. */
export async function uploadSome(account: User): Promise<number | null> {
  const due = (await allResults())
    .filter((result) => belongsTo(result, account) && !result.rejected && !isDeferred(result))
    .slice(0, AT_ONCE);
  if (!due.length) return null;
  const body = { results: due.map(({ jws }) => jws ?? "") };
  const { results: receipts } = await call("POST /sync/results", { body });
  let points = 0;
  for (const [place, result] of due.entries()) {
    const receipt = receipts[place];
    if (receipt?.status === "credited" || receipt?.status === "duplicate")
      await dropResult(result.id);
    else if (receipt?.status === "rejected")
      await setAside(result, receipt.code ?? "unknown", account);
    else deferredUntil.set(result.id, performance.now() + DEFERRED_MS);
    points += receipt?.ranking_points ?? 0;
  }
  return points;
}

export async function dropResult(id: string): Promise<void> {
  if (!unsavedResults.delete(id)) await (await store()).delete("results", id);
}

export async function retryUnsaved(): Promise<void> {
  for (const result of [...unsavedResults.values()]) await keep(result);
}

async function setAside(result: Result, rejected: string, account: User): Promise<void> {
  await keep({ ...result, rejected });
  const ticket = (await savedMatch(result.id, account))?.ticket;
  if (ticket && ["unknown_ticket", "not_your_ticket"].includes(rejected))
    await discardTicket(ticket.id);
}

async function keep(result: Result): Promise<void> {
  try {
    await (await store()).put("results", result);
    unsavedResults.delete(result.id);
  } catch {
    unsavedResults.set(result.id, result);
  }
}
