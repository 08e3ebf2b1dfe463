import { Backoff, IN_BACKGROUND } from "./backoff.js";
import { HeartsError } from "./errors.js";

export const isBrowser = (): boolean => typeof document !== "undefined";

/** Calls `wake` whenever the network or the person may be back. Returns a function to stop. */
export function onWaking(wake: () => void): () => void {
  if (!isBrowser()) return () => {};
  const ifVisible = (): unknown => document.hidden || wake();
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", ifVisible);
  return () => {
    removeEventListener("online", wake);
    document.removeEventListener("visibilitychange", ifVisible);
  };
}

/** Cut short on waking. */
export const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const [timer, stop] = [setTimeout(end, ms), onWaking(end)];
  });

/** Fails with `no_network` if `work` has not finished in time. The work itself goes on. */
export const within = <T>(ms: number, work: Promise<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new HeartsError("no_network", "No answer came.")), ms);
    void work.then(resolve, reject).then(() => clearTimeout(timer));
  });

/** Tries `work` until it succeeds, with longer and longer pauses. */
export async function persist<T>(work: () => Promise<T>): Promise<T> {
  for (const backoff = new Backoff(); ; ) {
    try {
      return await work();
    } catch {
      await pause(backoff.nextPause(IN_BACKGROUND));
    }
  }
}
