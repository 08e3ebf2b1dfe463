import type { JSX } from "preact";
import { knownMatch } from "../../table/known";
import { isShared } from "../../table/terms";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Dialog, Problem } from "../../ui/frames";
import { useAction } from "../../ui/work";

/** What an unfinished match costs: the day's try, or a loss if it counts and they have moved. */
export function lossWarning(onlineId?: string): string {
  const match = onlineId ? knownMatch(onlineId) : undefined;
  if (match?.daily) return t(match.isInExtraHands ? "daily.leave.scored" : "daily.leave");
  const isAtStake = match?.kind === "ranked" || (match?.rated && match.status === "playing");
  if (!isAtStake || match.hasMoved === false) return "";
  const loss = t(match.hasMoved ? "table.leave.loss" : "table.leave.loss_if_moved");
  return match.rated ? `${loss} ${t("table.leave.rated")}` : loss;
}

function question(onlineId?: string): string {
  const match = onlineId ? knownMatch(onlineId) : undefined;
  if (!match?.kind || !isShared(match.kind)) return t("table.leave.sure");
  if (match.status === "waiting") return t("table.leave.waiting");
  return t(match.code ? "table.leave.friends" : "table.leave.quick");
}

export function LeaveDialog({
  onlineId,
  leave,
  onClose,
}: {
  onlineId: string | undefined;
  leave(): Promise<void>;
  onClose(): void;
}): JSX.Element {
  const action = useAction();
  return (
    <Dialog title={t("table.leave")} onClose={onClose}>
      <p>
        {question(onlineId)} <b>{lossWarning(onlineId)}</b>
      </p>
      <Problem code={action.problem} />
      <Button kind="danger" testId="confirm-leave" onClick={() => action.run(leave)}>
        {t("table.leave")}
      </Button>
      <Button onClick={onClose}>{t("cancel")}</Button>
    </Dialog>
  );
}
