import { Turns } from "../index.js";
import { type Change, changesBetween, type Records, type Store, withChanges } from "./records.js";

/** Changes `records`. `stored` is given only once the store has refused, and is what it has. */
export type Edit<T> = (records: Records, stored?: Records) => T;

/** The device's records. What the store refuses stays in memory, and is offered to it again. */
export class Keeper {
  unsaved: Change[] = [];
  /** Why the store last refused. */
  fault: unknown;
  private stored = withChanges(null);
  private readonly turns = new Turns();

  constructor(private readonly store: Store) {}

  read(): Promise<Records> {
    return this.turns.take(() => this.current());
  }

  /** `edit` is run again if the store refuses, so it must do nothing but edit. */
  update<T>(edit: Edit<T>, isPrecious = false): Promise<T> {
    return this.turns.take(async () => {
      let [records, outcome] = [this.stored, undefined as T];
      try {
        await this.store.update((stored) => {
          records = withChanges(stored, this.unsaved);
          outcome = edit(records);
          return records;
        }, isPrecious);
        [this.stored, this.unsaved] = [records, []];
      } catch (fault) {
        this.fault = fault;
        records = await this.current();
        outcome = edit(records, this.stored);
        this.unsaved = changesBetween(this.stored, records);
      }
      return outcome;
    });
  }

  private async current(): Promise<Records> {
    try {
      this.stored = withChanges(await this.store.read());
    } catch {
      // What it last had will do.
    }
    return withChanges(this.stored, this.unsaved);
  }
}
