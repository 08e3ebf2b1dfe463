// Arriving from a portal, at `#/portal/{token}`.
import { codeOf, HeartsError } from "hearts-client";
import { hearts, offline } from "./hearts";
import { Signal } from "./signal";

/** What the sign-in would do to the person who is here now, and so must be agreed to. */
export type Question = "replace_account" | "take_wins";

export interface Arrival {
  token: string;
  /** As the token has it. Only the server checks the token, and it may choose another name. */
  name: string;
  question?: Question;
  problem?: string;
}

/** Set while the sign-in is under way, waits for an answer, or has failed. */
export const arrival = new Signal<Arrival | null>(null);

/** Only the origins that the operator lists can frame the page, so a frame's token is the portal's. */
export const isFramed = window.parent !== window;

function claimsOf(token: string): { sub?: unknown; name?: unknown } {
  try {
    const payload = atob(token.split(".")[1]?.replace(/-/g, "+").replace(/_/g, "/") ?? "");
    const bytes = Uint8Array.from(payload, (letter) => letter.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes)) ?? {};
  } catch {
    return {};
  }
}

/** It stands in for a password, and so is never stored. */
let latestToken = "";

export async function deletePortalAccount(): Promise<void> {
  const stale = new HeartsError("portal_proof");
  if (!latestToken) throw stale;
  await hearts.deleteAccount(latestToken).catch((error) => {
    throw codeOf(error) === "bad_portal_token" ? stale : error;
  });
}

/** Whether arriving with this token, or with none, leaves the player as they are. */
export function isSamePlayer(token = ""): boolean {
  const here = hearts.user?.portal_id;
  return token ? Boolean(here) && claimsOf(token).sub === here : !(isFramed && here);
}

/** With no token, the portal says that nobody is signed in there. */
export async function arrive(token = ""): Promise<void> {
  latestToken = token;
  if (!token) {
    if (!isSamePlayer()) void hearts.logout();
    return;
  }
  if (isSamePlayer(token)) {
    // The player is here already, so a stale token or a dead network must not keep them from playing.
    hearts.portal(token).catch(() => {});
    return;
  }
  const { name } = claimsOf(token);
  const arriving = { token, name: typeof name === "string" ? name.slice(0, 64) : "" };
  arrival.set(arriving);
  // Whatever becomes of this sign-in, the newcomer must not play as the last person.
  if (isFramed && hearts.user?.username) void hearts.logout();
  const question = isFramed ? undefined : await questionFor();
  if (question) arrival.set({ ...arriving, question });
  else await enter(arriving);
}

export async function enter({ token, name }: Arrival): Promise<void> {
  arrival.set({ token, name });
  await hearts.portal(token).then(
    () => arrival.set(null),
    (error) => arrival.set({ token, name, problem: codeOf(error) }),
  );
}

async function questionFor(): Promise<Question | undefined> {
  // Storage may have been cleared while the cookie lives on.
  const isHeard = await hearts.accessToken().catch(() => undefined);
  if (hearts.user?.username) return "replace_account";
  if ((await offline.holdings()).waiting.some(({ won }) => won)) return "take_wins";
  if (!hearts.user) return undefined;
  const levels = isHeard && (await hearts.stats().catch(() => undefined));
  return !levels || Object.values(levels).some(({ won }) => won) ? "take_wins" : undefined;
}
