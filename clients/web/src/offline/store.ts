// What this device keeps in IndexedDB. Records are only ever added to, so every later page reads them.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { User } from "../api/types";
import type { Level } from "../bots/levels";

export interface Owned {
  /** Null for a match that began before the server was ever reached. */
  owner: User | null;
}

export interface Ticket extends Owned {
  id: string;
  seed: string;
  key: string;
  count: number;
  next: number;
}

export interface SavedMatch extends Owned {
  id: string;
  seed: string;
  difficulty: Level;
  bots: number;
  practice: boolean;
  /** Null for an unranked match. */
  ticket: { id: string; key: string; index: number } | null;
  moves: (string | string[])[];
  startedAt: number;
  ending?: { won: boolean; total: number; hands: number };
}

export interface Result extends Owned {
  /** Its match's. */
  id: string;
  jws: string;
  difficulty: Level;
  won: boolean;
  /** The server's code, for a result that is set aside. */
  rejected?: string;
}

interface Schema extends DBSchema {
  tickets: { key: string; value: Ticket };
  matches: { key: string; value: SavedMatch };
  results: { key: string; value: Result };
}

export type Store = IDBPDatabase<Schema>;
export const STORES = ["tickets", "matches", "results"] as const;

let opened: Promise<Store> | null = null;

export function store(): Promise<Store> {
  const forget = (): void => {
    opened = null;
  };
  const open = async (): Promise<Store> =>
    openDB<Schema>("hearts", 1, {
      upgrade(database) {
        for (const name of STORES) database.createObjectStore(name, { keyPath: "id" });
      },
      blocking(_current, _wanted, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
  opened ??= open().catch((error) => {
    forget();
    throw error;
  });
  return opened;
}

/** Whatever no account owns yet is the current player's. */
export const belongsTo = (record: Owned, player: User | null): boolean =>
  !record.owner || record.owner.guest || record.owner.id === player?.id;

/** Give the account all that guests have on this device, before another can sign in. */
export async function adoptFromGuests(account: User): Promise<void> {
  const transaction = (await store()).transaction(STORES, "readwrite");
  const adopt = async (name: (typeof STORES)[number]): Promise<void> => {
    for (const record of await transaction.objectStore(name).getAll()) {
      if (belongsTo(record, null))
        await transaction.objectStore(name).put({ ...record, owner: account });
    }
  };
  await Promise.all([...STORES.map(adopt), transaction.done]);
}

/** For an account that has been deleted, whose results could never be uploaded. */
export async function eraseAllOf(accountId: string): Promise<void> {
  const database = await store();
  for (const name of STORES) {
    for (const { id, owner } of await database.getAll(name)) {
      if (owner?.id === accountId) await database.delete(name, id);
    }
  }
}
