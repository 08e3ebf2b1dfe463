/** Runs pieces of work one after another. Given a lock's name, it does so across tabs too. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly lock?: string) {}

  take<T>(work: () => Promise<T>): Promise<T> {
    const done = this.last.then(() => this.locked(work));
    this.last = done.catch(() => {});
    return done;
  }

  private async locked<T>(work: () => Promise<T>): Promise<T> {
    let started: Promise<T> | undefined;
    try {
      if (this.lock) await navigator.locks.request(this.lock, () => (started = work()));
    } catch {
      // Plain HTTP has no locks, and they are refused wherever site data is blocked.
    }
    return started ?? work();
  }
}
