/** A small value in localStorage, or in memory where that is blocked or full. */
export class Remembered<T> {
  readonly key: string;
  private unsaved: { value: T | null } | null = null;

  constructor(name: string) {
    this.key = `hearts.${name}`;
  }

  get(): T | null {
    try {
      return this.unsaved
        ? this.unsaved.value
        : JSON.parse(localStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  set(value: T | null): void {
    try {
      if (value === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(value));
      this.unsaved = null;
    } catch {
      this.unsaved = { value };
    }
  }
}
