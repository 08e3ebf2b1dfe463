// Opens a match's table, at the server or on this device.
import { codeOf, persist, type State, type Table } from "hearts-client";
import { hearts, offline } from "../hearts";
import { go } from "../route";
import { Director } from "./director";
import { amend, isComplete, knownMatch, noteLeft, remember } from "./known";
import type { Terms } from "./terms";

/** Null if the player has no such match. */
export async function sitOnDevice(id: string): Promise<Director | null> {
  try {
    const table = await offline.table(id);
    const director = new Director(table);
    director.setTerms({ ...table.terms, id, isOnline: false, seat: 0, code: null });
    return director;
  } catch (error) {
    if (codeOf(error) === "unknown_match") return null;
    throw error;
  }
}

export async function sitOnline(id: string): Promise<Director> {
  const table = hearts.table(id, { linger: true });
  const director = new Director(table);
  void persist(async () => {
    const known = knownMatch(id);
    if (!isComplete(known) && ["gone", "closed"].includes(table.connection)) return;
    const match = isComplete(known) ? known : remember(await hearts.match(id));
    director.setTerms({ ...match, isOnline: true });
    table.on("state", (state) => noteProgress(id, state));
  });
  director.show.watch(({ isSending }) => {
    // The move may arrive though its answer does not.
    if (isSending && knownMatch(id)?.hasMoved === false) amend(id, { hasMoved: undefined });
  });
  return director;
}

export async function leaveTable(table: Table, { id, isOnline }: Terms): Promise<void> {
  await table.leave();
  if (isOnline) noteLeft(id);
  go([], true);
}

/** For the first screen, which says what leaving costs and why a match has gone. */
function noteProgress(id: string, { view }: State): void {
  const known = knownMatch(id);
  if (!view || !known) return;
  const status = view.phase === "over" ? "over" : "playing";
  const hasMoved = view.hand_no > 1 || view.passed.length > 0;
  if (known.status !== status || known.hasMoved !== hasMoved) amend(id, { status, hasMoved });
  // The time of expiry was the invitation's.
  if (known.status === "waiting") hearts.match(id).then(remember, () => {});
}
