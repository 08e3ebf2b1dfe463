import { LEVELS, type Leaderboard } from "hearts-client";
import type { JSX } from "preact";
import { hearts, holdings, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { Choice, Toggle } from "../ui/controls";
import { Page } from "../ui/frames";
import { useKept } from "../ui/kept";
import { AroundMe, BoardList, type Span, useBoard } from "./board-list";
import { RatingBoard } from "./rating-board";
import { SignInEnded } from "./sign-in-ended";

const TABS = ["points", "rating"] as const;
const BOARDS = ["all", ...LEVELS] as const;
const PERIODS = ["all", "month", "week", "day"] as const;
const SORTS = ["points", "best"] as const;

interface Filter {
  level: (typeof BOARDS)[number];
  period: (typeof PERIODS)[number];
  sort: (typeof SORTS)[number];
  isOnlineOnly: boolean;
}

const EVERYTHING: Filter = { level: "all", period: "all", sort: "points", isOnlineOnly: false };

export function LeaderboardScreen(): JSX.Element {
  const [tab, setTab] = useKept<(typeof TABS)[number]>("board-tab", "points");
  return (
    <Page title={t("board")} isWide>
      <Choice
        hidesLabel
        label={t("board.tab")}
        options={TABS}
        value={tab}
        text={(each) => t(each === "points" ? "board.tab.points" : "rating")}
        onChange={setTab}
      />
      {tab === "points" ? <PointsBoard /> : <RatingBoard />}
    </Page>
  );
}

const readBoard = (
  span: Span,
  { level, period, sort, isOnlineOnly }: Filter,
): Promise<Leaderboard> =>
  hearts.leaderboard({
    ...span,
    period,
    sort,
    difficulty: level === "all" ? undefined : level,
    source: isOnlineOnly ? "online" : undefined,
  });

function PointsBoard(): JSX.Element {
  const board = useBoard("board", EVERYTHING, readBoard, useSignal(holdings)?.waiting.length);
  const [{ filter, change }, name] = [board, useSignal(user)?.username];
  return (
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
          <AroundMe board={board} />
        </div>
      </div>
      <div class="stack">
        <BoardList
          board={board}
          columns={[
            ["board.points", ({ points }) => points],
            ["board.wins", ({ wins }) => wins],
            ["board.best", ({ best }) => best],
          ]}
          underName={({ offline_wins: count }) =>
            count > 0 && <small>{t("board.offline", { count })}</small>
          }
          empty="board.empty"
          unlisted="board.unlisted"
        />
        {!name && <p class="note">{t("board.guest")}</p>}
        <SignInEnded />
      </div>
    </div>
  );
}
