import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { credited, hearts } from "../../hearts";
import { forgetActiveMatch, holdMatch } from "../../route";
import { useSignal } from "../../signal";
import { callWhileHidden } from "../../table/calling";
import type { Director } from "../../table/director";
import { getUp } from "../../table/sitting";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Page } from "../../ui/frames";
import { Loaded, useLoaded, Waiting } from "../../ui/work";
import { DailyResult } from "../daily/result";
import { Gone } from "../gone";
import { Play } from "./play";
import { Reconnecting } from "./reconnecting";
import { Result } from "./result";
import { WaitingRoom } from "./room";
import { TrialResult } from "./trial-result";

export function TableScreen({ sit }: { sit(): Promise<Director | null> }): JSX.Element {
  const [sitting, setSitting] = useState(0);
  const seated = useLoaded(sit, `${sitting}`);
  const director = seated.value;
  useLayoutEffect(holdMatch, []);
  useLayoutEffect(() => credited.set(0), []);
  useLayoutEffect(() => () => director && getUp(director.table), [director]);
  if (director)
    return <Seated key={director} director={director} sitAgain={() => setSitting(sitting + 1)} />;
  return (
    <Page title={t("app.name")}>
      <Loaded from={seated}>{() => <Gone />}</Loaded>
    </Page>
  );
}

function Seated({ director, sitAgain }: { director: Director; sitAgain(): void }): JSX.Element {
  const [show, { table }] = [useSignal(director.show), director];
  const { terms, latest, scene, connection } = show;
  const [hasEnded, isLost] = [latest?.view?.phase === "over", connection === "lost"];
  useLayoutEffect(() => (hasEnded ? forgetActiveMatch() : undefined), [hasEnded]);
  useLayoutEffect(() => callWhileHidden(table), []);
  useLayoutEffect(
    () => hearts.on("lapsed", (account) => account || table.connection !== "gone" || sitAgain()),
    [],
  );
  const isShut = connection === "gone" || connection === "replaced";
  if (terms?.trial && scene && show.isOver)
    return (
      <TrialResult
        scene={scene}
        before={terms.trial.before}
        again={() => director.goBack("restart")}
      />
    );
  if (terms?.daily && latest && scene && show.isOver)
    return <DailyResult day={terms.daily} terms={terms} latest={latest} scene={scene} />;
  if (terms && latest && scene && show.isOver)
    return <Result table={table} terms={terms} latest={latest} scene={scene} isLost={isLost} />;
  if (terms && latest && !isShut) {
    if (!scene) return <WaitingRoom table={table} terms={terms} latest={latest} isLost={isLost} />;
    return <Play director={director} show={show} terms={terms} latest={latest} scene={scene} />;
  }
  return (
    <Page title={t("app.name")}>
      {connection === "gone" && <Gone id={terms?.id} />}
      {isLost && <Reconnecting id={table.id} terms={terms} />}
      {!isShut && !isLost && <Waiting />}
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
