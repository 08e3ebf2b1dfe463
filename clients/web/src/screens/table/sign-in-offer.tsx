import type { JSX } from "preact";
import { lapsed, user } from "../../hearts";
import { useSignal } from "../../signal";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { useKept } from "../../ui/kept";
import { Account } from "../account";

/** For a guest. Once open it stays, offered or not, since it may be showing a recovery code. */
export function SignInOffer(props: { text: string; isOffered: boolean }): JSX.Element | null {
  const [isOpen, setOpen] = useKept("signing-in", false);
  const hasAccount = [useSignal(user)?.username, useSignal(lapsed)].some(Boolean);
  if (isOpen) return <Account onClose={() => setOpen(false)} />;
  return hasAccount || !props.isOffered ? null : (
    <p class="note row sign-in-offer">
      {props.text}
      <Button testId="sign-in" onClick={() => setOpen(true)}>
        {t("account")}
      </Button>
    </p>
  );
}
