import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { forgetAddress, go } from "../route";
import { type Ending, endingOf } from "../table/ending";
import { remember } from "../table/known";
import { dateText, t } from "../text";
import { Button } from "../ui/controls";
import { useLoaded } from "../ui/work";
import { kindText } from "./table/mode";

export const EndingText = ({ match, cause, isLoss }: Ending): JSX.Element => (
  <span data-testid="ended">
    <b>
      {kindText(match)} · {dateText(match.created_at)}
    </b>
    <br />
    {t(`ended.${cause}`)} {isLoss && t("ended.loss")}
  </span>
);

/** In place of a table at which the player has no seat. Only an online match has an `id`. */
export function Gone({ id }: { id?: string | undefined }): JSX.Element {
  const { value: ending } = useLoaded(
    async () => (id ? endingOf(id).catch(() => null) : null),
    `${id}`,
  );
  useLayoutEffect(forgetAddress, []);
  useLayoutEffect(() => void (ending && remember(ending.match)), [ending]);
  return (
    <>
      <p class="note" role="alert">
        {ending ? <EndingText {...ending} /> : t(ending === null ? "link.gone" : "loading")}
      </p>
      <Button kind="primary" testId="go-home" onClick={() => go([], true)}>
        {t("home")}
      </Button>
    </>
  );
}
