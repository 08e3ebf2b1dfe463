import type { Table } from "hearts-client";
import type { JSX } from "preact";
import { hearts } from "../../hearts";
import { go } from "../../route";
import { remember } from "../../table/known";
import { leaveTable } from "../../table/sitting";
import { isShared, type Terms } from "../../table/terms";
import { backToReview } from "../../table/trial";
import { dateText, t } from "../../text";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/frames";
import { useKept } from "../../ui/kept";
import { useLoaded } from "../../ui/work";
import { HelpTopics } from "../help";
import { RulesList } from "../rules-list";
import { SettingsForm } from "../settings";
import { Invitation } from "./invitation";
import { LeaveDialog, lossWarning } from "./leaving";
import { termsText } from "./mode";

type Part = "settings" | "help" | "rules" | "invite" | "leave" | null;

export function Menu({
  table,
  terms,
  onClose,
}: {
  table: Table;
  terms: Terms;
  onClose(): void;
}): JSX.Element {
  const [part, setPart] = useKept<Part>("menu", null);
  const close = (): void => {
    setPart(null);
    onClose();
  };
  if (part === "leave")
    return (
      <LeaveDialog
        onlineId={terms.isOnline ? terms.id : undefined}
        leave={() => leaveTable(table, terms)}
        onClose={close}
      />
    );
  return (
    <Dialog key={part} title={t(part ?? "table.menu")} onClose={close}>
      {part === "settings" && <SettingsForm />}
      {part === "invite" && terms.code && <Invitation code={terms.code} />}
      {part === "help" && <HelpTopics rules={terms.rules} />}
      {part === "rules" && <RulesList rules={terms.rules} isDaily={terms.kind === "daily"} />}
      {part === "rules" && terms.daily && (
        <p class="muted">
          {t("daily.cue")} {t("daily.first_four")} {t("daily.unranked")}
        </p>
      )}
      {!part && (
        <>
          <Button onClick={() => setPart("settings")}>{t("settings")}</Button>
          <Button onClick={() => setPart("help")}>{t("help")}</Button>
          <Button testId="show-rules" onClick={() => setPart("rules")}>
            {t("rules")}
          </Button>
        </>
      )}
      {!part && terms.trial && (
        <Button testId="back-to-review" onClick={backToReview}>
          {t("trial.back")}
        </Button>
      )}
      {!part && !terms.trial && (
        <>
          <Button testId="go-home" onClick={() => go([], true)}>
            {t(isShared(terms.kind) ? "table.step_away" : "table.later")}
          </Button>
          {isShared(terms.kind) ? (
            <p class="muted centred">
              {t("link.plays_on")} {termsText(terms)}
            </p>
          ) : (
            terms.isOnline && <Expiry id={terms.id} />
          )}
          {terms.code && <Button onClick={() => setPart("invite")}>{t("invite")}</Button>}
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
