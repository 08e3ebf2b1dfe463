import type { History, Level } from "hearts-client";
import type { JSX } from "preact";
import { hearts, offline } from "../hearts";
import { go } from "../route";
import { knownMatch } from "../table/known";
import { dateText, type Key, scoreText, t } from "../text";
import { Button } from "../ui/controls";
import { Icon } from "../ui/icon";
import { type Loading, Waiting } from "../ui/work";
import { Chart } from "./chart";
import { type Device, type Line, recordLines } from "./record-lines";

const MOST_AT_ONCE = 100;
const STANDINGS: Record<Exclude<Line["standing"], "ranked">, Key> = {
  rated: "rating.short",
  practice: "status.practice",
  unranked: "status.unranked",
  waiting: "record.waiting",
  rejected: "record.rejected",
  daily: "daily",
  voided: "record.voided",
};

export interface Listing extends History {
  /** As it was just before the server was asked. */
  device: Device;
}

export async function readDevice(): Promise<Device> {
  const [matches, held] = await Promise.all([offline.matches(), offline.holdings()]);
  return { ...held, matches };
}

export async function readListing(difficulty: Level, length: number): Promise<Listing> {
  const device = await readDevice();
  const pages = await Promise.all(
    Array.from({ length: Math.ceil(length / MOST_AT_ONCE) }, (_, page) => {
      const offset = page * MOST_AT_ONCE;
      return hearts.history({ difficulty, offset, limit: Math.min(MOST_AT_ONCE, length - offset) });
    }),
  );
  // A match that ends between two requests pushes a row onto both pages.
  const rows = new Map(pages.flatMap(({ results }) => results.map((row) => [row.match_id, row])));
  return { device, results: [...rows.values()], total: pages[0]?.total ?? 0 };
}

export function HistoryList(props: {
  level: Level;
  listing: Loading<Listing | undefined>;
  /** It stands in until the server has answered. */
  device: Device | undefined;
  onMore(): void;
}): JSX.Element {
  const { value, problem, isBusy } = props.listing;
  const device = value?.device ?? props.device;
  const isPractice = (id: string): boolean => knownMatch(id)?.kind === "practice";
  const lines = device ? recordLines(props.level, device, value?.results, isPractice) : [];
  return (
    <>
      {value && <PointsChart lines={lines} />}
      {value && !lines.length && <p class="muted centred waiting">{t("record.empty")}</p>}
      {!value && problem && lines.length > 0 && <p class="muted">{t("record.only_device")}</p>}
      {lines.length > 0 && (
        <section class="panel list" aria-label={t("record.history")}>
          {lines.map((line) => (
            <Entry key={line.id} {...line} review={line.review && [...line.review, props.level]} />
          ))}
          {value && value.total > value.results.length && !problem && (
            <Button kind="quiet" isDisabled={isBusy} onClick={() => isBusy || props.onMore()}>
              {t(isBusy ? "loading" : "more")}
            </Button>
          )}
        </section>
      )}
      {!value && !problem && <Waiting />}
    </>
  );
}

/** Points a hand in each match. A win is a filled dot. */
function PointsChart({ lines }: { lines: Line[] }): JSX.Element | null {
  const dots = lines.flatMap(({ outcome, ending }) =>
    ending && outcome !== "left"
      ? { value: ending.total / ending.hands, isFilled: outcome === "won" }
      : [],
  );
  return dots.length < 2 ? null : (
    <figure class="panel chart">
      <Chart dots={dots.reverse()} />
      <figcaption class="muted">{t("record.chart")}</figcaption>
    </figure>
  );
}

const Entry = ({ outcome, source, standing, time, ending, points, review }: Line): JSX.Element => (
  <button
    type="button"
    class="entry"
    data-testid="played"
    data-standing={standing}
    disabled={!review}
    onClick={() => review && go(review)}
  >
    <span>
      <b>
        {t(`record.${outcome}`)}
        {ending && ` · ${t("table.total.short")} ${scoreText(ending.total)}`}
      </b>
      <small>
        {t(`status.${source}`)}
        {time !== undefined && ` · ${dateText(time)}`}
      </small>
    </span>
    {standing !== "ranked" && <span class={`standing ${standing}`}>{t(STANDINGS[standing])}</span>}
    {Boolean(points) && (
      <span class="badge">
        <Icon name="trophy" />+{points}
      </span>
    )}
    {review && <span class="unseen">{t("review")}</span>}
    {review && <Icon name="next" />}
  </button>
);
