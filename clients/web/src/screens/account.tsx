import type { SignedIn as Entered } from "hearts-client";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hearts, user } from "../hearts";
import { deletePortalAccount } from "../portal";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button, Field, type Fields, Form } from "../ui/controls";
import { offerFocus } from "../ui/focus";
import { Problem } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { useAction, useLoaded } from "../ui/work";
import { isReloadUnwelcome } from "../updates";

/** A part of the first screen and no dialog, so that it never stands in the way of a match. */
export function Account({ onClose }: { onClose(): void }): JSX.Element {
  const player = useSignal(user);
  const [entered, setEntered] = useState<Entered | null>(null);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    isReloadUnwelcome.set(true);
    return () => isReloadUnwelcome.set(false);
  }, []);
  useLayoutEffect(() => offerFocus(panel.current), [player?.username ?? null]);
  return (
    <section ref={panel} tabIndex={-1} class="panel stack" aria-label={t("account.title")}>
      <header class="row">
        <h2>
          {player?.username ? t("account.signed_in", { name: player.username }) : t("account")}
        </h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </header>
      {player?.username ? (
        <SignedIn entered={entered?.id === player.id ? entered : null} />
      ) : (
        <SignedOut onEnter={setEntered} />
      )}
    </section>
  );
}

function SignedOut({ onEnter }: { onEnter(entered: Entered): void }): JSX.Element {
  const [hasForgotten, setForgotten] = useState(false);
  const action = useAction();
  const canRegister = useLoaded(() => hearts.info(), "").value?.registration !== false;
  const submit = (
    { username = "", password = "", recovery_code = "" }: Fields,
    button: string,
  ): void =>
    action.run(async () => {
      if (hasForgotten) onEnter(await hearts.recover(username, recovery_code, password));
      else onEnter(await hearts[button === "register" ? button : "login"](username, password));
    });
  return (
    <Form onSubmit={submit}>
      <p class="muted">{t("account.about")}</p>
      <Field label={t("account.username")} name="username" autocomplete="username" />
      {hasForgotten && (
        <Field label={t("account.recovery_code")} name="recovery_code" autocomplete="off" />
      )}
      <Field
        label={t(hasForgotten ? "account.new_password" : "account.password")}
        name="password"
        autocomplete={hasForgotten ? "new-password" : "current-password"}
      />
      <Problem code={action.problem} />
      <div class="pair" aria-busy={action.isBusy}>
        <button
          type="submit"
          class="button primary"
          data-testid={hasForgotten ? "recover" : "login"}
        >
          {t(hasForgotten ? "account.recover" : "account")}
        </button>
        {!hasForgotten && canRegister && (
          <button type="submit" class="button" value="register" data-testid="register">
            {t("account.register")}
          </button>
        )}
      </div>
      <Button kind="quiet" onClick={() => setForgotten(!hasForgotten)}>
        {t(hasForgotten ? "cancel" : "account.forgot")}
      </Button>
    </Form>
  );
}

function SignedIn({ entered }: { entered: Entered | null }): JSX.Element {
  const [task, setTask] = useState<"change" | "delete" | "changed" | null>(null);
  const hasPassword = !user.value?.portal_id;
  const action = useAction();
  const submit = ({ password = "", new_password = "" }: Fields): void =>
    action.run(async () => {
      if (task === "change") {
        await hearts.changePassword(password, new_password);
        return setTask("changed");
      }
      await (hasPassword ? hearts.deleteAccount(password) : deletePortalAccount());
    });
  if (task === "change" || task === "delete") {
    return (
      <Form onSubmit={submit}>
        {task === "delete" && <p class="note problem">{t("account.delete.sure")}</p>}
        {hasPassword && (
          <Field label={t("account.password")} name="password" autocomplete="current-password" />
        )}
        {task === "change" && (
          <Field
            label={t("account.new_password")}
            name="new_password"
            autocomplete="new-password"
          />
        )}
        <Problem code={action.problem} />
        <div class="pair" aria-busy={action.isBusy}>
          <button type="submit" class={`button ${task === "delete" ? "danger" : "primary"}`}>
            {t(`account.${task}`)}
          </button>
          <Button onClick={() => setTask(null)}>{t("cancel")}</Button>
        </div>
      </Form>
    );
  }
  return (
    <>
      {entered?.recovery_code && (
        <p class="note">
          {t("account.keep_code")}
          <code class="code" data-testid="recovery-code">
            {entered.recovery_code}
          </code>
        </p>
      )}
      {entered?.guest_kept && <p class="note">{t("account.guest_kept")}</p>}
      {task === "changed" && (
        <p class="note good" role="status">
          {t("account.changed")}
        </p>
      )}
      <Button testId="logout" onClick={() => hearts.logout()}>
        {t("account.logout")}
      </Button>
      <div class="pair">
        {hasPassword && (
          <Button kind="quiet" onClick={() => setTask("change")}>
            {t("account.change")}
          </Button>
        )}
        <Button kind="quiet" onClick={() => setTask("delete")}>
          {t("account.delete")}
        </Button>
      </div>
    </>
  );
}
