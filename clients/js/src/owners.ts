import { randomKey } from "./http.js";
import type { Remembered } from "./remembered.js";
import type { User } from "./types.js";

const FATES_KEPT = 50;

/** An owner's id, and the account that took its place, or null if it was deleted. */
type Fate = [id: string, heir: User | null];

/** A guest that its account could not take in yet. */
type KeptGuest = [accountId: string, refreshToken: string];

/**
 * Whose the things on a device are. An owner is an account, or a visitor: whoever plays between two
 * sign-ins. A visitor needs no network, and lasts however many guests the server makes for it.
 */
export class Owners {
  constructor(
    private readonly visit: Remembered<string>,
    private readonly fates: Remembered<Fate[]>,
    private readonly kept: Remembered<KeptGuest[]>,
  ) {}

  get visitor(): User {
    if (!this.visit.get()) this.visit.set(randomKey());
    return { id: `${this.visit.get()}`, username: null, guest: true, portal_id: null };
  }

  /**
   * Who now has what was this owner's, or null if it is to be erased. `present` gets what is a
   * visitor's of whom nothing is known, as when a browser has cleared only some of its storage.
   */
  heirOf(owner: User, present = owner): User | null {
    const fate = this.fates.get()?.find(([id]) => id === owner.id);
    if (fate) return fate[1];
    return owner.guest && owner.id !== this.visit.get() ? present : owner;
  }

  /** Ends the visit, and gives the visitor that it had, if it had begun. */
  handOver(account: User): User | null {
    if (!this.visit.get()) return null;
    const { visitor } = this;
    this.note([visitor.id, account]);
    this.visit.set(null);
    return visitor;
  }

  /** The refresh tokens of the guests that wait for this account. */
  guestsOf({ id }: User): string[] {
    return (this.kept.get() ?? []).filter(([each]) => each === id).map(([, token]) => token);
  }

  keepGuest({ id }: User, token: string): void {
    this.kept.set([...(this.kept.get() ?? []), [id, token]]);
  }

  dropGuests(...tokens: string[]): void {
    const others = this.kept.get()?.filter(([, token]) => !tokens.includes(token));
    this.kept.set(others?.length ? others : null);
  }

  erase(account: User): void {
    const { id } = account;
    this.dropGuests(...this.guestsOf(account));
    const fates = this.fates.get() ?? [];
    this.fates.set(fates.map(([each, heir]) => [each, heir?.id === id ? null : heir]));
    this.note([id, null]);
  }

  private note(fate: Fate): void {
    this.fates.set([fate, ...(this.fates.get() ?? [])].slice(0, FATES_KEPT));
  }
}
