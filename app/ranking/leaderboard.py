"""Reads a page of a leaderboard, at much the same cost wherever the page lies."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlalchemy import Executable, Integer, Text, bindparam, select, tuple_

from app.auth.sessions import Caller
from app.auth.users import name_of
from app.base.calendar import Period, day_of, now
from app.bots import Level
from app.ranking.schema import standings
from app.ranking.standings import STANDING_COLUMNS, Sort, Source, Standing, board_name
from app.ranking.ties import read_ties
from app.storage.connection import Connection
from app.web.parameters import Day, Limit, Offset


class BoardQuery(BaseModel):
    difficulty: Level | None = Field(None, description="Leave it out for all three together.")
    period: Period = Field(Period.ALL, description="A calendar one, in the server's time zone.")
    date: Day | None = Field(None, description="A day in the period. Today by default.")
    sort: Sort = Sort.POINTS
    source: Source = Field(Source.ALL, description="`online` leaves offline wins out.")
    limit: Limit = 50
    offset: Offset = 0
    around: Literal["me"] | None = Field(
        None, description="Centres the page on the caller, if listed, in place of `offset`."
    )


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


_VALUES = {Sort.POINTS: standings.c.minus_points, Sort.BEST: standings.c.best}
_ON_BOARD = standings.c.board == bindparam("board")
_OWN = select(*STANDING_COLUMNS).where(_ON_BOARD, standings.c.user_id == bindparam("user_id"))

_Named = tuple[str, str, Standing]
"""With the user's id and name."""


def _run_query(sort: Sort, backwards: bool) -> Executable:
    """The players from a place on the board onwards, or those before it. Either way, in order."""
    key = _VALUES[sort], standings.c.user_id
    place = tuple_(bindparam("value", type_=Integer), bindparam("user_id", type_=Text))
    # The skipping is done in the index alone, and only the page itself is joined.
    run = (
        select(standings.c.user_id)
        .where(_ON_BOARD, tuple_(*key) < place if backwards else tuple_(*key) >= place)
        .order_by(*(column.desc() if backwards else column for column in key))
        .limit(bindparam("limit"))
        .offset(bindparam("skip"))
        .subquery()
    )
    return (
        select(run.c.user_id, name_of(run.c.user_id), *STANDING_COLUMNS)
        .select_from(run)
        .join(standings, (standings.c.user_id == run.c.user_id) & _ON_BOARD)
        .order_by(_VALUES[sort] + 0, run.c.user_id)
    )


_RUNS = {(sort, way): _run_query(sort, way) for sort in Sort for way in (False, True)}


class _Board(NamedTuple):
    connection: Connection
    name: str
    sort: Sort
    values: list[int]
    ahead: list[int]
    """The players ahead of each of `values`, and last the total."""

    def entry(self, user_id: str, username: str, standing: Standing) -> Entry:
        rank = self.ahead[bisect_left(self.values, standing.value(self.sort))] + 1
        return Entry(rank=rank, user_id=user_id, username=username, **standing._asdict())

    async def page(self, offset: int, limit: int) -> list[_Named]:
        """Skips into a tie from its nearer end."""
        ahead, end = self.ahead, min(offset + limit, self.ahead[-1])
        if offset >= end:
            return []
        first, last = bisect_right(ahead, offset) - 1, bisect_left(ahead, end) - 1
        before, after = offset - ahead[first], ahead[last + 1] - end
        if before <= after:
            return await self._run(self.values[first], "", limit, before)
        return await self._run(self.values[last] + 1, "", end - offset, after, backwards=True)

    async def around(self, own: Standing, user_id: str, limit: int) -> list[_Named]:
        value = own.value(self.sort)
        page = await self._run(value, user_id, limit // 2, backwards=True)
        page += await self._run(value, user_id, limit - len(page))
        missing = min(limit, self.ahead[-1]) - len(page)
        if missing:
            page[:0] = await self._run(value, user_id, missing, limit // 2, backwards=True)
        return page

    async def _run(
        self, value: int, user_id: str, limit: int, skip: int = 0, backwards: bool = False
    ) -> list[_Named]:
        terms = {"value": value, "user_id": user_id, "limit": limit, "skip": skip}
        query = _RUNS[self.sort, backwards]
        rows = await self.connection.execute(query, terms | {"board": self.name})
        return [(each, name, Standing(*standing)) for each, name, *standing in rows.all()]


async def read_leaderboard(
    connection: Connection, query: BoardQuery, caller: Caller | None, zone: ZoneInfo
) -> Leaderboard:
    day = query.date or day_of(now(), zone)
    name = board_name(query.period, day, query.difficulty, query.source)
    tied = await read_ties(connection, name, query.sort)
    ahead = [0, *accumulate(row[1] for row in tied)]
    board = _Board(connection, name, query.sort, [row[0] for row in tied], ahead)
    me = page = None
    if caller and caller.username:
        own = await connection.execute(_OWN, {"board": name, "user_id": caller.id})
        if row := own.first():
            me = board.entry(caller.id, caller.username, Standing(*row))
            if query.around:
                page = await board.around(Standing(*row), caller.id, query.limit)
    page = page or await board.page(query.offset, query.limit)
    return Leaderboard(entries=[board.entry(*named) for named in page], total=ahead[-1], me=me)
