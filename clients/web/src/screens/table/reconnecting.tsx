import { isOutage, persist } from "hearts-client";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hearts, offline } from "../../hearts";
import { go } from "../../route";
import { call } from "../../table/calling";
import { soloLike } from "../../table/start";
import { isShared, type Terms } from "../../table/terms";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Problem } from "../../ui/frames";
import { useAction } from "../../ui/work";

export function Reconnecting({ id, terms }: { id: string; terms: Terms | null }): JSX.Element {
  const action = useAction();
  const play = async (): Promise<void> => {
    const { difficulty, ...others } = terms ? soloLike(terms) : { difficulty: "normal" as const };
    go(["device", await offline.create(difficulty, others), id], true);
  };
  return (
    <div class="note stack reconnecting" role="alert">
      <p>
        {t("link.lost")} {terms && t(isShared(terms.kind) ? "link.plays_on" : "link.safe")}
      </p>
      <Button testId="play-on-device" onClick={() => action.run(play)}>
        {t("link.on_device")}
      </Button>
      <Problem code={action.problem} />
    </div>
  );
}

/** Over a match that is played meanwhile, once the interrupted one can be reached again. */
export function CallBack({ id }: { id: string }): JSX.Element {
  const [isBack, setBack] = useState(false);
  useEffect(() => {
    let isWanted = true;
    const isThere = async (): Promise<boolean> => {
      try {
        return isWanted && (await hearts.match(id)).status !== "abandoned";
      } catch (error) {
        if (isOutage(error)) throw error;
        return false;
      }
    };
    void persist(isThere).then((isIt) => {
      if (!isIt || !isWanted) return;
      setBack(true);
      call("reconnected");
    });
    return () => {
      isWanted = false;
    };
  }, [id]);
  return (
    <aside class="call-back" aria-live="assertive" aria-label={t("status.online")}>
      {isBack && (
        <Button testId="call-back" onClick={() => go(["match", id], true)}>
          {t("link.back")}
        </Button>
      )}
    </aside>
  );
}
