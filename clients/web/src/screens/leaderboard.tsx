import { type Entry, LEVELS, type Leaderboard } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { credited, hearts, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Choice, Toggle } from "../ui/controls";
import { Page } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { Loaded, useLoaded } from "../ui/work";

const PAGE_SIZE = 25;
const BOARDS = ["all", ...LEVELS] as const;
const PERIODS = ["all", "month", "week", "day"] as const;
const SORTS = ["points", "best"] as const;

interface Filter {
  level: (typeof BOARDS)[number];
  period: (typeof PERIODS)[number];
  sort: (typeof SORTS)[number];
  isOnlineOnly: boolean;
  isAroundMe: boolean;
  offset: number;
}

const readBoard = ({
  level,
  period,
  sort,
  isOnlineOnly,
  isAroundMe,
  offset,
}: Filter): Promise<Leaderboard> =>
  hearts.leaderboard({
    period,
    sort,
    limit: PAGE_SIZE,
    offset,
    difficulty: level === "all" ? undefined : level,
    source: isOnlineOnly ? "online" : undefined,
    around: isAroundMe ? "me" : undefined,
  });

export function LeaderboardScreen(): JSX.Element {
  const [filter, setFilter] = useState<Filter>({
    level: "all",
    period: "all",
    sort: "points",
    isOnlineOnly: false,
    isAroundMe: false,
    offset: 0,
  });
  const change = (part: Partial<Filter>): void => setFilter({ ...filter, offset: 0, ...part });
  const isListable = Boolean(useSignal(user)?.username);
  const board = useLoaded(
    () => readBoard(filter),
    `${JSON.stringify(filter)} ${useSignal(credited)}`,
  );
  const { offset } = filter;
  return (
    <Page title={t("board")}>
      <div class="filters">
        <Choice
          hidesLabel
          label={t("level")}
          options={BOARDS}
          value={filter.level}
          text={(level) => t(`level.${level}`)}
          onChange={(level) => change({ level })}
        />
        <Choice
          hidesLabel
          label={t("board.period")}
          options={PERIODS}
          value={filter.period}
          text={(period) => t(`board.period.${period}`)}
          onChange={(period) => change({ period })}
        />
        <Choice
          hidesLabel
          label={t("board.sort")}
          options={SORTS}
          value={filter.sort}
          text={(sort) => t(`board.sort.${sort}`)}
          onChange={(sort) => change({ sort })}
        />
        <div class="pair">
          <Toggle
            label={t("board.online")}
            isOn={filter.isOnlineOnly}
            onChange={(isOnlineOnly) => change({ isOnlineOnly })}
          />
          {isListable && (
            <Toggle
              label={t("board.around")}
              isOn={filter.isAroundMe}
              onChange={(isAroundMe) => change({ isAroundMe })}
            />
          )}
        </div>
      </div>
      <Loaded from={board}>
        {(page) => (
          <>
            {page.entries.length ? (
              <Entries {...page} />
            ) : (
              <p class="muted centred">{t("board.empty")}</p>
            )}
            {!filter.isAroundMe && page.total > PAGE_SIZE && (
              <div class="row">
                <IconButton
                  icon="back"
                  label={t("review.previous")}
                  onClick={() => change({ offset: Math.max(0, offset - PAGE_SIZE) })}
                />
                {offset + 1}–{offset + page.entries.length} / {page.total}
                <IconButton
                  icon="next"
                  label={t("review.next")}
                  onClick={() =>
                    offset + PAGE_SIZE < page.total && change({ offset: offset + PAGE_SIZE })
                  }
                />
              </div>
            )}
          </>
        )}
      </Loaded>
      {!isListable && <p class="note">{t("board.guest")}</p>}
    </Page>
  );
}

function Entries({ entries, me }: Leaderboard): JSX.Element {
  const isMe = (entry: Entry): boolean => entry.username === me?.username;
  const rows =
    me && !entries.some(isMe) ? [...entries, me].sort((a, b) => a.rank - b.rank) : entries;
  return (
    <table class="figures panel" data-testid="leaderboard">
      <thead>
        <tr>
          {(["rank", "player", "points", "wins", "best"] as const).map((column) => (
            <th key={column} scope="col" class={column}>
              {t(`board.${column}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((entry) => (
          <tr key={entry.username} class={isMe(entry) ? "own" : ""} aria-current={isMe(entry)}>
            <td>
              <span class={`medal-${entry.rank}`}>{entry.rank}</span>
            </td>
            <th scope="row" class="player">
              <bdi>{entry.username}</bdi>
              {entry.offline_wins > 0 && (
                <small>{t("board.offline", { count: entry.offline_wins })}</small>
              )}
            </th>
            <td>
              <b>{entry.points}</b>
            </td>
            <td>{entry.wins}</td>
            <td>{entry.best}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
