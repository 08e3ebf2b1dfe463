import type { JSX } from "preact";
import { startOnDevice } from "../../table/start";
import type { Terms } from "../../table/terms";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Problem } from "../../ui/frames";
import { useAction } from "../../ui/work";

export function Reconnecting({ terms }: { terms: Terms | null }): JSX.Element {
  const action = useAction();
  const play = (): Promise<void> =>
    startOnDevice(terms?.difficulty ?? "normal", terms?.kind === "practice", true);
  return (
    <div class="note stack reconnecting" role="alert">
      <p>{t("link.lost")}</p>
      <Button testId="play-on-device" onClick={() => action.run(play)}>
        {t("link.on_device")}
      </Button>
      <Problem code={action.problem} />
    </div>
  );
}
