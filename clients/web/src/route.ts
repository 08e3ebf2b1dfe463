import { hearts } from "./hearts";
import { owned, person } from "./owned";
import { arrive, isSamePlayer } from "./portal";
import { Signal } from "./signal";

/** A screen's name and its arguments, as in `#/match/{id}`. The first screen's is empty. */
export type Route = readonly string[];

/** The screens that are not for the next person. */
const PERSONAL = ["match", "device", "review", "try"];
const MATCH_LOCK = `${hearts.storageName}.match`;
const activeMatch = owned<Route>("active");

const fromAddress = (): Route => location.hash.split("/").slice(1).filter(Boolean);
const addressOf = (to: Route): string =>
  location.pathname + location.search + (to.length ? `#/${to.join("/")}` : "");

export const route = new Signal<Route>([]);

export function go(to: Route, replace = false): void {
  if (replace) history.replaceState({ hasBack: history.state?.hasBack }, "", addressOf(to));
  else history.pushState({ hasBack: true }, "", addressOf(to));
  route.set(to);
}

export function goBack(): void {
  if (history.state?.hasBack) history.back();
  else go([], true);
}

export const forgetActiveMatch = (): void => activeMatch.set(null);

/** Back and Forward still come to this screen. */
export const goHomeAtReload = (): void =>
  history.replaceState({ ...history.state, isSpent: true }, "");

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
  person.watch(() => PERSONAL.includes(route.value[0] ?? "") && go([], true));
  if (history.state?.isSpent) go([], true);
  const [[name, token], active] = [fromAddress(), activeMatch.get()];
  // A portal that is reloaded opens its frame afresh, at its own address for the game.
  const mayResume = name === "portal" ? isSamePlayer(token) : !name;
  if (name === "portal" && !mayResume) forgetActiveMatch();
  readAddress();
  if (mayResume && Array.isArray(active) && !(await isMatchOpenInAnyTab())) go(active, true);
}
