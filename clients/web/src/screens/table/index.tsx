import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { credited } from "../../hearts";
import { forgetActiveMatch, holdMatch } from "../../route";
import { useSignal } from "../../signal";
import type { Director } from "../../table/director";
import { sitOnDevice, sitOnline } from "../../table/sitting";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Page } from "../../ui/frames";
import { Loaded, useLoaded } from "../../ui/work";
import { Gone } from "../ended";
import { Play } from "./play";
import { Reconnecting } from "./reconnecting";
import { Result } from "./result";
import { WaitingRoom } from "./room";

export function TableScreen({ isOnline, id }: { isOnline: boolean; id: string }): JSX.Element {
  const [sitting, setSitting] = useState(0);
  const seated = useLoaded(() => (isOnline ? sitOnline(id) : sitOnDevice(id)), `${sitting}`);
  const director = seated.value;
  useLayoutEffect(holdMatch, []);
  useLayoutEffect(() => credited.set(0), []);
  useLayoutEffect(() => () => director?.table.close(), [director]);
  if (director)
    return <Seated key={director} director={director} sitAgain={() => setSitting(sitting + 1)} />;
  return (
    <Page title={t("app.name")}>
      <Loaded from={seated}>{() => <Gone />}</Loaded>
    </Page>
  );
}

function Seated({ director, sitAgain }: { director: Director; sitAgain(): void }): JSX.Element {
  const show = useSignal(director.show);
  const { terms, latest, scene, connection } = show;
  const hasEnded = latest?.view?.phase === "over";
  useLayoutEffect(() => (hasEnded ? forgetActiveMatch() : undefined), [hasEnded]);
  const isShut = connection === "gone" || connection === "replaced";
  if (terms && latest && scene && show.isOver)
    return <Result terms={terms} latest={latest} scene={scene} />;
  if (terms && latest && !isShut) {
    if (!scene)
      return (
        <WaitingRoom
          table={director.table}
          terms={terms}
          latest={latest}
          isLost={connection === "lost"}
        />
      );
    return <Play director={director} show={show} terms={terms} latest={latest} scene={scene} />;
  }
  return (
    <Page title={t("app.name")}>
      {connection === "gone" && <Gone id={terms?.id} />}
      {connection === "lost" && <Reconnecting terms={terms} />}
      {!isShut && connection !== "lost" && <p class="muted centred">{t("loading")}</p>}
      {connection === "replaced" && (
        <>
          <p class="note" role="alert">
            {t("link.replaced")}
          </p>
          <Button kind="primary" testId="take-back" onClick={sitAgain}>
            {t("link.take_back")}
          </Button>
        </>
      )}
    </Page>
  );
}
