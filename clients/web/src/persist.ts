import { Backoff, IN_BACKGROUND } from "./api/backoff";

/** Try `work` until it succeeds, with longer and longer pauses, and at once on regaining the network. */
export async function persist<T>(work: () => Promise<T>): Promise<T> {
  const backoff = new Backoff();
  for (;;) {
    try {
      return await work();
    } catch {
      await new Promise((resolve) => {
        setTimeout(resolve, backoff.nextPause(IN_BACKGROUND));
        addEventListener("online", resolve, { once: true });
      });
    }
  }
}
