import { Signal } from "../signal";
import type { Routes } from "./generated/rest";

const PATIENCE_MS = 12_000;

/** Anything that the player is told of, by the code under which its text is kept. */
export class Fault extends Error {
  constructor(
    readonly code: string,
    readonly status = 0,
    readonly retryAfterMs = 0,
  ) {
    super(code);
  }
}

export const codeOf = (error: unknown): string => (error instanceof Fault ? error.code : "unknown");
export const retryAfterOf = (error: unknown): number =>
  error instanceof Fault ? error.retryAfterMs : 0;
export const isOutage = (error: unknown): boolean =>
  error instanceof Fault && (error.code === "no_network" || error.status >= 500);

/** Whether the last request was answered. `navigator.onLine` is true on a dead network. */
export const isReachable = new Signal(navigator.onLine);

export type Endpoint = keyof Routes;
export type Input<E extends Endpoint> = Routes[E]["input"];
export type Answer<E extends Endpoint> = Routes[E]["answer"];

type Values = Record<string, unknown>;

function addressOf(template: string, path: Values = {}, query: Values = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  const filled = template.replace(/\{(\w+)\}/g, (_, name) => `${path[name]}`);
  return `/api/v1${filled}${given.length ? `?${search}` : ""}`;
}

export async function request<E extends Endpoint>(
  endpoint: E,
  input: Input<E>,
  token?: string,
): Promise<Answer<E>> {
  const [method, template = ""] = endpoint.split(" ");
  const { path, query, header, body } = input as Record<string, Values | undefined>;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  const headers = { ...header } as Record<string, string>;
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  let response: Response;
  let answer: unknown;
  let retryAfterMs = 0;
  try {
    const options = { method, headers, body: body ? JSON.stringify(body) : null };
    response = await fetch(addressOf(template, path, query), { ...options, signal: abort.signal });
    retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    // A captive portal or a proxy answers too, but not in JSON.
    answer = response.status === 204 ? null : await response.json();
  } catch {
    isReachable.set(false);
    throw new Fault("no_network", 0, retryAfterMs);
  } finally {
    clearTimeout(timer);
  }
  isReachable.set(true);
  if (response.ok) return answer as Answer<E>;
  const code = (answer as { code?: string } | null)?.code ?? "unknown";
  throw new Fault(code, response.status, retryAfterMs);
}

export const within = <T>(ms: number, work: Promise<T>): Promise<T> =>
  Promise.race([
    work,
    new Promise<never>((_, reject) => setTimeout(() => reject(new Fault("no_network")), ms)),
  ]);
