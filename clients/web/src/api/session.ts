// Who is playing. An account's refresh token is only ever in an HttpOnly cookie.
import { Remembered } from "../remembered";
import { Signal } from "../signal";
import { Fault, request } from "./http";
import type { Tokens, User } from "./types";

const knownUser = new Remembered<User>("user");
/** Kept beside the cookie, since it is all that a guest has, and signing in replaces the cookie. */
const guestToken = new Remembered<string>("guest");
/** Only the server can clear its cookie, so signing out with no network finishes later. */
const owesLogout = new Remembered<true>("logout");

export const user = new Signal<User | null>(knownUser.get());
export const wasSignedOut = new Signal(false);

let access: string | null = null;
let renewal: Promise<string> | null = null;

addEventListener("storage", ({ key }) => {
  if (key === knownUser.key && knownUser.get()?.id !== user.value?.id) {
    access = null;
    user.set(knownUser.get());
  }
});

export function accessToken(renew = false): Promise<string> {
  if (access && !renew) return Promise.resolve(access);
  // The lock keeps two new tabs from becoming two guests.
  const open = async (): Promise<string> =>
    await (navigator.locks?.request("hearts.session", freshToken) ?? freshToken());
  renewal ??= open().finally(() => {
    renewal = null;
  });
  return renewal;
}

/** A request as the current user. The phone's clock may be wrong, so only a 401 renews a token. */
export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const token = await accessToken();
  const caller = user.value?.id;
  try {
    return await request<T>(method, path, body, token);
  } catch (error) {
    if (!(error instanceof Fault) || error.code !== "not_signed_in") throw error;
    const renewed = await accessToken(true);
    if (user.value?.id !== caller && method !== "GET" && !path.startsWith("/auth/")) throw error;
    return request<T>(method, path, body, renewed);
  }
}

export async function signIn(how: "register" | "login" | "recover", form: object): Promise<Tokens> {
  const tokens = await call<Tokens>("POST", `/auth/${how}`, form);
  if (tokens.guest_joined) guestToken.set(null);
  wasSignedOut.set(false);
  keep(tokens);
  return tokens;
}

export function signOut(): void {
  owesLogout.set(true);
  access = null;
  setUser(null);
}

async function freshToken(): Promise<string> {
  if (owesLogout.get()) {
    await request("POST", "/auth/logout", {});
    owesLogout.set(null);
  }
  const [known, guest] = [knownUser.get(), guestToken.get()];
  const mayHaveCookie = known ? !known.guest : document.cookie.includes("hearts_known=");
  const tokens =
    (mayHaveCookie && (await refreshed({}))) ||
    (guest && (await refreshed({ refresh_token: guest }))) ||
    (await request<Tokens>("POST", "/auth/guest"));
  // The player signed out while this was on its way.
  if (owesLogout.get()) return freshToken();
  if (known && !known.guest && tokens.user.guest) wasSignedOut.set(true);
  return keep(tokens);
}

async function refreshed(body: object): Promise<Tokens | null> {
  try {
    return await request<Tokens>("POST", "/auth/refresh", body);
  } catch (error) {
    if (error instanceof Fault && error.status === 401) return null;
    throw error;
  }
}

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
