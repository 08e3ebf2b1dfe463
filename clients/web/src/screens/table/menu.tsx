import type { Table } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts } from "../../hearts";
import { go } from "../../route";
import { knownMatch, remember } from "../../table/known";
import { leaveTable } from "../../table/sitting";
import type { Terms } from "../../table/terms";
import { dateText, t } from "../../text";
import { Button } from "../../ui/controls";
import { Dialog, Problem } from "../../ui/frames";
import { useAction, useLoaded } from "../../ui/work";
import { HelpTopics } from "../help";
import { SettingsForm } from "../settings";

export function Menu({
  table,
  terms,
  onClose,
}: {
  table: Table;
  terms: Terms;
  onClose(): void;
}): JSX.Element {
  const [part, setPart] = useState<"settings" | "help" | "leave" | null>(null);
  if (part === "leave")
    return (
      <LeaveDialog
        onlineId={terms.isOnline ? terms.id : undefined}
        leave={() => leaveTable(table, terms)}
        onClose={onClose}
      />
    );
  return (
    <Dialog key={part} title={t(part ?? "table.menu")} onClose={onClose}>
      {part === "settings" && <SettingsForm />}
      {part === "help" && <HelpTopics />}
      {!part && (
        <>
          <Button onClick={() => setPart("settings")}>{t("settings")}</Button>
          <Button onClick={() => setPart("help")}>{t("help")}</Button>
          <Button testId="go-home" onClick={() => go([], true)}>
            {t("table.later")}
          </Button>
          {terms.isOnline && <Expiry id={terms.id} />}
          <Button kind="quiet" testId="leave" onClick={() => setPart("leave")}>
            {t("table.leave")}
          </Button>
        </>
      )}
    </Dialog>
  );
}

/** Every move puts it off, so the server is asked. */
function Expiry({ id }: { id: string }): JSX.Element {
  const moment = useLoaded(() => hearts.match(id).then(remember), id).value?.expires_at;
  return (
    <p class="muted centred" data-testid="expiry">
      {moment ? t("expiry.idle", { date: dateText(moment) }) : t("expiry.unknown")}{" "}
      {lossWarning(id)}
    </p>
  );
}

/** Only an online ranked match in which the player has moved is recorded if unfinished. */
function lossWarning(onlineId?: string): string {
  const match = onlineId ? knownMatch(onlineId) : undefined;
  if (match?.kind !== "ranked" || match.hasMoved === false) return "";
  return t(match.hasMoved ? "table.leave.loss" : "table.leave.loss_if_moved");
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
        {t("table.leave.sure")} <b>{lossWarning(onlineId)}</b>
      </p>
      <Problem code={action.problem} />
      <Button kind="danger" testId="confirm-leave" onClick={() => action.run(leave)}>
        {t("table.leave")}
      </Button>
      <Button onClick={onClose}>{t("cancel")}</Button>
    </Dialog>
  );
}
