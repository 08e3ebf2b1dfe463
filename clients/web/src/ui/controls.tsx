import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  onClick(): void;
  children: ComponentChildren;
  kind?: "primary" | "danger" | "quiet";
  testId?: string;
  isDisabled?: boolean;
}

/** A disabled one keeps its focus and its clicks, so that it can say why. */
export const Button = (props: ButtonProps): JSX.Element => (
  <button
    type="button"
    class={`button ${props.kind ?? ""}`}
    data-testid={props.testId}
    aria-disabled={props.isDisabled}
    onClick={props.onClick}
  >
    {props.children}
  </button>
);

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  text(option: T): string;
  onChange(option: NoInfer<T>): void;
  hidesLabel?: boolean;
}

export function Choice<T extends string | number>(props: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={props.hidesLabel ? "unseen" : ""}>{props.label}</legend>
      <div>
        {props.options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === props.value}
              onChange={() => props.onChange(option)}
            />
            <span>{props.text(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export const Toggle = (props: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): JSX.Element => (
  <label class="toggle">
    <span>{props.label}</span>
    <input
      type="checkbox"
      checked={props.isOn}
      onChange={(event) => props.onChange(event.currentTarget.checked)}
    />
  </label>
);
