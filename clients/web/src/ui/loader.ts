// Loads one thing, and keeps trying for as long as trying could help.
import {
  Backoff,
  codeOf,
  HeartsError,
  IN_BACKGROUND,
  isOutage,
  onWaking,
  retryAfterOf,
} from "hearts-client";
import { isReachable } from "../hearts";
import { Signal } from "../signal";

export interface Progress<T> {
  value?: T;
  /** The code of the last failure. It stands beside `value` when a refresh has failed. */
  problem?: string;
  /** Whether asking again would only get the same refusal. */
  isFinal?: boolean;
  /** Whether an answer is awaited that the player asked for. Retries are silent. */
  isBusy?: boolean;
}

const willPass = (error: unknown): boolean =>
  isOutage(error) ||
  codeOf(error) === "no_engine" ||
  (error instanceof HeartsError && [408, 429].includes(error.status));

const isFinal = (error: unknown): boolean =>
  !willPass(error) && !["unknown", "not_signed_in"].includes(codeOf(error));

/** A load may take a seat, so no two overlap, and none starts after the end. */
export class Loader<T> {
  readonly progress = new Signal<Progress<T>>({ isBusy: true });
  private readonly backoff = new Backoff();
  private stage: "idle" | "loading" | "outdated" | "pausing" | "ended" = "idle";
  private timer: ReturnType<typeof setTimeout> | undefined;
  private hasHurried = false;

  constructor(private readonly load: () => Promise<T>) {}

  /** Listens for reasons to try sooner. The returned function ends all loading. */
  watch(): () => void {
    const stops = [onWaking(() => this.resume()), isReachable.watch((is) => is && this.hurry())];
    return () => {
      this.stage = "ended";
      clearTimeout(this.timer);
      for (const stop of stops) stop();
    };
  }

  /** Forgets the value. A load that is under way serves as the new try. */
  retry(): void {
    this.progress.set({ isBusy: true });
    if (this.stage === "idle" || this.stage === "pausing") void this.run();
  }

  /** Keeps the value meanwhile. A load that is under way may be too early, so another follows it. */
  refresh(): void {
    this.progress.set({ value: this.progress.value.value, isBusy: true });
    if (this.stage === "idle" || this.stage === "pausing") void this.run();
    else if (this.stage === "loading") this.stage = "outdated";
  }

  private resume(): void {
    if (this.stage === "pausing") void this.run();
  }

  /** Once a pause, or a route that fails while the others answer would be asked without rest. */
  private hurry(): void {
    if (this.hasHurried || this.stage !== "pausing") return;
    this.hasHurried = true;
    this.resume();
  }

  private async run(): Promise<void> {
    clearTimeout(this.timer);
    this.stage = "loading";
    try {
      const value = await this.load();
      if (!this.isWanted()) return;
      this.backoff.reset();
      this.hasHurried = false;
      this.progress.set({ value });
    } catch (error) {
      if (!this.isWanted()) return;
      if (willPass(error)) this.pause(retryAfterOf(error));
      const { value } = this.progress.value;
      this.progress.set({ value, problem: codeOf(error), isFinal: isFinal(error) });
    }
  }

  /** Closes a load. One that was overtaken is dropped for the next. */
  private isWanted(): boolean {
    if (this.stage === "loading") this.stage = "idle";
    if (this.stage === "outdated") void this.run();
    return this.stage === "idle";
  }

  private pause(retryAfterMs: number): void {
    this.stage = "pausing";
    const end = (): void => {
      this.hasHurried = false;
      // Nobody is looking, and waking will resume it.
      if (!document.hidden) this.resume();
    };
    this.timer = setTimeout(end, this.backoff.nextPause(IN_BACKGROUND, retryAfterMs));
  }
}
