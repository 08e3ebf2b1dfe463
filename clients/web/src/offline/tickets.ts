import { call, user } from "../api/session";
import type { User } from "../api/types";
import { belongsTo, store, type Ticket } from "./store";

const RENEW_BELOW = 100;

const isUsable = (ticket: Ticket, player: User | null): boolean =>
  belongsTo(ticket, player) && ticket.next < ticket.count;

export async function matchesLeft(player: User | null): Promise<number> {
  const tickets = await (await store()).getAll("tickets");
  return tickets
    .filter((ticket) => isUsable(ticket, player))
    .reduce((sum, { count, next }) => sum + count - next, 0);
}

export async function stockTickets(): Promise<void> {
  const owner = user.value;
  if (!owner || (await matchesLeft(owner)) >= RENEW_BELOW) return;
  const ticket = await call("POST /sync/tickets", {});
  if (user.value === owner) await (await store()).put("tickets", { ...ticket, next: 0, owner });
}

/** The ticket as it was, whose `next` is now spent. One transaction, so no two tabs get the same. */
export async function spendIndex(player: User | null): Promise<Ticket | undefined> {
  const transaction = (await store()).transaction("tickets", "readwrite", { durability: "strict" });
  const spend = async (): Promise<Ticket | undefined> => {
    const ticket = (await transaction.store.getAll()).find((each) => isUsable(each, player));
    if (ticket) await transaction.store.put({ ...ticket, next: ticket.next + 1 });
    return ticket;
  };
  return (await Promise.all([spend(), transaction.done]))[0];
}

/** For a ticket that the server will not honour, on which any more matches would be wasted. */
export async function discardTicket(id: string): Promise<void> {
  await (await store()).delete("tickets", id);
}
