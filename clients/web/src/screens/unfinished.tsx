import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isReachable } from "../api/http";
import { call, user } from "../api/session";
import type { MatchInfo } from "../api/types";
import type { Level } from "../bots/levels";
import { forgetMatch, savedMatches } from "../offline/matches";
import { go, type Route } from "../route";
import { useSignal } from "../signal";
import { dateText, t } from "../text";
import { Button } from "../ui/controls";
import { Icon, IconButton } from "../ui/icon";
import { useLoaded } from "../ui/work";
import { LeaveDialog } from "./table/menu";

const SHOWN_AT_FIRST = 2;

interface Offer {
  route: Route;
  level: Level;
  kind: "status.online" | "status.offline" | "home.with_friends";
  startedAt: number;
  leave(): Promise<void>;
}

async function onServer(): Promise<Offer[]> {
  if (!user.value) return [];
  const lists = await Promise.all(
    ["playing", "waiting"].map((status) =>
      call<{ matches: MatchInfo[] }>("GET", `/matches?status=${status}`),
    ),
  );
  return lists
    .flatMap(({ matches }) => matches)
    .map(({ id, difficulty, humans, created_at }) => ({
      route: ["match", id],
      level: difficulty,
      kind: humans > 1 ? "home.with_friends" : "status.online",
      startedAt: Date.parse(created_at),
      leave: () => call("DELETE", `/matches/${id}`),
    }));
}

async function onDevice(): Promise<Offer[]> {
  return (await savedMatches(user.value))
    .filter(({ ending }) => !ending)
    .map(({ id, difficulty, startedAt }) => ({
      route: ["device", id],
      level: difficulty,
      kind: "status.offline",
      startedAt,
      leave: () => forgetMatch(id),
    }));
}

export function Unfinished(): JSX.Element | null {
  const key = `${useSignal(user)?.id} ${useSignal(isReachable)}`;
  const sources = [useLoaded(onServer, key), useLoaded(onDevice, key)];
  const [leaving, setLeaving] = useState<Offer | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const offers = sources
    .flatMap(({ value }) => value ?? [])
    .sort((a, b) => b.startedAt - a.startedAt);
  if (!offers.length) return null;
  const leave = async (offer: Offer): Promise<void> => {
    await offer.leave();
    setLeaving(null);
    for (const source of sources) source.retry();
  };
  return (
    <section class="panel list" aria-label={t("home.unfinished")}>
      {offers.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((offer) => (
        <div key={`${offer.route}`} class="row">
          <button type="button" class="entry" data-testid="resume" onClick={() => go(offer.route)}>
            <span>
              <b>
                {t("home.continue")} · {t(`level.${offer.level}`)}
              </b>
              <small>
                {t(offer.kind)} · {dateText(offer.startedAt)}
              </small>
            </span>
            <Icon name="next" />
          </button>
          <IconButton icon="close" label={t("table.leave")} onClick={() => setLeaving(offer)} />
        </div>
      ))}
      {!showsAll && offers.length > SHOWN_AT_FIRST && (
        <Button kind="quiet" onClick={() => setShowsAll(true)}>
          {t("more")}
        </Button>
      )}
      {leaving && <LeaveDialog leave={() => leave(leaving)} onClose={() => setLeaving(null)} />}
    </section>
  );
}
