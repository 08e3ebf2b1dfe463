import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts, lapsed } from "../hearts";
import { signIn, type Way } from "../recovery";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button } from "../ui/controls";
import { Field, type Fields, Form } from "../ui/form";
import { Problem } from "../ui/frames";
import { useAction, useLoaded } from "../ui/work";

/** One form for signing in, registering and recovering, so that nothing is typed twice. */
export function SignInForm(): JSX.Element {
  const name = useSignal(lapsed)?.username ?? undefined;
  /** What Enter does: whatever the player last asked for. Its button is the bright one. */
  const [way, setWay] = useState<Way>("login");
  const [hasTried, setTried] = useState(false);
  const action = useAction();
  const canRegister = useLoaded(() => hearts.info(), "").value?.registration !== false;
  const [hasForgotten, problem] = [way === "recover", hasTried ? action.problem : null];
  const submit = ({ username = "", password = "", recovery_code }: Fields, button: string): void =>
    action.run(async () => {
      const asked = (button || way) as Way;
      setWay(asked);
      setTried(true);
      await signIn(asked, username, password, recovery_code);
    });
  const switchForm = (): void => {
    setWay(hasForgotten ? "login" : "recover");
    setTried(false);
  };
  const button = (value: Way, text: string): JSX.Element => (
    <button
      type="submit"
      class={`button ${value === way ? "primary" : ""}`}
      value={value}
      data-testid={value}
    >
      {text}
    </button>
  );
  return (
    <Form onSubmit={submit}>
      <p class="muted">{name ? t("status.signed_out", { name }) : t("account.about")}</p>
      <Field label={t("account.username")} name="username" autocomplete="username" initial={name} />
      {hasForgotten && (
        <Field label={t("account.recovery_code")} name="recovery_code" autocomplete="off" />
      )}
      <Field
        label={t(hasForgotten ? "account.new_password" : "account.password")}
        name="password"
        autocomplete={way === "login" ? "current-password" : "new-password"}
      />
      <Problem code={problem} />
      {problem === "bad_credentials" && canRegister && !name && (
        <p class="muted">{t("account.new_here")}</p>
      )}
      <div class="pair" aria-busy={action.isBusy}>
        {hasForgotten ? button("recover", t("account.recover")) : button("login", t("account"))}
        {!hasForgotten && canRegister && button("register", t("account.register"))}
      </div>
      <Button kind="quiet" onClick={switchForm}>
        {t(hasForgotten ? "cancel" : "account.forgot")}
      </Button>
    </Form>
  );
}
