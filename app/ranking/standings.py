"""Keeps every leaderboard ready-made, so that reading one never adds up results.

A board is one choice of period, level and source. `standings` has a row for each player on it,
and `ties` counts the players at each value, which gives any rank without counting those ahead.
"""

from collections import Counter
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, case, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.calendar import Period, now, period_start
from app.storage.database import Database, set_fact, upsert
from app.storage.schema import facts, results, standings, ties, users

LEDGER = "ledger"
"""The lock for any change to results, to whose they are, or to the standings."""


class Sort(StrEnum):
    POINTS = "points"
    BEST = "best"


class Source(StrEnum):
    ALL = "all"
    ONLINE = "online"


class Standing(NamedTuple):
    points: int
    wins: int
    offline_wins: int
    best: int

    def value(self, sort: Sort) -> int:
        """Lower is better."""
        return -self.points if sort is Sort.POINTS else self.best

    def plus(self, other: "Standing") -> "Standing":
        return Standing(
            self.points + other.points,
            self.wins + other.wins,
            self.offline_wins + other.offline_wins,
            min(self.best, other.best),
        )


STANDING_COLUMNS = [standings.c[name] for name in Standing._fields]

_ZONE = select(facts.c.value).filter_by(name="timezone")
_STARTS = [results.c.finished_at >= bindparam(period.value) for period in Period]
_WINS = (
    select(
        results.c.difficulty,
        results.c.offline,
        results.c.ranking_points,
        *(func.count(case((is_within, 1))) for is_within in _STARTS),
        *(func.min(case((is_within, results.c.total))) for is_within in _STARTS),
    )
    .join(users)
    .where(users.c.id == bindparam("user_id"), users.c.listed, users.c.username.is_not(None))
    .where(results.c.ranking_points > 0)
    .group_by(results.c.difficulty, results.c.offline, results.c.ranking_points)
)


def board_name(period: Period, start: datetime, difficulty: str | None, source: Source) -> str:
    when = "all" if period is Period.ALL else f"{period}{start:%y%m%d}"
    return f"{when}:{difficulty or 'all'}:{source}"


async def recount(connection: AsyncConnection, user_id: str, zone: ZoneInfo) -> None:
    """Make a user's standings agree with their results. Hold `LEDGER`."""
    stored = select(standings.c.board, *STANDING_COLUMNS).filter_by(user_id=user_id)
    old = {board: Standing(*rest) for board, *rest in await connection.execute(stored)}
    new = await _standings_due(connection, user_id, zone)
    stale = {board: standing for board, standing in old.items() if new.get(board) != standing}
    fresh = {board: standing for board, standing in new.items() if old.get(board) != standing}
    if stale:
        own = delete(standings).filter_by(user_id=user_id)
        await connection.execute(own.where(standings.c.board.in_(stale)))
    if fresh:
        rows = [
            {"user_id": user_id, "board": board, "minus_points": -each.points} | each._asdict()
            for board, each in fresh.items()
        ]
        await connection.execute(insert(standings), rows)
    changes = _tied(fresh)
    changes.subtract(_tied(stale))
    await _change_ties(connection, changes)


async def _standings_due(
    connection: AsyncConnection, user_id: str, zone: ZoneInfo
) -> dict[str, Standing]:
    moment = now()
    starts = {period: period_start(period, moment, zone) for period in Period}
    values: dict[str, Any] = {"user_id": user_id} | {p.value: at for p, at in starts.items()}
    due: dict[str, Standing] = {}
    for difficulty, offline, points, *figures in await connection.execute(_WINS, values):
        for period, wins, best in zip(Period, figures, figures[len(Period) :], strict=False):
            part = Standing(points * wins, wins, wins * offline, best)
            for level in (difficulty, None) if wins else ():
                for source in [Source.ALL] if offline else Source:
                    board = board_name(period, starts[period], level, source)
                    due[board] = due[board].plus(part) if board in due else part
    return due


def _tied(by_board: dict[str, Standing]) -> Counter[tuple[str, Sort, int]]:
    return Counter((b, sort, each.value(sort)) for b, each in by_board.items() for sort in Sort)


async def _change_ties(
    connection: AsyncConnection, changes: Counter[tuple[str, Sort, int]]
) -> None:
    key = ["board", "sort", "value"]
    rows = {
        tie: dict(zip(key, tie, strict=True), players=change)
        for tie, change in changes.items()
        if change
    }
    if rows:
        add = upsert(connection, ties)
        added = {"players": ties.c.players + add.excluded.players}
        merge = add.on_conflict_do_update(index_elements=key, set_=added)
        await connection.execute(merge, list(rows.values()))
    if fewer := [row for tie, row in rows.items() if changes[tie] < 0]:
        is_this = (ties.c[name] == bindparam(name) for name in key)
        await connection.execute(delete(ties).where(*is_this, ties.c.players == 0), fewer)


async def counted_zone(connection: AsyncConnection) -> ZoneInfo | None:
    """The server's time zone, which an operator's shell may not have."""
    key = await connection.scalar(_ZONE)
    return ZoneInfo(key) if key else None


async def follow_timezone(database: Database, zone: ZoneInfo) -> None:
    """Recount the current periods if they were counted in another time zone."""
    async with database.read() as connection:
        if await connection.scalar(_ZONE) == zone.key:
            return
        earliest = min(period_start(p, now(), zone) for p in (Period.MONTH, Period.WEEK))
        won = select(results.c.user_id).where(results.c.won, results.c.finished_at >= earliest)
        winners = select(standings.c.user_id).where(standings.c.board.not_like("all:%")).union(won)
        user_ids = (await connection.scalars(winners)).all()
    for user_id in user_ids:
        async with database.write(LEDGER) as connection:
            await recount(connection, user_id, zone)
    async with database.write() as connection:
        await set_fact(connection, "timezone", zone.key)
