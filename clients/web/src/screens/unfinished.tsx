import type { Level, MatchInfo } from "hearts-client";
import { isStandard, type Rules } from "hearts-client/rules";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { offline, user } from "../hearts";
import { go, type Route } from "../route";
import { useSignal } from "../signal";
import type { Ending } from "../table/ending";
import { amend, leaveMatch, remember } from "../table/known";
import { isShared } from "../table/terms";
import { lastListed, onServer } from "../table/unfinished";
import { dateText, t } from "../text";
import { Button } from "../ui/controls";
import { Icon, IconButton } from "../ui/icon";
import { useLoaded } from "../ui/work";
import { EndingText } from "./ended";
import { LeaveDialog } from "./table/leaving";
import { titleOf } from "./table/mode";

const SHOWN_AT_FIRST = 2;

interface Offer {
  route: Route;
  level: Level;
  rules: Rules | undefined;
  startedAt: number;
  online?: MatchInfo;
  leave(): Promise<void>;
}

const offerOf = (match: MatchInfo): Offer => ({
  route: ["match", match.id],
  level: match.difficulty,
  rules: match.rules,
  startedAt: Date.parse(match.created_at),
  online: match,
  leave: () => leaveMatch(match.id),
});

async function onDevice(): Promise<Offer[]> {
  return (await offline.matches())
    .filter(({ ending }) => !ending)
    .map(({ id, difficulty, rules, startedAt }) => ({
      route: ["device", id],
      level: difficulty,
      rules,
      startedAt,
      leave: () => offline.leave(id),
    }));
}

export function Unfinished(): JSX.Element {
  const key = `${useSignal(user)?.id}`;
  const [server, device] = [useLoaded(onServer, key), useLoaded(onDevice, key)];
  const [leaving, setLeaving] = useState<Offer | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const online = server.value?.matches ?? lastListed();
  const offers = [...online.map(offerOf), ...(device.value ?? [])].sort(
    (a, b) => b.startedAt - a.startedAt,
  );
  const leave = async (offer: Offer): Promise<void> => {
    await offer.leave();
    setLeaving(null);
    (offer.online ? server : device).refresh();
  };
  return (
    <>
      {server.value?.endings.map((ending) => (
        <EndingNote key={ending.match.id} {...ending} />
      ))}
      {server.value?.left.map((match) => (
        <ReturnNote key={match.id} {...match} />
      ))}
      {offers.length > 0 && (
        <section class="panel list" aria-label={t("home.unfinished")}>
          {offers.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((offer) => (
            <div key={`${offer.route}`} class="row">
              <Resume {...offer} />
              <IconButton icon="close" label={t("table.leave")} onClick={() => setLeaving(offer)} />
            </div>
          ))}
          {server.problem && online.length > 0 && (
            <p class="muted" role="status" data-testid="list-stale">
              {t("expiry.unchecked")}
            </p>
          )}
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

function outlook({ kind, status, expires_at }: MatchInfo): string {
  if (isShared(kind) && status === "playing") return t("link.plays_on");
  if (!expires_at) return "";
  const date = dateText(expires_at);
  return t(status === "waiting" ? "expiry.invitation" : "expiry.idle", { date });
}

const Resume = ({ route, level, rules, startedAt, online }: Offer): JSX.Element => (
  <button type="button" class="entry" data-testid="resume" onClick={() => go(route)}>
    <span>
      <b>
        {t("home.continue")} · {online ? titleOf(online) : t(`level.${level}`)}
      </b>
      <small>
        {t(online ? "status.online" : "status.offline")} · {dateText(startedAt)}
        {rules && !isStandard(rules) && !online?.daily && ` · ${t("status.house_rules")}`}
      </small>
      {online?.daily && <small>{t("daily.counts_for")}</small>}
      {online && <small>{outlook(online)}</small>}
    </span>
    <Icon name="next" />
  </button>
);

function ReturnNote({ id, code }: MatchInfo): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  const dismiss = (): void => {
    amend(id, { leftAt: 0 });
    setRead(true);
  };
  return isRead ? null : (
    <div class="panel list row">
      <button
        type="button"
        class="entry"
        data-testid="sit-again"
        onClick={() => go(["join", `${code}`])}
      >
        <span>
          <b>{t("link.sit_again")}</b>
          <small>{t("link.still_playing")}</small>
        </span>
        <Icon name="next" />
      </button>
      <IconButton icon="close" label={t("close")} onClick={dismiss} />
    </div>
  );
}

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
