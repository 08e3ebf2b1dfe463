import type { JSX } from "preact";
import { holdings, waitingCount } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Icon } from "./icon";

export function PendingBadge(): JSX.Element | null {
  const count = waitingCount(useSignal(holdings));
  return count ? (
    <span
      class="badge"
      role="img"
      aria-label={t("status.waiting", { count })}
      data-testid="pending-results"
      data-count={count}
    >
      <Icon name="upload" />
      {count}
    </span>
  ) : null;
}
