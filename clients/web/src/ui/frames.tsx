import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { goBack } from "../route";
import { errorText, t } from "../text";
import { offerFocus } from "./focus";
import { IconButton } from "./icon";
import { hasDialogs, openModal } from "./modal";
import { PendingBadge } from "./pending-badge";

/** A heading that takes the focus as its screen opens, so that a screen reader starts there. */
export function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => offerFocus(heading.current, { preventScroll: true }), []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export const Page = (props: {
  title: string;
  isWide?: boolean;
  children: ComponentChildren;
}): JSX.Element => (
  <main class={props.isWide ? "page wide" : "page"}>
    <header>
      <IconButton icon="back" label={t("back")} onClick={goBack} />
      <Heading>{props.title}</Heading>
      <PendingBadge />
    </header>
    {props.children}
  </main>
);

export function Dialog(props: {
  title: string;
  onClose(): void;
  hidesClose?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(
    () => openModal(dialog.current as HTMLDialogElement, () => latest.current.onClose()),
    [],
  );
  return (
    <>
      {!hasDialogs && <div class="backdrop" />}
      <dialog ref={dialog} aria-label={props.title}>
        <header>
          <h2>{props.title}</h2>
          {!props.hidesClose && (
            <IconButton icon="close" label={t("close")} onClick={props.onClose} />
          )}
        </header>
        {props.children}
      </dialog>
    </>
  );
}

export const Problem = ({ code }: { code: string | null }): JSX.Element | null =>
  code ? (
    <p class="note problem" role="alert">
      {errorText(code)}
    </p>
  ) : null;
