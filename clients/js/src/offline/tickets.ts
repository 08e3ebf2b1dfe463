import type { Ticket as Issued } from "../generated/rest.js";
import type { Hearts, User } from "../index.js";
import type { Keeper } from "./keeper.js";
import { ownedBy, type Records, type Ticket } from "./records.js";

const RENEW_BELOW = 100;

export const matchesLeft = ({ tickets }: Records, player: User | null): number =>
  ownedBy(tickets, player).reduce((sum, { count, next }) => sum + count - next, 0);

export async function stockTickets(hearts: Hearts, keeper: Keeper): Promise<void> {
  if (matchesLeft(await keeper.read(), hearts.user) >= RENEW_BELOW) return;
  if (!(await hearts.accessToken())) return;
  const { owner } = hearts;
  const ticket = await hearts.call("POST /sync/tickets");
  if (hearts.owner.id !== owner.id) return;
  await keeper.update((records) => addTicket(records, ticket, owner));
}

export function addTicket({ tickets }: Records, ticket: Issued, owner: User): void {
  tickets[ticket.id] ??= { ...ticket, next: 0, owner };
}

/** The ticket as it was, whose `next` is now spent. One that is begun is used up before the next. */
export function spendIndex(
  { tickets }: Records,
  player: User | null,
  stored?: Records,
): Ticket | undefined {
  // A store that has the ticket and cannot note this would give out the same index after a reload.
  const ticket = ownedBy(tickets, player)
    .sort((a, b) => b.next - a.next)
    .find(({ id, next, count }) => next < count && !stored?.tickets[id]);
  if (ticket) tickets[ticket.id] = { ...ticket, next: ticket.next + 1 };
  return ticket;
}
