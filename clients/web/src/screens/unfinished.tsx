import type { Level, MatchInfo } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts, isReachable, offline, user } from "../hearts";
import { go, type Route } from "../route";
import { useSignal } from "../signal";
import { type Ending, untoldEndings } from "../table/ending";
import { leaveMatch, remember } from "../table/known";
import { withoutUnseen } from "../table/orders";
import { dateText, t } from "../text";
import { Button } from "../ui/controls";
import { Icon, IconButton } from "../ui/icon";
import { useLoaded } from "../ui/work";
import { EndingText } from "./ended";
import { LeaveDialog } from "./table/menu";
import { kindText } from "./table/mode";

const SHOWN_AT_FIRST = 2;

interface Offer {
  route: Route;
  level: Level;
  startedAt: number;
  online?: MatchInfo;
  leave(): Promise<void>;
}

async function onServer(): Promise<{ offers: Offer[]; endings: Ending[] }> {
  if (!user.value) return { offers: [], endings: [] };
  const lists = await Promise.all(
    (["playing", "waiting"] as const).map((status) => hearts.matches({ status })),
  );
  const matches = (await withoutUnseen(lists.flat())).map(remember);
  const offers = matches.map((match) => ({
    route: ["match", match.id],
    level: match.difficulty,
    startedAt: Date.parse(match.created_at),
    online: match,
    leave: () => leaveMatch(match.id),
  }));
  return { offers, endings: await untoldEndings(matches) };
}

async function onDevice(): Promise<Offer[]> {
  return (await offline.matches())
    .filter(({ ending }) => !ending)
    .map(({ id, difficulty, startedAt }) => ({
      route: ["device", id],
      level: difficulty,
      startedAt,
      leave: () => offline.leave(id),
    }));
}

export function Unfinished(): JSX.Element {
  const key = `${useSignal(user)?.id} ${useSignal(isReachable)}`;
  const [server, device] = [useLoaded(onServer, key), useLoaded(onDevice, key)];
  const [leaving, setLeaving] = useState<Offer | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const offers = [...(server.value?.offers ?? []), ...(device.value ?? [])].sort(
    (a, b) => b.startedAt - a.startedAt,
  );
  const leave = async (offer: Offer): Promise<void> => {
    await offer.leave();
    setLeaving(null);
    (offer.online ? server : device).retry();
  };
  return (
    <>
      {server.value?.endings.map((ending) => (
        <EndingNote key={ending.match.id} {...ending} />
      ))}
      {offers.length > 0 && (
        <section class="panel list" aria-label={t("home.unfinished")}>
          {offers.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((offer) => (
            <div key={`${offer.route}`} class="row">
              <Resume {...offer} />
              <IconButton icon="close" label={t("table.leave")} onClick={() => setLeaving(offer)} />
            </div>
          ))}
          {!showsAll && offers.length > SHOWN_AT_FIRST && (
            <Button kind="quiet" onClick={() => setShowsAll(true)}>
              {t("more")}
            </Button>
          )}
        </section>
      )}
      {leaving && (
        <LeaveDialog
          onlineId={leaving.online?.id}
          leave={() => leave(leaving)}
          onClose={() => setLeaving(null)}
        />
      )}
    </>
  );
}

const Resume = ({ route, level, startedAt, online }: Offer): JSX.Element => (
  <button type="button" class="entry" data-testid="resume" onClick={() => go(route)}>
    <span>
      <b>
        {t("home.continue")} · {online ? kindText(online) : t(`level.${level}`)}
      </b>
      <small>
        {t(online ? "status.online" : "status.offline")} · {dateText(startedAt)}
      </small>
      {online?.expires_at && (
        <small>
          {t(online.status === "waiting" ? "expiry.invitation" : "expiry.idle", {
            date: dateText(online.expires_at),
          })}
        </small>
      )}
    </span>
    <Icon name="next" />
  </button>
);

function EndingNote(ending: Ending): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  const dismiss = (): void => {
    remember(ending.match);
    setRead(true);
  };
  return isRead ? null : (
    <p class="note row">
      <EndingText {...ending} />
      <IconButton icon="close" label={t("close")} onClick={dismiss} />
    </p>
  );
}
