"""Reads a page of any board that `ties` counts, at much the same cost wherever the page lies."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Column, ColumnElement, Executable, Integer, Text, bindparam, select, tuple_

from app.auth.sessions import Caller
from app.auth.users import name_of
from app.ranking.ties import read_ties
from app.storage.connection import Connection
from app.storage.prepared import Rows
from app.web.parameters import Limit, Offset

_Entry = dict[str, Any]


class PageQuery(BaseModel):
    limit: Limit = 50
    offset: Offset = 0
    around: Literal["me"] | None = Field(
        None, description="Centres the page on the caller, if listed, in place of `offset`."
    )


class Order:
    """Players by `value`, lowest first. An index on it and the user's id must hold the board."""

    def __init__(
        self,
        sort: str,
        value: Column[int],
        is_on_board: ColumnElement[bool],
        shown: Sequence[ColumnElement[Any]],
    ) -> None:
        self.sort, self.fields = sort, ["user_id", "username", *(each.name for each in shown)]
        self._value, self._is_on_board, self._user_id = value, is_on_board, value.table.c.user_id
        self._entries = select(value, self._user_id, name_of(self._user_id), *shown)
        self.own = self._entries.where(is_on_board, self._user_id == bindparam("user_id"))
        self.runs = {backwards: self._run(backwards) for backwards in (False, True)}

    def _run(self, backwards: bool) -> Executable:
        """The players from a place onwards, or those before it. Either way, in order."""
        key = self._value, self._user_id
        place = tuple_(bindparam("value", type_=Integer), bindparam("user_id", type_=Text))
        # The skipping is done in the index alone, and only the page itself is joined.
        run = (
            select(self._user_id)
            .where(self._is_on_board, tuple_(*key) < place if backwards else tuple_(*key) >= place)
            .order_by(*(column.desc() if backwards else column for column in key))
            .limit(bindparam("limit"))
            .offset(bindparam("skip"))
            .subquery()
        )
        is_same = (self._user_id == run.c.user_id) & self._is_on_board
        joined = self._entries.select_from(run).join(self._value.table, is_same)
        return joined.order_by(self._value + 0, run.c.user_id)


class Page(NamedTuple):
    entries: list[_Entry]
    total: int
    me: _Entry | None


class _Board(NamedTuple):
    connection: Connection
    name: str
    order: Order
    values: list[int]
    ahead: list[int]
    """The players ahead of each of `values`, and last the total."""

    def entry(self, row: Sequence[Any]) -> _Entry:
        rank = self.ahead[bisect_left(self.values, row[0])] + 1
        return dict(zip(self.order.fields, row[1:], strict=True), rank=rank)

    async def page(self, offset: int, limit: int) -> Rows:
        """Skips into a tie from its nearer end."""
        ahead, end = self.ahead, min(offset + limit, self.ahead[-1])
        if offset >= end:
            return []
        first, last = bisect_right(ahead, offset) - 1, bisect_left(ahead, end) - 1
        before, after = offset - ahead[first], ahead[last + 1] - end
        if before <= after:
            return await self._run(self.values[first], "", limit, before)
        return await self._run(self.values[last] + 1, "", end - offset, after, backwards=True)

    async def around(self, value: int, user_id: str, limit: int) -> Rows:
        page = [*await self._run(value, user_id, limit // 2, backwards=True)]
        page += await self._run(value, user_id, limit - len(page))
        missing = min(limit, self.ahead[-1]) - len(page)
        if missing:
            page[:0] = await self._run(value, user_id, missing, limit // 2, backwards=True)
        return page

    async def _run(
        self, value: int, user_id: str, limit: int, skip: int = 0, backwards: bool = False
    ) -> Rows:
        terms = {"value": value, "user_id": user_id, "limit": limit, "skip": skip}
        query = self.order.runs[backwards]
        return (await self.connection.execute(query, terms | {"board": self.name})).all()


async def read_page(
    snapshot: Connection, name: str, order: Order, query: PageQuery, caller: Caller | None
) -> Page:
    tied = await read_ties(snapshot, name, order.sort)
    ahead = [0, *accumulate(row[1] for row in tied)]
    board = _Board(snapshot, name, order, [row[0] for row in tied], ahead)
    me = rows = None
    if caller and caller.username:
        own = await snapshot.execute(order.own, {"board": name, "user_id": caller.id})
        if row := own.first():
            me = board.entry(row)
            if query.around:
                rows = await board.around(row[0], caller.id, query.limit)
    rows = rows or await board.page(query.offset, query.limit)
    return Page([*map(board.entry, rows)], ahead[-1], me)
