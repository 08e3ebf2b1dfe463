import type { JSX } from "preact";
import type { Ending } from "../table/ending";
import { dateText, t } from "../text";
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
