// REST requests, each of which survives a lost answer.
import { AFTER_LOSS, Backoff } from "./backoff.js";
import { HeartsError, isOutage, retryAfterOf } from "./errors.js";
import type { Answer, Endpoint, Input } from "./types.js";
import { isBrowser, pause } from "./waiting.js";

export const PATIENCE_MS = 12_000;

type Values = Record<string, unknown>;

/** Plain HTTP has no `randomUUID`. */
export const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A server's address with its base path, and no slash at the end. */
export function serverUrl(given: string | URL): string {
  try {
    const { protocol, origin, pathname } = new URL(given, isBrowser() ? location.href : undefined);
    if (given && /^https?:$/.test(protocol)) return origin + pathname.replace(/\/+$/, "");
  } catch {
    // Told below.
  }
  throw new HeartsError("bad_url", `${given} is no address like https://hearts.example.org.`);
}

export class Http {
  /** The keys of requests that never got an answer, for when the caller makes them again. */
  private readonly unanswered = new Map<string, string>();

  constructor(
    private readonly url: string,
    private readonly retries: number,
    private readonly credentials: RequestCredentials,
    private readonly heard: (isReachable: boolean) => void,
  ) {}

  async request<E extends Endpoint>(
    endpoint: E,
    input: Input<E>,
    token?: string,
  ): Promise<Answer<E>> {
    const [method, template = ""] = endpoint.split(" ");
    const { path, query, header, body } = input as Record<string, Values | undefined>;
    const same = JSON.stringify([endpoint, input]);
    const key = this.unanswered.get(same) ?? randomKey();
    this.unanswered.delete(same);
    const headers = {
      ...(method === "POST" && { "Idempotency-Key": key }),
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...header,
    } as Record<string, string>;
    const address = `${this.url}/api/v1${addressOf(template, path, query)}`;
    const options = { method, headers, body: JSON.stringify(body), credentials: this.credentials };
    for (const backoff = new Backoff(); ; ) {
      try {
        return (await this.send(address, options)) as Answer<E>;
      } catch (error) {
        if (!isOutage(error)) throw error;
        if (backoff.failures >= this.retries || retryAfterOf(error) > PATIENCE_MS) {
          if (method === "POST") this.unanswered.set(same, key);
          throw error;
        }
        await pause(backoff.nextPause(AFTER_LOSS, retryAfterOf(error)));
      }
    }
  }

  private async send(address: string, options: RequestInit): Promise<unknown> {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    let response: Response | undefined;
    let answer: { code?: string; detail?: string; reason?: string } | null;
    let retryAfterMs = 0;
    try {
      response = await fetch(address, { ...options, signal: abort.signal });
      retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
      // A captive portal or a proxy answers too, but not in JSON.
      answer = response.status === 204 ? null : await response.json();
    } catch (error) {
      this.heard(false);
      const message = response
        ? `${address} answered ${response.status}, and not as a Hearts server does.`
        : `${address} did not answer (${error}).${originHint(address)}`;
      throw new HeartsError("no_network", message, 0, retryAfterMs);
    } finally {
      clearTimeout(timer);
    }
    this.heard(true);
    if (response.ok) return answer;
    const { code, detail, reason } = answer ?? {};
    throw new HeartsError(code ?? "unknown", detail, response.status, retryAfterMs, reason);
  }
}

function addressOf(template: string, path: Values = {}, query: Values = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  const filled = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${path[name]}`));
  return given.length ? `${filled}?${search}` : filled;
}

/** A browser tells a script nothing that sets a refused origin apart from a dead network. */
const originHint = (address: string): string =>
  isBrowser() && new URL(address).origin !== location.origin
    ? ` If it is running, add ${location.origin} to its HEARTS_ALLOWED_ORIGINS.`
    : "";
