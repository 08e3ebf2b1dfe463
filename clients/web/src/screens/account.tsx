import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hearts, lapsed, user } from "../hearts";
import { deletePortalAccount, isFramed } from "../portal";
import { makeRecoveryCode } from "../recovery";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button } from "../ui/controls";
import { offerFocus } from "../ui/focus";
import { Field, type Fields, Form } from "../ui/form";
import { Problem } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { useAction } from "../ui/work";
import { isReloadUnwelcome } from "../updates";
import { RecoveryNote } from "./recovery-note";
import { SignInForm } from "./sign-in";

export type Task = "change" | "new_code" | "delete";

/** A part of its screen and no dialog, so that it never stands in the way of a match. */
export function Account(props: { onClose(): void; task?: Task | undefined }): JSX.Element {
  const [player, isLapsed] = [useSignal(user), useSignal(lapsed)];
  const name = isLapsed ? null : (player?.username ?? null);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    isReloadUnwelcome.set(true);
    return () => isReloadUnwelcome.set(false);
  }, []);
  useLayoutEffect(() => offerFocus(panel.current), [name]);
  return (
    <section ref={panel} tabIndex={-1} class="panel stack" aria-label={t("account.title")}>
      <header class="row">
        <h2>{name ? t("account.signed_in", { name }) : t("account")}</h2>
        <IconButton icon="close" label={t("close")} onClick={props.onClose} />
      </header>
      {name ? <SignedIn key={name} first={props.task} /> : <SignInForm />}
    </section>
  );
}

function SignedIn({ first }: { first: Task | undefined }): JSX.Element {
  const [task, setTask] = useState<Task | "changed" | undefined>(first);
  const hasPassword = !user.value?.portal_id;
  // The portal does the signing in and out, so here that only amounts to playing as a guest.
  const isPortals = isFramed && !hasPassword;
  const offer = (each: Task): JSX.Element => (
    <Button kind="quiet" onClick={() => setTask(each)}>
      {t(`account.${each}`)}
    </Button>
  );
  if (task && task !== "changed")
    return <TaskForm task={task} hasPassword={hasPassword} onEnd={setTask} />;
  return (
    <>
      <RecoveryNote onMake={() => setTask("new_code")} />
      {hearts.owners.guestsOf(hearts.owner).length > 0 && (
        <p class="note">{t("account.guest_kept")}</p>
      )}
      {task === "changed" && (
        <p class="note good" role="status">
          {t("account.changed")}
        </p>
      )}
      {!isPortals && (
        <Button testId="logout" onClick={() => hearts.logout()}>
          {t("account.logout")}
        </Button>
      )}
      <div class="tasks">
        {hasPassword && offer("change")}
        {hasPassword && offer("new_code")}
        {isPortals && (
          <Button kind="quiet" testId="logout" onClick={() => hearts.logout()}>
            {t("account.as_guest")}
          </Button>
        )}
        {offer("delete")}
      </div>
    </>
  );
}

function TaskForm(props: {
  task: Task;
  hasPassword: boolean;
  onEnd(outcome?: "changed"): void;
}): JSX.Element {
  const { task, hasPassword, onEnd } = props;
  const action = useAction();
  const submit = ({ password = "", new_password = "" }: Fields): void =>
    action.run(async () => {
      if (task === "change") await hearts.changePassword(password, new_password);
      else if (task === "new_code") await makeRecoveryCode(password);
      else await (hasPassword ? hearts.deleteAccount(password) : deletePortalAccount());
      onEnd(task === "change" ? "changed" : undefined);
    });
  return (
    <Form onSubmit={submit}>
      {task === "delete" && <p class="note problem">{t("account.delete.sure")}</p>}
      {task === "new_code" && <p class="muted">{t("account.new_code.about")}</p>}
      {hasPassword && (
        <Field label={t("account.password")} name="password" autocomplete="current-password" />
      )}
      {task === "change" && (
        <Field label={t("account.new_password")} name="new_password" autocomplete="new-password" />
      )}
      <Problem code={action.problem} />
      <div class="pair" aria-busy={action.isBusy}>
        <button
          type="submit"
          value={task}
          class={`button ${task === "delete" ? "danger" : "primary"}`}
        >
          {t(`account.${task}`)}
        </button>
        <Button onClick={() => onEnd()}>{t("cancel")}</Button>
      </div>
    </Form>
  );
}
