// What the page stores for one player. A phone is shared, so each has a shelf of their own.
import type { Remembered, User } from "hearts-client";
import { hearts } from "./hearts";
import { Signal } from "./signal";

const PLAYERS_KEPT = 16;

type Shelf = Record<string, unknown>;

export interface Owned<T> {
  get(): T | null;
  set(value: T | null): void;
}

/**
 * Goes up whenever another person is at the phone. It stays when nobody becomes a guest, when a
 * guest joins an account, and when a sign-in lapses.
 */
export const person = new Signal(0);

/** The ids that have a shelf, the last to use theirs first. */
const players = hearts.remembered<string[]>("players");
/** Where storage is blocked, these objects are all that holds the values. */
const shelves = new Map<string, Remembered<Shelf>>();
const firstOwner = hearts.owner;
let lastOwner = firstOwner;

function shelfOf(id: string): Remembered<Shelf> {
  const shelf = shelves.get(id) ?? hearts.remembered<Shelf>(`of.${id}`);
  shelves.set(id, shelf);
  return shelf;
}

function store(id: string, shelf: Shelf | null): void {
  const ids = (players.get() ?? []).filter((each) => each !== id);
  if (shelf) ids.unshift(id);
  for (const old of ids.splice(PLAYERS_KEPT)) shelfOf(old).set(null);
  shelfOf(id).set(shelf);
  players.set(ids);
}

/** Lists are joined, the given one first. Any other value replaces the owner's. */
function give({ id }: User, given: Shelf): void {
  const shelf = { ...shelfOf(id).get() };
  for (const [name, value] of Object.entries(given)) {
    const own = shelf[name];
    // A route is a list of strings too, but two of them make no route.
    const areLists = Array.isArray(own) && Array.isArray(value) && name !== "active";
    shelf[name] = areLists ? [...value, ...own] : value;
  }
  store(id, shelf);
}

/** A stored value of whoever is playing. A guest's goes with the guest into its account. */
export function owned<T>(name: string): Owned<T> {
  // Version 1.0.0 stored it with no owner.
  const plain = hearts.remembered<T>(name);
  const [old, heir] = [plain.get(), hearts.owners.heirOf(firstOwner)];
  if (old !== null && heir) give(heir, { [name]: old });
  plain.set(null);
  return {
    get: () => (shelfOf(hearts.owner.id).get()?.[name] as T | undefined) ?? null,
    set(value) {
      const { id } = hearts.owner;
      const { [name]: _, ...others } = shelfOf(id).get() ?? {};
      store(id, value === null ? others : { ...others, [name]: value });
    },
  };
}

/** The same, for a screen to watch. `keep` stores it. */
export function ownedSignal<T>(name: string): Signal<T | null> & { keep(value: T | null): void } {
  const stored = owned<T>(name);
  const signal = new Signal(stored.get());
  const follow = (): void => signal.set(stored.get());
  hearts.on("user", follow);
  addEventListener("storage", follow);
  return Object.assign(signal, {
    keep(value: T | null) {
      stored.set(value);
      follow();
    },
  });
}

hearts.on("joined", ({ visitor, account }) => {
  give(account, shelfOf(visitor.id).get() ?? {});
  store(visitor.id, null);
});
hearts.on("deleted", ({ id }) => store(id, null));
hearts.on("user", () => {
  const isSame = hearts.owners.heirOf(lastOwner)?.id === hearts.owner.id;
  lastOwner = hearts.owner;
  if (!isSame) person.set(person.value + 1);
});
