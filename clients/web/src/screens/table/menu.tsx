import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { go } from "../../route";
import type { Table } from "../../table/table";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Dialog, Problem } from "../../ui/frames";
import { useAction } from "../../ui/work";
import { HelpTopics } from "../help";
import { SettingsForm } from "../settings";

export function Menu({ table, onClose }: { table: Table; onClose(): void }): JSX.Element {
  const [part, setPart] = useState<"settings" | "help" | "leave" | null>(null);
  if (part === "leave")
    return <LeaveDialog leave={() => table.leave().then(() => go([], true))} onClose={onClose} />;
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
          <Button kind="quiet" testId="leave" onClick={() => setPart("leave")}>
            {t("table.leave")}
          </Button>
        </>
      )}
    </Dialog>
  );
}

export function LeaveDialog({
  leave,
  onClose,
}: {
  leave(): Promise<void>;
  onClose(): void;
}): JSX.Element {
  const action = useAction();
  return (
    <Dialog title={t("table.leave")} onClose={onClose}>
      <p>{t("table.leave.sure")}</p>
      <Problem code={action.problem} />
      <Button kind="danger" testId="confirm-leave" onClick={() => action.run(leave)}>
        {t("table.leave")}
      </Button>
      <Button onClick={onClose}>{t("cancel")}</Button>
    </Dialog>
  );
}
