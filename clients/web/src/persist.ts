const LONGEST_PAUSE_MS = 30_000;

/** Try `work` until it succeeds, with longer and longer pauses, and at once on regaining the network. */
export async function persist<T>(work: () => Promise<T>): Promise<T> {
  for (let pause = 1000; ; pause = Math.min(LONGEST_PAUSE_MS, 2 * pause)) {
    try {
      return await work();
    } catch {
      await new Promise((resolve) => {
        setTimeout(resolve, pause);
        addEventListener("online", resolve, { once: true });
      });
    }
  }
}
