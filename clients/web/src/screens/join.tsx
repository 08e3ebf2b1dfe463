import { codeOf } from "hearts-client";
import type { JSX } from "preact";
import { hearts, lapsed } from "../hearts";
import { go, route } from "../route";
import { useSignal } from "../signal";
import { forgetReturnTo } from "../table/known";
import { ANY_SEAT, sitAt } from "../table/start";
import { t } from "../text";
import { Button } from "../ui/controls";
import { Page } from "../ui/frames";
import { Loaded, useLoaded } from "../ui/work";
import { SignInEnded } from "./sign-in-ended";

/** People paste the whole link, often with the message around it. */
function codeIn(text: string): string {
  const [, linked] = /join\/([\p{L}\p{N}%]+)/u.exec(text) ?? [];
  return linked ? (new URLSearchParams(`code=${linked}`).get("code") ?? "") : text;
}

export async function sitAtCode(text: string): Promise<void> {
  const [from, code] = [route.value, codeIn(text)];
  const match = await hearts.join(code, ANY_SEAT).catch((error) => {
    if (["table_full", "unknown_code"].includes(codeOf(error))) forgetReturnTo(code);
    throw error;
  });
  if (route.value === from) sitAt(match, true);
}

/** Where an invitation link leads. It seats whoever opens it. */
export const Join = ({ code }: { code: string }): JSX.Element => (
  <Page title={t("friends.join.title")}>
    {useSignal(lapsed) ? <SignInEnded /> : <Joining code={code} />}
  </Page>
);

function Joining({ code }: { code: string }): JSX.Element {
  const joining = useLoaded(() => sitAtCode(`join/${code}`), code);
  return (
    <>
      <Loaded from={joining}>{() => null}</Loaded>
      {joining.isFinal && (
        <div class="pair">
          <Button kind="primary" onClick={() => go(["friends"], true)}>
            {t("friends.make")}
          </Button>
          <Button testId="go-home" onClick={() => go([], true)}>
            {t("home")}
          </Button>
        </div>
      )}
    </>
  );
}
