"""Reads one day's scores."""

from datetime import date
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import bindparam

from app.auth.sessions import Caller
from app.ranking.pages import Order, PageQuery, read_page
from app.ranking.schema import tries
from app.ranking.ties import read_ties
from app.ranking.tries import EVERYONE, LISTED
from app.storage.connection import Connection


class DailyEntry(BaseModel):
    rank: int
    username: str
    score: int


class Tally(BaseModel):
    score: int
    players: int = Field(description="Guests among them.")


class DailyBoard(NamedTuple):
    entries: list[DailyEntry]
    total: int
    spread: list[Tally]


_IS_ON_BOARD = (tries.c.day == bindparam("board")) & tries.c.listed_score.is_not(None)
_ORDER = Order(LISTED, tries.c.listed_score, _IS_ON_BOARD, [tries.c.score])


async def read_daily_board(
    snapshot: Connection, day: date, query: PageQuery, caller: Caller | None
) -> DailyBoard:
    page = await read_page(snapshot, day.isoformat(), _ORDER, query, caller)
    spread = await read_ties(snapshot, day.isoformat(), EVERYONE)
    return DailyBoard(
        [DailyEntry(**entry) for entry in page.entries],
        page.total,
        [Tally(score=score, players=players) for score, players in spread],
    )


async def rank_on(snapshot: Connection, day: date, score: int) -> int:
    """Among the listed, whether or not its owner is."""
    listed = await read_ties(snapshot, day.isoformat(), LISTED)
    return 1 + sum(players for other, players in listed if other < score)
