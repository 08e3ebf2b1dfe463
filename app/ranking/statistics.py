"""A player's statistics. The database sums them up, since a player may have many thousands."""

from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Row, Select, bindparam, case, func, select

from app.bots import Level
from app.ranking.schema import results
from app.storage.connection import Connection

_SUMMED = ("total", "hands", "queens", "moons", "ranking_points")


class LevelStatistics(BaseModel):
    played: int
    won: int
    best: int | None = Field(description="The lowest total with which the player won.")
    points_per_hand: float | None
    queens: int = Field(description="How often the player took the queen of spades.")
    moons: int
    streak: int = Field(description="Wins in a row, up to now.")
    best_streak: int
    ranking_points: int


class Statistics(BaseModel):
    """Over ranked matches. One that was left is a loss."""

    easy: LevelStatistics
    normal: LevelStatistics
    expert: LevelStatistics


def _query() -> Select[Any]:
    """Counting back from the newest match, those with as many losses behind them are one streak."""
    losses_since = func.sum(case((results.c.won, 0), else_=1)).over(
        partition_by=results.c.difficulty,
        order_by=(results.c.finished_at.desc(), results.c.match_id.desc()),
        rows=(None, 0),
    )
    matches = (
        select(*results.c["difficulty", "won", *_SUMMED], losses_since.label("losses_since"))
        .where(results.c.user_id == bindparam("user_id"), results.c.ranked)
        .subquery()
    )
    streaks = (
        select(
            matches.c.difficulty,
            matches.c.losses_since,
            func.count().label("played"),
            func.sum(case((matches.c.won, 1), else_=0)).label("won"),
            func.min(case((matches.c.won, matches.c.total))).label("best"),
            *(func.sum(matches.c[name]).label(name) for name in _SUMMED),
        )
        .group_by(matches.c.difficulty, matches.c.losses_since)
        .subquery()
    )
    return select(
        streaks.c.difficulty,
        func.min(streaks.c.best).label("best"),
        func.max(case((streaks.c.losses_since == 0, streaks.c.won), else_=0)).label("streak"),
        func.max(streaks.c.won).label("best_streak"),
        *(func.sum(streaks.c[name]).label(name) for name in ("played", "won", *_SUMMED)),
    ).group_by(streaks.c.difficulty)


_BY_LEVEL = _query()
_UNPLAYED = LevelStatistics(
    played=0,
    won=0,
    best=None,
    points_per_hand=None,
    queens=0,
    moons=0,
    streak=0,
    best_streak=0,
    ranking_points=0,
)


async def read_statistics(connection: Connection, user_id: str) -> Statistics:
    rows = await connection.execute(_BY_LEVEL, {"user_id": user_id})
    played = {row.difficulty: _level_statistics(row) for row in rows}
    return Statistics(**{level.value: played.get(level, _UNPLAYED) for level in Level})


def _level_statistics(row: Row[Any]) -> LevelStatistics:
    # PostgreSQL gives a sum of sums as a decimal, which would round halves another way.
    points_per_hand = round(int(row.total) / int(row.hands), 2) if row.hands else None
    return LevelStatistics(**row._mapping, points_per_hand=points_per_hand)
