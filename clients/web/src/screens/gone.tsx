import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { hearts, lapsed } from "../hearts";
import { forgetActiveMatch, go, goHomeAtReload } from "../route";
import { useSignal } from "../signal";
import { endingOf } from "../table/ending";
import { knownMatch, remember } from "../table/known";
import { t } from "../text";
import { Button } from "../ui/controls";
import { useLoaded } from "../ui/work";
import { EndingText } from "./ended";
import { SignInEnded } from "./sign-in-ended";

/** In place of a table at which the player has no seat. Only an online match has an `id`. */
export function Gone({ id }: { id?: string | undefined }): JSX.Element {
  const { value: ending } = useLoaded(
    async () => (id ? endingOf(id).catch(() => null) : null),
    `${id}`,
  );
  const known = id ? knownMatch(id) : undefined;
  const code = ending === null && known?.status !== "over" && known?.code;
  useLayoutEffect(() => {
    // The seat is still there for whoever signs in again.
    if (hearts.isLapsed) return;
    forgetActiveMatch();
    goHomeAtReload();
  }, []);
  useLayoutEffect(() => void (ending && remember(ending.match)), [ending]);
  const text = ending === undefined ? "loading" : code ? "link.unseated" : "link.gone";
  return (
    <>
      {useSignal(lapsed) ? (
        <SignInEnded />
      ) : (
        <p class="note" role="alert">
          {ending ? <EndingText {...ending} /> : t(text)}
        </p>
      )}
      {code && (
        <Button testId="sit-again" onClick={() => go(["join", code], true)}>
          {t("link.sit_again")}
        </Button>
      )}
      <Button kind="primary" testId="go-home" onClick={() => go([], true)}>
        {t("home")}
      </Button>
    </>
  );
}
