// Calls back a player who has gone to another tab or app, while other people wait for them.
import type { State, Table } from "hearts-client";
import { t } from "../text";
import { sound } from "../ui/sound";

const VIBRATION_MS = [200, 100, 200];

type Reason = "started" | "turn" | "rematch" | "reconnected";

function setTitle(reason?: Reason): void {
  document.title = reason ? `● ${t(`call.${reason}`)} · ${t("app.name")}` : t("app.name");
}

export function call(reason: Reason): void {
  if (document.hidden) setTitle(reason);
  sound("call");
  // A browser refuses, and complains, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(VIBRATION_MS);
}

/** Names the decision that is the player's to make, if there is one. */
export const decisionIn = ({ view }: State): string | null =>
  view?.legal.length ? `${view.hand_no} ${view.phase} ${view.hand.length}` : null;

function reasonFor(before: State | null, after: State): Reason | null {
  if (before && !before.view && after.view) return "started";
  if (decisionIn(after) && decisionIn(after) !== (before && decisionIn(before))) return "turn";
  return before && after.table?.rematch && !before.table?.rematch ? "rematch" : null;
}

/** Until the returned function is called. */
export function callWhileHidden(table: Table): () => void {
  let last: State | null = null;
  const stop = table.on("state", (state) => {
    const [before, reason] = [last, reasonFor(last, state)];
    last = state;
    if (!state.table || !document.hidden) return;
    if (reason) call(reason);
    else if (before && decisionIn(before) && !decisionIn(state)) setTitle();
  });
  const retitle = (): void =>
    setTitle(document.hidden && last?.table && decisionIn(last) ? "turn" : undefined);
  document.addEventListener("visibilitychange", retitle);
  return () => {
    stop();
    document.removeEventListener("visibilitychange", retitle);
    setTitle();
  };
}
