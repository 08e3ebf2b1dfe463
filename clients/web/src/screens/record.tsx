import { type Finished, LEVELS, type Level, type Statistics } from "hearts-client";
import type { JSX } from "preact";
import { hearts, holdings, isReachable, lapsed, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Choice } from "../ui/controls";
import { Page } from "../ui/frames";
import { useKept } from "../ui/kept";
import { Failure, useLoaded, Waiting } from "../ui/work";
import { HistoryList, readDevice, readListing } from "./record-history";
import { type Device, timeOf } from "./record-lines";
import { GivenAway } from "./record-progress";
import { RatingPanel } from "./record-rating";
import { SignInEnded } from "./sign-in-ended";

const PAGE_SIZE = 25;
const FIGURES = [
  "ranking_points",
  "played",
  "won",
  "best",
  "points_per_hand",
  "queens",
  "moons",
  "streak",
] as const;

function lastLevel({ matches: [saved] }: Device, [row]: Finished[] = []): Level {
  const isSavedLater = saved && (!row || saved.startedAt > timeOf(row));
  return (isSavedLater ? saved : row)?.difficulty ?? "easy";
}

export function RecordScreen(): JSX.Element {
  const [player, hasLapsed] = [useSignal(user), Boolean(useSignal(lapsed))];
  const [key, version] = [`${player?.id}`, `${useSignal(holdings)?.waiting.length} ${hasLapsed}`];
  const [chosen, choose] = useKept<{ level?: Level; length: number }>("record", {
    length: PAGE_SIZE,
  });
  const statistics = useLoaded(() => hearts.stats(), key, version);
  const device = useLoaded(readDevice, key, version).value;
  const last = useLoaded(
    async () => (chosen.level ? [] : (await hearts.history({ limit: 1 })).results),
    key,
  );
  const isLastKnown = !useSignal(isReachable) || !last.isBusy;
  const level = chosen.level ?? (device && isLastKnown ? lastLevel(device, last.value) : undefined);
  const listing = useLoaded(
    async () => level && readListing(level, chosen.length),
    `${key} ${level}`,
    `${version} ${chosen.length}`,
  );
  const isRefused = [statistics, listing].some(({ problem }) => problem === "not_signed_in");
  const tryAll = (): void => {
    listing.refresh();
    if (statistics.problem) statistics.retry();
  };
  return (
    <Page title={t("record")} isWide>
      <SignInEnded />
      {isRefused && !hasLapsed && (
        <p class="note" role="alert">
          {t("record.signed_out")}
        </p>
      )}
      {!isRefused && player?.guest && <p class="note">{t("record.guest")}</p>}
      <div class="columns">
        <div class="stack">
          <RatingPanel />
          <GivenAway player={key} version={version} />
          {statistics.value && <Figures byLevel={statistics.value} />}
          {!statistics.value && !statistics.problem && <Waiting />}
          {!isRefused && !listing.value && listing.problem ? (
            <Failure of={{ ...listing, retry: tryAll }} />
          ) : (
            !isRefused && <Failure of={statistics} />
          )}
        </div>
        {level && (
          <div class="stack">
            <Choice
              label={t("record.history")}
              options={LEVELS}
              value={level}
              text={(each) => t(`level.${each}`)}
              onChange={(each) => choose({ level: each, length: PAGE_SIZE })}
            />
            <HistoryList
              level={level}
              listing={listing}
              device={device}
              onMore={() => choose({ level, length: chosen.length + PAGE_SIZE })}
            />
            {!isRefused && listing.value && <Failure of={listing} />}
          </div>
        )}
      </div>
    </Page>
  );
}

const Figures = ({ byLevel }: { byLevel: Statistics }): JSX.Element => (
  <table class="figures panel" data-testid="statistics">
    <thead>
      <tr>
        <th scope="col" class="player">
          {t("level")}
        </th>
        {LEVELS.map((level) => (
          <th key={level} scope="col">
            {t(`level.${level}`)}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>
      {FIGURES.map((figure) => (
        <tr key={figure}>
          <th scope="row" class="player">
            {t(`record.${figure}`)}
          </th>
          {LEVELS.map((level) => (
            <td key={level}>{byLevel[level][figure] ?? "–"}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);
