// Results that wait for the server. One is dropped only when the server has answered for it.
import type { Receipt as Answer } from "../generated/rest.js";
import type { Hearts, User } from "../index.js";
import type { Keeper } from "./keeper.js";
import { ownedBy, type Records, type Result } from "./records.js";

/** Fewer than the server's 20, so that a slow upload still fits in its time-out. */
export const AT_ONCE = 10;

export interface Receipt extends Omit<Answer, "code"> {
  code: Answer["code"] | "sign_in_required";
}

export const GUEST_RECEIPT: Receipt = {
  status: "deferred",
  ranking_points: 0,
  code: "sign_in_required",
  detail: "It waits for the player to register or sign in.",
  match_id: null,
};

/** In the order played. Those with no place are older than all that have one. */
export function waitingFor({ results, matches }: Records, player: User | null): Result[] {
  const startOf = ({ id }: Result): number => matches[id]?.startedAt ?? 0;
  return ownedBy(results, player)
    .filter(({ rejected }) => !rejected)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || startOf(a) - startOf(b));
}

export function enqueue({ results }: Records, result: Result): void {
  const last = Math.max(0, ...Object.values(results).map(({ place }) => place ?? 0));
  results[result.id] = { ...result, place: last + 1 };
}

export async function upload(hearts: Hearts, keeper: Keeper, due: Result[]): Promise<Receipt[]> {
  const body = { results: due.map(({ jws }) => jws ?? "") };
  const { results: receipts } = await hearts.call("POST /sync/results", { body });
  await keeper.update((records) => {
    for (const [place, { id }] of due.entries()) settle(records, id, receipts[place]);
  });
  return receipts;
}

function settle({ results, matches, tickets }: Records, id: string, receipt?: Receipt): void {
  const [result, ticket] = [results[id], matches[id]?.ticket];
  if (receipt?.status === "credited" || receipt?.status === "duplicate") delete results[id];
  if (!result || receipt?.status !== "rejected") return;
  results[id] = { ...result, rejected: receipt.code ?? "unknown" };
  // Any more matches on it would be wasted.
  if (ticket && (receipt.code === "unknown_ticket" || receipt.code === "not_your_ticket"))
    delete tickets[ticket.id];
}
