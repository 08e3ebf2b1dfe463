"""Keeps every leaderboard ready-made, so that reading one never adds up results.

A board is one choice of period, level and source, and stays when its period is over. `standings`
has a row for each player on it, and `ties` counts the players at each value, which gives any rank
without counting those ahead.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date, datetime
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, insert, select

from app.auth.users import listed_among
from app.base.calendar import Period, day_of
from app.ranking.schema import results, standings, ties
from app.storage.connection import Connection
from app.storage.database import upsert
from app.storage.facts import read_fact

Key = TypeVar("Key")

LEDGER = "ledger"
"""The lock for any change to results, to whose they are, or to the standings."""
ZONE_FACT = "timezone"
"""The zone that the boards are counted in. An operator's shell may have another."""


class Sort(StrEnum):
    POINTS = "points"
    BEST = "best"


class Source(StrEnum):
    ALL = "all"
    ONLINE = "online"


class Win(NamedTuple):
    user_id: str
    difficulty: str
    offline: bool
    ranking_points: int
    total: int
    finished_at: datetime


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
IS_WIN = results.c.ranking_points > 0

_OF_USERS = select(standings.c.user_id, standings.c.board, *STANDING_COLUMNS).where(
    standings.c.user_id.in_(bindparam("users", expanding=True))
)
_ON_BOARDS = _OF_USERS.where(standings.c.board.in_(bindparam("boards", expanding=True)))
_DELETE = delete(standings).filter_by(user_id=bindparam("user_id"), board=bindparam("board"))

_Standings = dict[tuple[str, str], Standing]
"""By user and board."""


def board_name(period: Period, day: date, difficulty: str | None, source: Source) -> str:
    when = "all" if period is Period.ALL else f"{period}{period.first_day(day)}"
    return f"{when}:{difficulty or 'all'}:{source}"


async def credit(connection: Connection, user_id: str, wins: Collection[Win]) -> None:
    """Add wins that are new to the user to their boards. Hold `LEDGER`."""
    if wins and await listed_among(connection, [user_id]):
        added = await _standings_for(connection, wins)
        boards = [board for _, board in added]
        old = _by_key(await connection.execute(_ON_BOARDS, {"users": [user_id], "boards": boards}))
        await _replace(connection, old, _summed([*old.items(), *added.items()]))


async def recount(connection: Connection, user_ids: Collection[str]) -> None:
    """Make these users' standings in every period agree with their results. Hold `LEDGER`."""
    wins = await wins_of(connection, await listed_among(connection, user_ids))
    old = _by_key(await connection.execute(_OF_USERS, {"users": user_ids}))
    await _replace(connection, old, await _standings_for(connection, wins))


async def wins_of(connection: Connection, user_ids: Collection[str]) -> list[Win]:
    query = select(*(results.c[name] for name in Win._fields)).where(IS_WIN)
    return [
        Win(*row) for row in await connection.execute(query.where(results.c.user_id.in_(user_ids)))
    ]


async def _standings_for(connection: Connection, wins: Iterable[Win]) -> _Standings:
    zone = ZoneInfo(await read_fact(connection, ZONE_FACT) or "UTC")
    days = _summed(
        ((user_id, day_of(at, zone), level, offline), Standing(points, 1, int(offline), total))
        for user_id, level, offline, points, total, at in wins
    )
    return _summed(
        ((user_id, board_name(period, day, level, source)), standing)
        for (user_id, day, difficulty, offline), standing in days.items()
        for period, level, source in product(Period, (difficulty, None), Source)
        if not (offline and source is Source.ONLINE)
    )


def _summed(parts: Iterable[tuple[Key, Standing]]) -> dict[Key, Standing]:
    sums: dict[Key, Standing] = {}
    for key, part in parts:
        sums[key] = sums[key].plus(part) if key in sums else part
    return sums


def _by_key(rows: Iterable[Any]) -> _Standings:
    return {(user_id, board): Standing(*rest) for user_id, board, *rest in rows}


async def _replace(connection: Connection, old: _Standings, new: _Standings) -> None:
    stale = {key: standing for key, standing in old.items() if new.get(key) != standing}
    fresh = {key: standing for key, standing in new.items() if old.get(key) != standing}
    if stale:
        await connection.execute(
            _DELETE, [{"user_id": user, "board": board} for user, board in stale]
        )
    if fresh:
        rows = [
            {"user_id": user_id, "board": board, "minus_points": -each.points} | each._asdict()
            for (user_id, board), each in fresh.items()
        ]
        await connection.execute(insert(standings), rows)
    changes = _tied(fresh)
    changes.subtract(_tied(stale))
    await _change_ties(connection, changes)


def _tied(some: _Standings) -> Counter[tuple[str, Sort, int]]:
    return Counter(
        (board, sort, each.value(sort)) for (_, board), each in some.items() for sort in Sort
    )


async def _change_ties(connection: Connection, changes: Counter[tuple[str, Sort, int]]) -> None:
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
