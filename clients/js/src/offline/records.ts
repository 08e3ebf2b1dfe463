// What a device keeps. Records are only ever added to, so that every later version reads them.
import type { Rules } from "../rules/rules.js";
import type { Level, User } from "../types.js";

export interface Owned {
  id: string;
  /** An account, or a visitor. Version 1.0.0 had a guest for a visitor, or null if none was made. */
  owner: User | null;
}

export interface Ticket extends Owned {
  seed: string;
  key: string;
  count: number;
  next: number;
}

export interface SavedMatch extends Owned {
  seed: string;
  difficulty: Level;
  bots: number;
  practice: boolean;
  /**
   * Only where they are not the standard. Such a match has no ticket, and its bots are newer than
   * any page that knows no house rules, which therefore cannot open it.
   */
  rules?: Rules;
  /** Null for an unranked match. */
  ticket: { id: string; key: string; index: number } | null;
  moves: (string | string[])[];
  startedAt: number;
  ending?: { won: boolean; total: number; hands: number };
  hasUndone?: boolean;
  /** Version 1.1.0 and earlier had none. */
  finishedAt?: number;
  /** Every seat's moves, once it has finished, so that a review need not ask the bots again. */
  log?: string;
  /** What each of the player's choices cost, by that version's Expert, so that a review opens sooner. */
  priced?: { bots: number; costs: number[] };
}

/** It has its match's id. */
export interface Result extends Owned {
  jws: string;
  difficulty: Level;
  won: boolean;
  /** Higher for each result that is queued, whatever the clock says. Version 1.0.0 had none. */
  place?: number;
  /** The server's code, for a result that is set aside. */
  rejected?: string;
}

/** Each shelf is by id. It is plain JSON, and a record is replaced and never changed. */
export interface Records {
  tickets: Record<string, Ticket>;
  matches: Record<string, SavedMatch>;
  results: Record<string, Result>;
}

/** Where offline play is kept. Its calls never overlap, and one that fails costs only persistence. */
export interface Store {
  /** Nothing, if nothing has been stored yet. */
  read(): Promise<Records | null | undefined>;
  /**
   * Stores what `edit` makes of the records, wholly or not at all. Where several tabs or programs
   * share the store, no other's update may come between its reading and its writing.
   * `isPrecious` is true of a change that must outlast a loss of power.
   */
  update(
    edit: (stored: Records | null | undefined) => Records,
    isPrecious: boolean,
  ): Promise<unknown>;
}

export const SHELVES = ["tickets", "matches", "results"] as const;
export type Shelf = (typeof SHELVES)[number];

/** No record means that it was removed. */
export type Change = [shelf: Shelf, id: string, record: Owned | undefined];

export const changesBetween = (before: Records, after: Records): Change[] =>
  SHELVES.flatMap((shelf) =>
    Object.keys({ ...before[shelf], ...after[shelf] })
      .filter((id) => before[shelf][id] !== after[shelf][id])
      .map((id): Change => [shelf, id, after[shelf][id]]),
  );

/** A copy, whose shelves may be edited. */
export function withChanges(records: Records | null | undefined, changes: Change[] = []): Records {
  const copy = {
    tickets: { ...records?.tickets },
    matches: { ...records?.matches },
    results: { ...records?.results },
  };
  for (const [shelf, id, record] of changes) {
    if (record) (copy[shelf] as Record<string, Owned>)[id] = record;
    else delete copy[shelf][id];
  }
  return copy;
}

/** Whatever no account owns yet is the current player's. */
export const belongsTo = ({ owner }: Owned, player: User | null): boolean =>
  !owner || owner.guest || owner.id === player?.id;

export const ownedBy = <T extends Owned>(shelf: Record<string, T>, player: User | null): T[] =>
  Object.values(shelf).filter((record) => belongsTo(record, player));

export const accountsIn = (records: Records): User[] =>
  SHELVES.flatMap((shelf) => Object.values<Owned>(records[shelf])).flatMap(({ owner }) =>
    owner?.username ? [owner] : [],
  );

/** Puts in each record's place what `replace` gives for it. */
export function replaceAll(records: Records, replace: (record: Owned) => Owned | undefined): void {
  const changes = SHELVES.flatMap((shelf) =>
    Object.values<Owned>(records[shelf]).map((each): Change => [shelf, each.id, replace(each)]),
  );
  Object.assign(records, withChanges(records, changes));
}
