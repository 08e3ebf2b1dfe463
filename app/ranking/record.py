"""A player's history, and the statistics that follow from it."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Row, func, select

from app.bots import Level
from app.ranking.schema import results
from app.storage.connection import Connection


class Finished(BaseModel):
    match_id: str
    difficulty: Level
    source: Literal["online", "offline"]
    ranked: bool
    won: bool
    left: bool
    total: int
    hands: int
    queens: int
    moons: int
    ranking_points: int
    finished_at: datetime


class History(BaseModel):
    results: list[Finished]
    total: int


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


async def read_history(
    connection: Connection, user_id: str, difficulty: Level | None, limit: int, offset: int
) -> History:
    own = [results.c.user_id == user_id]
    if difficulty:
        own.append(results.c.difficulty == difficulty)
    page = select(results).where(*own).order_by(results.c.finished_at.desc())
    rows = await connection.execute(page.limit(limit).offset(offset))
    finished = [
        Finished(**row._mapping, left=row.has_left, source="offline" if row.offline else "online")
        for row in rows
    ]
    total = await connection.execute(select(func.count()).where(*own))
    return History(results=finished, total=total.scalar_one())


async def read_statistics(connection: Connection, user_id: str) -> Statistics:
    query = select(results).filter_by(user_id=user_id, ranked=True).order_by(results.c.finished_at)
    rows = (await connection.execute(query)).all()
    return Statistics(
        **{level.value: _sum_up([r for r in rows if r.difficulty == level]) for level in Level}
    )


def _sum_up(rows: Sequence[Row[Any]]) -> LevelStatistics:
    runs = [len(list(run)) * won for won, run in groupby(row.won for row in rows)]
    hands = sum(row.hands for row in rows)
    return LevelStatistics(
        played=len(rows),
        won=sum(runs),
        best=min((row.total for row in rows if row.won), default=None),
        points_per_hand=round(sum(row.total for row in rows) / hands, 2) if hands else None,
        queens=sum(row.queens for row in rows),
        moons=sum(row.moons for row in rows),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        ranking_points=sum(row.ranking_points for row in rows),
    )
