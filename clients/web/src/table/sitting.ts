// Opens a match's table, at the server or on this device.
import { codeOf, persist, type State, type Table } from "hearts-client";
import { readRules } from "hearts-client/rules";
import { hearts, offline } from "../hearts";
import { go } from "../route";
import { Director } from "./director";
import { amend, isComplete, knownMatch, leaveMatch, noteLeft, remember } from "./known";
import type { Terms } from "./terms";
import { TRIAL_BOOKMARK } from "./trial";

/** Null if the player has no such match. */
export async function sitOnDevice(id: string): Promise<Director | null> {
  try {
    const table = await offline.table(id);
    const [{ retry }, seat] = [table, table.view?.seat ?? 0];
    const director = new Director(table, retry ? TRIAL_BOOKMARK : id);
    director.setTerms({ ...table.terms, id, isOnline: false, seat, code: null, trial: retry });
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
    director.setTerms({ ...match, rules: readRules(match.rules), isOnline: true });
    table.on("state", (state) => noteProgress(id, state));
  });
  director.show.watch(({ isSending }) => {
    // The move may arrive though its answer does not.
    if (isSending && knownMatch(id)?.hasMoved === false) amend(id, { hasMoved: undefined });
  });
  return director;
}

/** A seat is kept, but for one in a quick match's wait, where it would only hold strangers up. */
export function getUp(table: Table): void {
  const { kind, status } = knownMatch(table.id) ?? {};
  const isHeld = !["replaced", "gone", "closed"].includes(table.connection);
  table.close();
  if (isHeld && kind === "quick" && status === "waiting") leaveMatch(table.id).catch(() => {});
}

export async function leaveTable(table: Table, { id, isOnline, daily }: Terms): Promise<void> {
  await table.leave();
  if (isOnline) noteLeft(id);
  go(daily ? ["daily", daily] : [], true);
}

/** For other screens, which say what leaving costs, why a match has gone and what a check shows. */
function noteProgress(id: string, { view }: State): void {
  const known = knownMatch(id);
  if (!known) return;
  if (!known.isHashEarly && (!view || (view.hand_no === 1 && view.phase === "passing")))
    amend(id, { isHashEarly: true });
  if (!view) return;
  const status = view.phase === "over" ? "over" : "playing";
  const hasMoved = view.hand_no > 1 || view.passed.length > 0;
  if (known.status !== status || known.hasMoved !== hasMoved) amend(id, { status, hasMoved });
  if (view.hand_no > (known.rules?.hands ?? Infinity) && !known.isInExtraHands)
    amend(id, { isInExtraHands: true });
  // The time of expiry was the invitation's.
  if (known.status === "waiting") hearts.match(id).then(remember, () => {});
}
