import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../text";

export function Field(props: {
  label: string;
  name: string;
  autocomplete: string;
  initial?: string | undefined;
}): JSX.Element {
  const [isShown, setShown] = useState(false);
  const isSecret = props.name.endsWith("password");
  const field = (
    <label class="field">
      {props.label}
      <input
        name={props.name}
        type={isSecret && !isShown ? "password" : "text"}
        defaultValue={props.initial}
        autocomplete={props.autocomplete}
        autocapitalize="none"
        autocorrect="off"
        spellcheck={false}
      />
    </label>
  );
  if (!isSecret) return field;
  return (
    <div class="secret">
      {field}
      <button type="button" class="button quiet" onClick={() => setShown(!isShown)}>
        {t(isShown ? "account.hide" : "account.show")}
      </button>
    </div>
  );
}

export type Fields = Record<string, string | undefined>;

/** `button` is the value of the one that was pressed, and is empty for the Enter key. */
export function Form(props: {
  onSubmit(fields: Fields, button: string): void;
  children: ComponentChildren;
}): JSX.Element {
  // Safari before 15.4 neither names a form's submitter nor focuses a button that is tapped.
  const pressed = useRef("");
  const press = ({ target }: Event): void => {
    pressed.current = (target as Element).closest("button")?.value ?? "";
  };
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const empty = [...form.querySelectorAll<HTMLInputElement>(".field input")].find(
      ({ value }) => !value,
    );
    if (empty && !pressed.current && empty !== document.activeElement) empty.focus();
    else props.onSubmit(Object.fromEntries(new FormData(form)) as Fields, pressed.current);
  };
  return (
    <form class="stack" onClickCapture={press} onSubmit={submit}>
      {/* Enter presses a form's first button. */}
      <input type="submit" class="unseen" value="" tabIndex={-1} aria-hidden="true" />
      {props.children}
    </form>
  );
}
