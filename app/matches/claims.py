"""With several nodes: which of them has a seat's socket."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Update, and_, bindparam, exists, select, update

from app.hearts import Seat
from app.matches.schema import matches, seats
from app.storage.batches import Batches, Passed, once_free
from app.storage.database import Database
from app.storage.prepared import Prepared

LARGEST_BATCH = 200
RELEASE_LINGER = 0.05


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
    sat_at: datetime
    opening: int
    closed_at: datetime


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
_OWN = update(seats).filter_by(
    match_id=_REVISED.c.id, seat=bindparam("at_seat"), seated_at=bindparam("sat_at")
)
_HAS_LATER_HELLO = and_(
    seats.c.node_id.is_not(None),
    seats.c.page == bindparam("by_page"),
    seats.c.attempt > bindparam("by_attempt"),
)
_CLAIMED = _OWN.where(_HAS_LATER_HELLO.is_not(True)).values(
    gone_at=None,
    node_id=bindparam("by_node"),
    openings=seats.c.openings + 1,
    page=bindparam("by_page"),
    attempt=bindparam("by_attempt"),
)
_RELEASED = _OWN.filter_by(openings=bindparam("opening"), node_id=bindparam("by_node")).values(
    node_id=None, gone_at=bindparam("closed_at")
)


def _with_outcome(change: Update) -> Prepared:
    """Its one row has the seat's openings, the match's revision, and whether there is a match."""
    changed = change.returning(seats.c.openings).cte("changed")
    return Prepared(
        select(
            select(changed.c.openings).scalar_subquery(),
            select(_REVISED.c.revision).scalar_subquery(),
            exists().where(matches.c.id == bindparam("in_match")),
        )
    )


_CLAIM, _RELEASE = _with_outcome(_CLAIMED), _with_outcome(_RELEASED)


class Claims:
    """It needs PostgreSQL."""

    def __init__(self, database: Database, node_id: str) -> None:
        self._database, self._node_id = database, node_id
        self._claims = Batches(partial(self._run, _CLAIM), LARGEST_BATCH)
        self._releases = Batches(partial(self._run, _RELEASE), LARGEST_BATCH, RELEASE_LINGER)

    async def claim(self, claim: Claim) -> Granted | None:
        """None if the seat is someone else's now, or has a socket from a later hello."""
        return await once_free(self._claims, claim)

    async def release(self, release: Release) -> None:
        await once_free(self._releases, release)

    async def _run(
        self, statement: Prepared, batch: list[Claim | Release]
    ) -> list[Granted | Passed | None]:
        each = (item._asdict() | {"by_node": self._node_id} for item in batch)
        async with self._database.call_at_once() as connection:
            return [_outcome(*row) for row in await connection.run(statement, *each)]


def _outcome(opening: int | None, revision: int | None, is_there: bool) -> Granted | Passed | None:
    if revision is None:
        return Passed.OVER if is_there else None
    return None if opening is None else Granted(opening, revision)
