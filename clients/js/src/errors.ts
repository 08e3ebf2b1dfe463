/** Every failure. `code` is the server's, or one of the few that docs/javascript.md adds. */
export class HeartsError extends Error {
  override readonly name = "HeartsError";

  constructor(
    readonly code: string,
    message = code,
    /** The HTTP status, or 0 if there was none. */
    readonly status = 0,
    readonly retryAfterMs = 0,
    /** Narrows the code, as for a name that is refused. */
    readonly reason?: string,
  ) {
    super(message);
  }
}

export const codeOf = (error: unknown): string =>
  error instanceof HeartsError ? error.code : "unknown";

export const statusOf = (error: unknown): number =>
  error instanceof HeartsError ? error.status : 0;

export const retryAfterOf = (error: unknown): number =>
  error instanceof HeartsError ? error.retryAfterMs : 0;

/** Whether the server gave no verdict, so that the same request may yet succeed. */
export const isOutage = (error: unknown): boolean =>
  codeOf(error) === "no_network" || statusOf(error) >= 500;
