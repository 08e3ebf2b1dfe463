import { hearts } from "./hearts";
import { arrive, isSamePlayer } from "./portal";
import { Signal } from "./signal";

/** A screen's name and its arguments, as in `#/match/{id}`. The first screen's is empty. */
export type Route = readonly string[];

const MATCH_LOCK = `${hearts.storageName}.match`;
const activeMatch = hearts.remembered<Route>("active");

const fromAddress = (): Route => location.hash.split("/").slice(1).filter(Boolean);
const addressOf = (to: Route): string =>
  location.pathname + location.search + (to.length ? `#/${to.join("/")}` : "");

export const route = new Signal<Route>([]);

export function go(to: Route, replace = false): void {
  if (replace) history.replaceState(history.state, "", addressOf(to));
  else history.pushState({ hasBack: true }, "", addressOf(to));
  route.set(to);
}

export function goBack(): void {
  if (history.state?.hasBack) history.back();
  else go([], true);
}

export const forgetActiveMatch = (): void => activeMatch.set(null);

/** Keep the screen, but have a reload go to the first one. */
export function forgetAddress(): void {
  activeMatch.set(null);
  history.replaceState(history.state, "", addressOf([]));
}

/** Until the returned function is called, a page opened after this tab has died comes back here. */
export function holdMatch(): () => void {
  activeMatch.set(route.value);
  let release = (): void => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  navigator.locks?.request(MATCH_LOCK, { mode: "shared" }, () => held).catch(() => {});
  return () => {
    activeMatch.set(null);
    release();
  };
}

export async function isMatchOpenInAnyTab(): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some((lock) => lock.name === MATCH_LOCK) ?? false;
}

function readAddress(): void {
  const [name, token] = fromAddress();
  if (name !== "portal") route.set(fromAddress());
  else {
    // The token leaves the address at once, so that no history or shared link holds it.
    go([], true);
    void arrive(token);
  }
}

export async function followAddress(): Promise<void> {
  addEventListener("popstate", readAddress);
  const [[name, token], active] = [fromAddress(), activeMatch.get()];
  // A portal that is reloaded opens its frame afresh, at its own address for the game.
  const mayResume = name === "portal" ? isSamePlayer(token) : !name;
  if (name === "portal" && !mayResume) forgetActiveMatch();
  readAddress();
  if (mayResume && Array.isArray(active) && !(await isMatchOpenInAnyTab())) go(active, true);
}
