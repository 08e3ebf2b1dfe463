"""Each user's one try at a day's deal: a row that is made as it begins, and scored at its end."""

import json
from collections.abc import Mapping
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from app.base.calendar import now
from app.hearts import Match, Seat
from app.ranking.schema import tries
from app.storage.connection import Connection
from app.storage.prepared import Prepared

_SCORE = Prepared(
    update(tries)
    .filter_by(match_id=bindparam("in_match"))
    .values({column: bindparam(column.name) for column in tries.c["score", "hands", "scored_at"]})
)


class Try(NamedTuple):
    match_id: str
    hands: list[int] | None
    """The score of each. None until all are played, and again once it is void."""


def scored_hands(match: Match, seat: Seat) -> list[int]:
    """Those that everyone plays. A tie for the lowest total adds more, which count for nobody."""
    return [hand.scores[seat] for hand in match.scored[: match.rules.hands]]


async def begin_try(connection: Connection, user_id: str, day: date, match_id: str) -> None:
    """Hold the user's lock."""
    await connection.execute(
        insert(tries).values(user_id=user_id, day=day.isoformat(), match_id=match_id)
    )


async def score_tries(connection: Connection, ended: Mapping[str, tuple[Match, Seat]]) -> None:
    """By their matches' ids. One that was left before its last hand ended gets no score."""
    rows = (
        {"in_match": match_id, "score": sum(hands), "hands": json.dumps(hands), "scored_at": now()}
        for match_id, (match, seat) in ended.items()
        if len(hands := scored_hands(match, seat)) == match.rules.hands
    )
    await connection.run(_SCORE, *rows)


async def read_try(connection: Connection, user_id: str, day: date) -> Try | None:
    own = select(tries.c.match_id, tries.c.hands).filter_by(user_id=user_id, day=day.isoformat())
    row = (await connection.execute(own)).first()
    return Try(row.match_id, json.loads(row.hands or "null")) if row else None


async def streak_on(connection: Connection, user_id: str, day: date) -> int:
    """The days in a row with a score, up to that day, or to the one before if it has none yet."""
    query = select(tries.c.day).filter_by(user_id=user_id).order_by(tries.c.day.desc())
    query = query.where(tries.c.day <= day.isoformat(), tries.c.score.is_not(None))
    ages = [(day - date.fromisoformat(each)).days for each in await connection.scalars(query)]
    first_age = 0 if 0 in ages else 1
    return len([*takewhile(lambda pair: pair[0] == pair[1], enumerate(ages, first_age))])


async def hand_over_tries(connection: Connection, guest_id: str, account_id: str) -> None:
    """On a day that both have tried the account's stands, or a guest would be a second try."""
    guests = tries.c.user_id == guest_id
    tried = select(tries.alias().c.day).filter_by(user_id=account_id)
    await connection.execute(delete(tries).where(guests, tries.c.day.in_(tried)))
    await connection.execute(update(tries).where(guests).values(user_id=account_id))


async def strike_try(connection: Connection, match_id: str) -> None:
    """The row stays, so the day is still used up."""
    struck = update(tries).filter_by(match_id=match_id)
    await connection.execute(struck.values(score=None, hands=None, scored_at=None))


def day_tried_in(match_id: ColumnElement[str]) -> ColumnElement[str | None]:
    return select(tries.c.day).filter_by(match_id=match_id).scalar_subquery()
