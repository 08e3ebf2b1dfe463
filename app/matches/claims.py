"""With several nodes: which of them has a seat's socket."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Integer, and_, bindparam, select, update

from app.hearts import Seat
from app.matches.roster import revise
from app.matches.schema import matches, seats
from app.storage.batches import Batches
from app.storage.database import Database
from app.storage.prepared import Prepared

LARGEST_BATCH = 200


class Claim(NamedTuple):
    in_match: str
    at_seat: Seat
    sat_at: datetime
    by_page: str | None
    by_attempt: float | None


class Granted(NamedTuple):
    opening: int
    """Which of the seat's sockets this is. One with a lower number must close."""
    revision: int


class Release(NamedTuple):
    in_match: str
    at_seat: Seat
    opening: int


_IF_FREE = (
    select(matches.c.id)
    .filter_by(id=bindparam("in_match"))
    .with_for_update(key_share=True, skip_locked=True)
    .correlate(None)
)
_REVISED = (
    update(matches)
    .where(matches.c.id == _IF_FREE.scalar_subquery())
    .values(revision=matches.c.revision + 1)
    .returning(matches.c.id, matches.c.revision)
    .cte("revised")
)
_OWN = update(seats).filter_by(match_id=_REVISED.c.id, seat=bindparam("at_seat"))
_PLACE = bindparam("place", type_=Integer)
_HAS_LATER_HELLO = and_(
    seats.c.node_id.is_not(None),
    seats.c.page == bindparam("by_page"),
    seats.c.attempt > bindparam("by_attempt"),
)
_CLAIM = Prepared(
    _OWN.where(seats.c.seated_at == bindparam("sat_at"), _HAS_LATER_HELLO.is_not(True))
    .values(
        node_id=bindparam("by_node"),
        openings=seats.c.openings + 1,
        page=bindparam("by_page"),
        attempt=bindparam("by_attempt"),
    )
    .returning(_PLACE, seats.c.openings, _REVISED.c.revision)
)
_RELEASED = _OWN.filter_by(openings=bindparam("opening"), node_id=bindparam("by_node"))
_RELEASE = Prepared(
    select(_PLACE).select_from(_REVISED).add_cte(_RELEASED.values(node_id=None).cte("released"))
)


class Claims:
    """It needs PostgreSQL. A batch passes over any match that is locked."""

    def __init__(self, database: Database, node_id: str) -> None:
        self._database, self._node_id = database, node_id
        self._claims = Batches(partial(self._run, _CLAIM), LARGEST_BATCH)
        self._releases = Batches(partial(self._run, _RELEASE), LARGEST_BATCH)

    async def claim(self, claim: Claim) -> Granted | None:
        """None if the seat is someone else's now, or has a socket from a later hello."""
        if row := await self._claims.add(claim):
            return Granted(*row[1:])
        async with self._database.write() as connection:
            await revise(connection, claim.in_match)
            rows = await connection.run(_CLAIM, self._values(0, claim))
        return Granted(*rows[0][1:]) if rows else None

    async def release(self, release: Release) -> None:
        if not await self._releases.add(release):
            async with self._database.write() as connection:
                await revise(connection, release.in_match)
                await connection.run(_RELEASE, self._values(0, release))

    async def _run(self, statement: Prepared, batch: list[Claim | Release]) -> list[Any]:
        each = (self._values(place, item) for place, item in enumerate(batch))
        async with self._database.call_at_once() as connection:
            rows = {row[0]: row for row in await connection.run(statement, *each)}
        return [rows.get(place) for place in range(len(batch))]

    def _values(self, place: int, item: Claim | Release) -> dict[str, object]:
        return item._asdict() | {"place": place, "by_node": self._node_id}
