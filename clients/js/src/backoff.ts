/** In milliseconds. A pause is `least` and a random part of a window that doubles each time. */
export interface Pace {
  least: number;
  firstWindow: number;
  lastWindow: number;
}

/** Most likely this phone's own network, so there is no crowd to avoid. */
export const AFTER_LOSS: Pace = { least: 0, firstWindow: 500, lastWindow: 8000 };
/** Every player of that server was told at the same moment. */
export const AFTER_RESTART: Pace = { least: 1000, firstWindow: 8000, lastWindow: 8000 };
export const AFTER_REFUSAL: Pace = { least: 1000, firstWindow: 4000, lastWindow: 16_000 };
/** For work that nobody is watching. */
export const IN_BACKGROUND: Pace = { least: 0, firstWindow: 2000, lastWindow: 20_000 };

/** Spreads retries, so that phones which failed together do not come back together. */
export class Backoff {
  failures = 0;
  private window = 0;

  /** `retryAfterMs` is what the server asked for, which is the same for all and so spread too. */
  nextPause(pace: Pace, retryAfterMs = 0): number {
    this.failures++;
    this.window = Math.min(pace.lastWindow, Math.max(pace.firstWindow, 2 * this.window));
    return Math.max(pace.least, retryAfterMs) + Math.random() * this.window;
  }

  reset(): void {
    this.failures = this.window = 0;
  }
}
