// Who is playing. An account's refresh token is only ever in an HttpOnly cookie.
import { Remembered } from "../remembered";
import { Signal } from "../signal";
import { type Answer, codeOf, type Endpoint, Fault, type Input, isOutage, request } from "./http";
import type { Refresh, Tokens, User } from "./types";

const knownUser = new Remembered<User>("user");
/** Kept beside the cookie, since it is all that a guest has, and signing in replaces the cookie. */
const guestToken = new Remembered<string>("guest");
/** Only the server can clear its cookie, so signing out with no network finishes later. */
const owesLogout = new Remembered<true>("logout");

export const user = new Signal<User | null>(knownUser.get());
export const wasSignedOut = new Signal(false);

let access: string | null = null;
let renewal: Promise<string> | null = null;
let lastChange: Promise<unknown> = Promise.resolve();
/** The token of a sign-in that got no answer. Only with it can the same call be repeated. */
let unanswered: string | null = null;

addEventListener("storage", ({ key }) => {
  if (key === knownUser.key && knownUser.get()?.id !== user.value?.id) {
    access = null;
    user.set(knownUser.get());
  }
});

/** One change of tokens at a time, in all tabs. Otherwise two new tabs would become two guests. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const locked = async (): Promise<T> =>
    await (navigator.locks?.request("hearts.session", change) ?? change());
  const done = lastChange.then(locked, locked);
  lastChange = done;
  return done;
}

export function accessToken(renew = false): Promise<string> {
  if (access && !renew) return Promise.resolve(access);
  renewal ??= inTurn(freshToken).finally(() => {
    renewal = null;
  });
  return renewal;
}

/** A request as the current user. The phone's clock may be wrong, so only a 401 renews a token. */
export async function call<E extends Endpoint>(endpoint: E, input: Input<E>): Promise<Answer<E>> {
  const token = await accessToken();
  const caller = user.value?.id;
  try {
    return await request(endpoint, input, token);
  } catch (error) {
    if (!(error instanceof Fault) || error.code !== "not_signed_in") throw error;
    const renewed = await accessToken(true);
    if (user.value?.id !== caller && !endpoint.startsWith("GET")) throw error;
    return request(endpoint, input, renewed);
  }
}

export async function signIn<E extends `POST /auth/${"register" | "login" | "recover"}`>(
  endpoint: E,
  input: Input<E>,
): Promise<Tokens> {
  const send = (token: string): Promise<Tokens> =>
    inTurn(async () => {
      unanswered = null;
      const tokens = await request(endpoint, input, token).catch((error) => {
        if (isOutage(error)) unanswered = token;
        throw error;
      });
      if (tokens.guest_joined) guestToken.set(null);
      wasSignedOut.set(false);
      keep(tokens);
      return tokens;
    });
  try {
    return await send(unanswered ?? (await accessToken()));
  } catch (error) {
    if (codeOf(error) !== "not_signed_in") throw error;
    return send(await accessToken(true));
  }
}

export function signOut(): void {
  owesLogout.set(true);
  access = null;
  setUser(null);
}

async function freshToken(): Promise<string> {
  if (owesLogout.get()) {
    await unlessRefused(request("POST /auth/logout", { body: {} }));
    owesLogout.set(null);
  }
  const [known, guest] = [knownUser.get(), guestToken.get()];
  const mayHaveCookie = known ? !known.guest : document.cookie.includes("hearts_known=");
  const tokens =
    (mayHaveCookie && (await refreshed({}))) ||
    (guest && (await refreshed({ refresh_token: guest }))) ||
    (await request("POST /auth/guest", {}));
  // The player signed out while this was on its way.
  if (owesLogout.get()) return freshToken();
  if (known && !known.guest && tokens.user.guest) wasSignedOut.set(true);
  return keep(tokens);
}

const refreshed = (body: Refresh): Promise<Tokens | null> =>
  unlessRefused(request("POST /auth/refresh", { body }));

const unlessRefused = <T>(answer: Promise<T>): Promise<T | null> =>
  answer.catch((error) => {
    if (error instanceof Fault && [401, 403].includes(error.status)) return null;
    throw error;
  });

function keep(tokens: Tokens): string {
  access = tokens.access_token;
  if (tokens.user.guest) guestToken.set(tokens.refresh_token);
  setUser(tokens.user);
  return access;
}

function setUser(next: User | null): void {
  knownUser.set(next);
  if (next?.id !== user.value?.id) user.set(next);
}
