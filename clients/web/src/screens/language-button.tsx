import type { JSX } from "preact";
import { changeSetting, settings } from "../settings";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button } from "../ui/controls";

/** On each screen where a visitor may arrive. It names the other language, in that language. */
export function LanguageButton(look: { kind?: "quiet" }): JSX.Element {
  const other = useSignal(settings).lang === "km" ? "en" : "km";
  return (
    <Button {...look} onClick={() => changeSetting("lang", other)}>
      <span lang={other}>{t(`settings.lang.${other}`)}</span>
    </Button>
  );
}
