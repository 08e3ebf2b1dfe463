"""Keeps every leaderboard ready-made, so that reading one never adds up results.

A board is one choice of period, level and source, and stays when its period is over. `standings`
has a row for each player on it, which changes only under that player's lock.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, select

from app.auth.users import listed_among
from app.base.calendar import Period, day_of
from app.ranking.ratings import relist
from app.ranking.schema import results, standings
from app.ranking.ties import Tie, change_ties
from app.ranking.tries import relist_tries
from app.storage.connection import Connection
from app.storage.facts import read_fact
from app.storage.prepared import Prepared, replaced_row

Key = TypeVar("Key")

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

_READ = select(standings.c.user_id, standings.c.board, *STANDING_COLUMNS)
_IS_THIS = standings.c.user_id == bindparam("user_id"), standings.c.board == bindparam("board")
_OF_USER = Prepared(_READ.filter_by(user_id=bindparam("user_id")))
_ON_BOARD = Prepared(_READ.where(*_IS_THIS))
_DELETE = Prepared(delete(standings).where(*_IS_THIS))
_SET = replaced_row(standings)

_Standings = dict[tuple[str, str], Standing]
"""By user and board."""


@lru_cache(maxsize=256)
def board_name(period: Period, day: date, difficulty: str | None, source: Source) -> str:
    when = "all" if period is Period.ALL else f"{period}{period.first_day(day)}"
    return f"{when}:{difficulty or 'all'}:{source}"


async def credit(connection: Connection, wins: Collection[Win]) -> None:
    """Add wins that are new to their users' boards. Hold those users' locks."""
    if listed := wins and await listed_among(connection, {win.user_id for win in wins}):
        added = await _standings_for(connection, (win for win in wins if win.user_id in listed))
        old = _by_key(await connection.run(_ON_BOARD, *map(_named, added)))
        await _replace(connection, old, _summed([*old.items(), *added.items()]))


async def recount(connection: Connection, user_ids: Collection[str]) -> None:
    """Make these users' standings on every board agree with their results. Hold their locks."""
    await relist(connection, user_ids)
    await relist_tries(connection, user_ids)
    wins = await wins_of(connection, await listed_among(connection, user_ids))
    old = _by_key(await connection.run(_OF_USER, *({"user_id": each} for each in user_ids)))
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
    await connection.run(_DELETE, *(_named(key) for key in stale if key not in new))
    rows = (
        _named(key) | each._asdict() | {"minus_points": -each.points} for key, each in fresh.items()
    )
    await connection.run(_SET, *rows)
    changes = _tied(fresh)
    changes.subtract(_tied(stale))
    await change_ties(connection, changes)


def _named(key: tuple[str, str]) -> dict[str, object]:
    return {"user_id": key[0], "board": key[1]}


def _tied(some: _Standings) -> Counter[Tie]:
    return Counter(
        (board, sort, each.value(sort)) for sort in Sort for (_, board), each in some.items()
    )
