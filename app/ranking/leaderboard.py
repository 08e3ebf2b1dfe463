"""The boards of ranking points and best totals."""

from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlalchemy import bindparam

from app.auth.sessions import Caller
from app.base.calendar import Period, day_of, now
from app.bots import Level
from app.ranking.pages import Order, PageQuery, read_page
from app.ranking.schema import standings
from app.ranking.standings import STANDING_COLUMNS, Sort, Source, board_name
from app.storage.connection import Connection
from app.web.parameters import Day


class BoardQuery(PageQuery):
    difficulty: Level | None = Field(None, description="Leave it out for all three together.")
    period: Period = Field(Period.ALL, description="A calendar one, in the server's time zone.")
    date: Day | None = Field(None, description="A day in the period. Today by default.")
    sort: Sort = Sort.POINTS
    source: Source = Field(Source.ALL, description="`online` leaves offline wins out.")


class Entry(BaseModel):
    rank: int
    user_id: str
    username: str
    points: int
    wins: int
    offline_wins: int
    best: int = Field(description="The lowest total with which the player won.")


class Leaderboard(BaseModel):
    entries: list[Entry]
    total: int
    me: Entry | None


_ORDERS = {
    sort: Order(sort, value, standings.c.board == bindparam("board"), STANDING_COLUMNS)
    for sort, value in ((Sort.POINTS, standings.c.minus_points), (Sort.BEST, standings.c.best))
}


async def read_leaderboard(
    connection: Connection, query: BoardQuery, caller: Caller | None, zone: ZoneInfo
) -> Leaderboard:
    day = query.date or day_of(now(), zone)
    name = board_name(query.period, day, query.difficulty, query.source)
    page = await read_page(connection, name, _ORDERS[query.sort], query, caller)
    return Leaderboard(**page._asdict())
