/** Where the sign-in is kept. `localStorage` is one. */
export interface KeyValueStorage {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** A small value in storage, or in memory where that is missing, blocked or full. */
export class Remembered<T> {
  private unsaved: { value: T | null } | null = null;

  /** `storage` is a function, since merely naming a blocked `localStorage` throws. */
  constructor(
    readonly key: string,
    private readonly storage: () => KeyValueStorage | null,
  ) {}

  get(): T | null {
    try {
      return this.unsaved
        ? this.unsaved.value
        : JSON.parse(this.storage()?.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  set(value: T | null): void {
    this.unsaved = { value };
    try {
      const storage = this.storage();
      if (!storage) return;
      if (value === null) storage.removeItem(this.key);
      else storage.setItem(this.key, JSON.stringify(value));
      this.unsaved = null;
    } catch {
      // It lasts as long as the page.
    }
  }
}
