"""Reads one day's scores."""

from datetime import date
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import case, func, select

from app.auth.users import is_shown, name_of
from app.ranking.schema import tries
from app.storage.connection import Connection


class DailyEntry(BaseModel):
    rank: int
    username: str
    score: int


class Tally(BaseModel):
    score: int
    players: int = Field(description="Guests among them.")


class DailyBoard(NamedTuple):
    spread: list[Tally]
    listed: dict[int, int]
    """How many accounts are shown with each score."""

    def rank_of(self, score: int) -> int:
        return 1 + sum(count for other, count in self.listed.items() if other < score)


_IS_SHOWN = is_shown(tries.c.user_id)
_IS_SCORED = tries.c.score.is_not(None)


async def read_daily_board(connection: Connection, day: date) -> DailyBoard:
    query = select(tries.c.score, func.count(), func.count(case((_IS_SHOWN, 1))))
    query = query.where(tries.c.day == day.isoformat(), _IS_SCORED)
    rows = (await connection.execute(query.group_by(tries.c.score).order_by(tries.c.score))).all()
    return DailyBoard(
        [Tally(score=score, players=players) for score, players, _ in rows],
        {score: listed for score, _, listed in rows},
    )


async def read_entries(
    connection: Connection, day: date, board: DailyBoard, limit: int, offset: int
) -> list[DailyEntry]:
    """Of equal scores, which share a rank, the earlier comes first."""
    query = (
        select(name_of(tries.c.user_id), tries.c.score)
        .where(tries.c.day == day.isoformat(), _IS_SCORED, _IS_SHOWN)
        .order_by(tries.c.score, tries.c.scored_at, tries.c.user_id)
    )
    rows = await connection.execute(query.limit(limit).offset(offset))
    return [
        DailyEntry(rank=board.rank_of(score), username=username, score=score)
        for username, score in rows
    ]
