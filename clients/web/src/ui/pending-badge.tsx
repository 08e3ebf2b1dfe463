import type { JSX } from "preact";
import { holdings } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Icon } from "./icon";

/** The player's own waiting results, and the hook, which counts all that are on the device. */
export function usePending(): { count: number; hook: object; unseenHook: JSX.Element | null } {
  const held = useSignal(holdings);
  const count = held?.waiting.length ?? 0;
  const all = count + (held?.othersWaiting ?? 0);
  const hook = { "data-testid": "pending-results", "data-count": all };
  return { count, hook, unseenHook: all ? <i class="unseen" {...hook} /> : null };
}

export function PendingBadge(): JSX.Element | null {
  const { count, hook, unseenHook } = usePending();
  if (!count) return unseenHook;
  return (
    <span class="badge" role="img" aria-label={t("status.waiting", { count })} {...hook}>
      <Icon name="upload" />
      {count}
    </span>
  );
}
