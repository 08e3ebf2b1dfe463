import type { Hearts, Remembered } from "../index.js";
import { belongsTo, type Owned } from "./records.js";

/**
 * Each owner's latest few records of a kind that can be spared, kept beside the sign-in. They have
 * no shelf, since upgrading the database would lock an older page in another tab out of its results.
 */
export class OwnedList<T extends Owned> {
  private readonly list: Remembered<T[]>;

  constructor(
    private readonly hearts: Hearts,
    name: string,
    private readonly kept: number,
  ) {
    this.list = hearts.remembered(name);
    const adopt = (): void => this.keep(this.all());
    hearts.on("user", adopt);
    hearts.on("deleted", adopt);
    adopt();
  }

  /** The current player's, oldest first. */
  own(): T[] {
    return this.all().filter((record) => belongsTo(record, this.hearts.user));
  }

  find(id: string): T | undefined {
    return this.own().find((record) => record.id === id);
  }

  put(record: T): void {
    const all = this.withHeirs([...this.without(record.id), record]);
    const ownerId = all[all.length - 1]?.owner?.id;
    const oldest = all.filter(({ owner }) => owner?.id === ownerId).slice(0, -this.kept);
    this.keep(all.filter((each) => !oldest.includes(each)));
  }

  remove(id: string): void {
    this.keep(this.without(id));
  }

  private without(id: string): T[] {
    return this.all().filter((record) => record.id !== id);
  }

  private all(): T[] {
    return this.withHeirs(this.list.get() ?? []);
  }

  /** Every record goes to its owner's heir, or with a deleted owner. */
  private withHeirs(records: T[]): T[] {
    if (!records.length) return records;
    const { owner: present, owners } = this.hearts;
    return records
      .map((record) => ({ ...record, owner: owners.heirOf(record.owner ?? present, present) }))
      .filter(({ owner }) => owner);
  }

  private keep(records: T[]): void {
    this.list.set(records.length ? records : null);
  }
}
