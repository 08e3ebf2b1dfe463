// Points given away a hand, match by match: the one figure that the deals do not sway.
import type { Progress } from "hearts-client";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hearts, offline } from "../hearts";
import { t } from "../text";
import { costText } from "../text/coach";
import { useLoaded } from "../ui/work";
import { Chart } from "./chart";
import { lastHeard } from "./last-heard";

const MOST_CHARTED = 50;
const MOST_COMPARED = 10;
const ASK_AGAIN_MS = 2000;

type Priced = Pick<Progress["matches"][number], "hands" | "points_lost">;

const heard = lastHeard("progress", () => hearts.progress());

function rateOf(matches: Priced[]): number {
  const sum = (field: keyof Priced): number => matches.reduce((all, each) => all + each[field], 0);
  return sum("points_lost") / sum("hands");
}

function trendText(matches: Priced[]): string {
  const n = Math.min(MOST_COMPARED, Math.floor(matches.length / 2));
  if (n < 2) return t("record.given.latest", { points: costText(rateOf(matches.slice(-1))) });
  const [now, before] = [rateOf(matches.slice(-n)), rateOf(matches.slice(-2 * n, -n))];
  return t("record.given.trend", { n, now: costText(now), before: costText(before) });
}

export function GivenAway(props: { player: string; version: string }): JSX.Element | null {
  const server = useLoaded(heard.ask, props.player, props.version);
  const merged = useLoaded(
    () => offline.progress(server.value ?? heard.get() ?? undefined),
    props.player,
    server.value,
  );
  const isPending = Boolean(server.value?.pending);
  useEffect(() => {
    const timer = isPending ? setTimeout(server.refresh, ASK_AGAIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [server.value]);
  // Until the device has priced its own, or if it cannot, the server's alone.
  const matches = (merged.value ?? server.value ?? heard.get())?.matches ?? [];
  if (!matches.length && !isPending) return null;
  const dots = matches.map((match) => ({ value: rateOf([match]), isFilled: true }));
  return (
    <figure class="panel chart" data-testid="given-away" data-count={matches.length}>
      <h2>{t("record.given")}</h2>
      {matches.length > 0 && <p>{trendText(matches)}</p>}
      <Chart dots={dots.slice(-MOST_CHARTED)} />
      <figcaption class="muted">
        {t("record.given.about")} {server.problem && t("record.given.stale")}{" "}
        {isPending && t("record.given.pending")}
      </figcaption>
    </figure>
  );
}
