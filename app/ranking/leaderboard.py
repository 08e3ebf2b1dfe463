"""Reads a page of a leaderboard, at much the same cost wherever the page lies."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.sessions import Caller
from app.bots import Level
from app.calendar import Period, now, period_start
from app.ranking.standings import STANDING_COLUMNS, Sort, Source, Standing, board_name
from app.storage.schema import standings, ties, users
from app.web.parameters import Limit, Offset


class BoardQuery(BaseModel):
    difficulty: Level | None = Field(None, description="Leave it out for all three together.")
    period: Period = Field(Period.ALL, description="A calendar one, in the server's time zone.")
    sort: Sort = Sort.POINTS
    source: Source = Field(Source.ALL, description="`online` leaves offline wins out.")
    limit: Limit = 50
    offset: Offset = 0
    around: Literal["me"] | None = Field(
        None, description="Centres the page on the caller, if listed, in place of `offset`."
    )


class Entry(BaseModel):
    rank: int
    username: str
    points: int
    wins: int
    offline_wins: int
    best: int = Field(description="The lowest total with which the player won.")


class Leaderboard(BaseModel):
    entries: list[Entry]
    total: int
    me: Entry | None


_VALUES = {Sort.POINTS: standings.c.minus_points, Sort.BEST: standings.c.best}
_ON_BOARD = standings.c.board == bindparam("board")
_TIES = (
    select(ties.c.value, ties.c.players)
    .where(ties.c.board == bindparam("board"), ties.c.sort == bindparam("sort"))
    .order_by(ties.c.value)
)
_OWN = select(*STANDING_COLUMNS).where(_ON_BOARD, standings.c.user_id == bindparam("user_id"))
_TIED_AHEAD = {
    sort: select(func.count()).where(
        _ON_BOARD, value == bindparam("value"), standings.c.user_id < bindparam("user_id")
    )
    for sort, value in _VALUES.items()
}
# The skipping is done in the index alone, and only the page itself is joined.
_PAGE_IDS = {
    sort: select(standings.c.user_id)
    .where(_ON_BOARD, value >= bindparam("value"))
    .order_by(value, standings.c.user_id)
    .limit(bindparam("limit"))
    .offset(bindparam("skip"))
    .subquery()
    for sort, value in _VALUES.items()
}
_PAGES = {
    sort: select(users.c.username, *STANDING_COLUMNS)
    .select_from(page)
    .join(standings, (standings.c.user_id == page.c.user_id) & _ON_BOARD)
    .join(users, users.c.id == page.c.user_id)
    .order_by(_VALUES[sort] + 0, page.c.user_id)
    for sort, page in _PAGE_IDS.items()
}


async def read_leaderboard(
    connection: AsyncConnection, query: BoardQuery, caller: Caller | None, zone: ZoneInfo
) -> Leaderboard:
    start, sort = period_start(query.period, now(), zone), query.sort
    board = {"board": board_name(query.period, start, query.difficulty, query.source)}
    tied = (await connection.execute(_TIES, board | {"sort": sort})).all()
    values = [row[0] for row in tied]
    ahead = [0, *accumulate(row[1] for row in tied)]
    total, offset, me = ahead[-1], query.offset, None

    def entry(username: str, standing: Standing) -> Entry:
        rank = ahead[bisect_left(values, standing.value(sort))] + 1
        return Entry(rank=rank, username=username, **standing._asdict())

    if caller and caller.username:
        own = board | {"user_id": caller.id}
        if row := (await connection.execute(_OWN, own)).first():
            standing = Standing(*row)
            me = entry(caller.username, standing)
            if query.around:
                tie = own | {"value": standing.value(sort)}
                place = (
                    me.rank - 1 + (await connection.execute(_TIED_AHEAD[sort], tie)).scalar_one()
                )
                offset = max(0, min(place - query.limit // 2, total - query.limit))
    if offset >= total:
        return Leaderboard(entries=[], total=total, me=me)
    first = bisect_right(ahead, offset) - 1
    page = board | {"value": values[first], "skip": offset - ahead[first], "limit": query.limit}
    rows = await connection.execute(_PAGES[sort], page)
    entries = [entry(username, Standing(*standing)) for username, *standing in rows]
    return Leaderboard(entries=entries, total=total, me=me)
