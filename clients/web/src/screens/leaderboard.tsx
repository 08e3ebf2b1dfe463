import { type Entry, LEVELS, type Leaderboard } from "hearts-client";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { hearts, holdings, lapsed, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Choice, Toggle } from "../ui/controls";
import { Page } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { useKept } from "../ui/kept";
import { useInSight } from "../ui/scroll";
import { Loaded, useLoaded } from "../ui/work";
import { SignInEnded } from "./sign-in-ended";

const PAGE_SIZE = 25;
/** The player and five on each side. */
const AROUND_SIZE = 11;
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
    limit: isAroundMe ? AROUND_SIZE : PAGE_SIZE,
    offset,
    difficulty: level === "all" ? undefined : level,
    source: isOnlineOnly ? "online" : undefined,
    around: isAroundMe ? "me" : undefined,
  });

export function LeaderboardScreen(): JSX.Element {
  const [kept, setFilter] = useKept<Filter>("board", {
    level: "all",
    period: "all",
    sort: "points",
    isOnlineOnly: false,
    isAroundMe: false,
    offset: 0,
  });
  const [name, hasLapsed] = [useSignal(user)?.username, useSignal(lapsed)];
  const isListable = Boolean(name) && !hasLapsed;
  // Whoever chose it may have signed out since.
  const filter = { ...kept, isAroundMe: kept.isAroundMe && isListable };
  const change = (part: Partial<Filter>): void => setFilter({ ...filter, offset: 0, ...part });
  const board = useLoaded(
    () => readBoard(filter),
    `${JSON.stringify(filter)} ${isListable && name}`,
    useSignal(holdings)?.waiting.length,
  );
  // A new day or week can empty the page that was kept.
  const isPastEnd = filter.offset > 0 && board.value?.entries.length === 0;
  useLayoutEffect(() => (isPastEnd ? change({}) : undefined), [isPastEnd]);
  return (
    <Page title={t("board")} isWide>
      <div class="columns">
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
        <div class="stack">
          <Loaded from={board}>
            {(page) =>
              page.entries.length ? (
                <>
                  {filter.isAroundMe && !page.me && <p class="note">{t("board.unlisted")}</p>}
                  <Entries {...page} showsOwn={filter.isAroundMe} />
                  {!filter.isAroundMe && page.total > PAGE_SIZE && (
                    <Pager
                      {...page}
                      offset={filter.offset}
                      onChange={(offset) => change({ offset })}
                    />
                  )}
                </>
              ) : (
                <p class="muted centred waiting">{t("board.empty")}</p>
              )
            }
          </Loaded>
          {!name && <p class="note">{t("board.guest")}</p>}
          <SignInEnded />
        </div>
      </div>
    </Page>
  );
}

const Pager = ({
  entries,
  total,
  offset,
  onChange,
}: Leaderboard & { offset: number; onChange(offset: number): void }): JSX.Element => (
  <div class="row">
    <IconButton
      icon="back"
      label={t("review.previous")}
      onClick={() => onChange(Math.max(0, offset - PAGE_SIZE))}
    />
    {offset + 1}–{offset + entries.length} / {total}
    <IconButton
      icon="next"
      label={t("review.next")}
      onClick={() => offset + PAGE_SIZE < total && onChange(offset + PAGE_SIZE)}
    />
  </div>
);

function Entries({ entries, me, showsOwn }: Leaderboard & { showsOwn: boolean }): JSX.Element {
  const own = useInSight<HTMLTableRowElement>(showsOwn);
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
          <tr
            key={entry.username}
            ref={isMe(entry) ? own : undefined}
            class={isMe(entry) ? "own" : ""}
            aria-current={isMe(entry)}
          >
            <td>
              <span class={`medal-${entry.rank}`}>{entry.rank}</span>
            </td>
            <th scope="row" class="player">
              <bdi translate={false}>{entry.username}</bdi>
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
