import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hearts, lapsed } from "../hearts";
import { isFramed } from "../portal";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button } from "../ui/controls";
import { Account } from "./account";

/** Nothing, unless the sign-in has lapsed. Without `onSignIn`, the form opens in its place. */
export function SignInEnded({ onSignIn }: { onSignIn?(): void }): JSX.Element | null {
  const [account, [isOpen, setOpen]] = [useSignal(lapsed), useState(false)];
  const [name, note] = [account?.username, useRef<HTMLDivElement>(null)];
  useLayoutEffect(
    () => void (isFramed || note.current?.scrollIntoView({ block: "nearest" })),
    [name],
  );
  if (isOpen) return <Account onClose={() => setOpen(false)} />;
  if (!account || !name) return null;
  return (
    <div ref={note} class="note stack" data-testid="sign-in-ended">
      <p role="alert">{t("status.signed_out", { name })}</p>
      {account.portal_id && <p>{t("portal.again")}</p>}
      <div class="pair">
        {!account.portal_id && (
          <Button kind="primary" testId="sign-in-again" onClick={onSignIn ?? (() => setOpen(true))}>
            {t("account")}
          </Button>
        )}
        <Button testId="not-me" onClick={() => hearts.logout()}>
          {t("status.not_me", { name })}
        </Button>
      </div>
    </div>
  );
}
