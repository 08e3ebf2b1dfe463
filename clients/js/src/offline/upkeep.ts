import { Backoff, type Hearts, IN_BACKGROUND, onWaking, retryAfterOf } from "../index.js";

const ROUTINE_MS = 11 * 60_000;

/** Runs `work` now and then, and whenever it may have become possible. */
export function keepUp(
  hearts: Hearts,
  work: () => Promise<void>,
  onResult: (run: () => void) => () => void,
): () => void {
  const backoff = new Backoff();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [isRunning, isWantedAgain, isStopped] = [false, false, false];

  async function run(): Promise<void> {
    isWantedAgain = isRunning;
    if (isRunning) return;
    isRunning = true;
    clearTimeout(timer);
    let pause = ROUTINE_MS * (0.5 + Math.random() / 2);
    try {
      await work();
      backoff.reset();
    } catch (error) {
      // A day's tickets may be used up for hours, and results must not wait for that.
      pause = backoff.nextPause(IN_BACKGROUND, Math.min(pause, retryAfterOf(error)));
    }
    isRunning = false;
    if (!isStopped) timer = setTimeout(run, isWantedAgain ? 0 : pause);
  }

  const stops = [
    onWaking(run),
    onResult(run),
    hearts.on("user", run),
    hearts.on("lapsed", run),
    hearts.on("reachable", () => isRunning || backoff.failures || run()),
  ];
  void run();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
