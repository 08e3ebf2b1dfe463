import { promisifyRequest as done } from "idb-keyval";
import { within } from "../index.js";
import {
  type Change,
  changesBetween,
  type Owned,
  type Records,
  SHELVES,
  type Store,
  withChanges,
} from "./records.js";

/** Some browsers never answer. Play then goes on from memory, until they do. */
const OPENING_MS = 8000;

async function readAll(transaction: IDBTransaction): Promise<Records> {
  const shelves = SHELVES.map(async (shelf) => {
    const records = await done<Owned[]>(transaction.objectStore(shelf).getAll());
    return records.map((each): Change => [shelf, each.id, each]);
  });
  return withChanges(null, (await Promise.all(shelves)).flat());
}

async function connect(name: string, lost: () => void): Promise<IDBDatabase> {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    for (const shelf of SHELVES) request.result.createObjectStore(shelf, { keyPath: "id" });
  };
  const database = await done(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    lost();
  };
  return database;
}

export function indexedDb(name: string): Store {
  let tries: Promise<IDBDatabase>[] | undefined;
  const forget = (): void => {
    tries = undefined;
  };
  function open(): Promise<IDBDatabase> {
    if (!tries) {
      const opening = connect(name, forget);
      opening.catch(forget);
      tries = [opening, within(OPENING_MS, opening)];
    }
    return Promise.race(tries);
  }
  return {
    read: async () => readAll((await open()).transaction(SHELVES)),
    async update(edit, isPrecious) {
      const durability = isPrecious ? "strict" : "default";
      const transaction = (await open()).transaction(SHELVES, "readwrite", { durability });
      const write = async (): Promise<void> => {
        const stored = await readAll(transaction);
        try {
          for (const [shelf, id, record] of changesBetween(stored, edit(stored))) {
            const records = transaction.objectStore(shelf);
            if (record) records.put(record);
            else records.delete(id);
          }
        } catch (error) {
          transaction.abort();
          throw error;
        }
      };
      await Promise.all([write(), done(transaction)]);
    },
  };
}
