"""Each user's one try at a day's deal. Change it under their lock.

Its row is made as it begins, and scored at its end. `ties` counts the scores, under the day's name.
"""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, Integer, bindparam, case, delete, insert, select, update

from app.auth.users import is_shown
from app.hearts import Match, Seat
from app.ranking.schema import tries
from app.ranking.ties import Tie, change_ties
from app.storage.connection import Connection
from app.storage.prepared import Prepared, Rows

EVERYONE, LISTED = "everyone", "listed"
"""A day's two sorts in `ties`. The first keeps the score of a user who has been erased."""


def _if_shown(score: ColumnElement[int]) -> ColumnElement[int | None]:
    return case((is_shown(tries.c.user_id), score))


_COUNTED = tries.c["day", "score", "listed_score"]
_NEW_SCORE = bindparam("new_score", type_=Integer)
_SCORE = Prepared(
    update(tries)
    .filter_by(match_id=bindparam("in_match"))
    .values(score=_NEW_SCORE, listed_score=_if_shown(_NEW_SCORE), hands=bindparam("hands"))
    .returning(*_COUNTED)
)


class Try(NamedTuple):
    match_id: str
    hands: list[int] | None
    """The score of each. None until all are played, and again once it is void."""


def scored_hands(match: Match, seat: Seat) -> list[int]:
    """Those that everyone plays. A tie for the lowest total adds more, which count for nobody."""
    return [hand.scores[seat] for hand in match.scored[: match.rules.hands]]


async def begin_try(connection: Connection, user_id: str, day: date, match_id: str) -> None:
    await connection.execute(
        insert(tries).values(user_id=user_id, day=day.isoformat(), match_id=match_id)
    )


async def score_tries(connection: Connection, ended: Mapping[str, tuple[Match, Seat]]) -> None:
    """By their matches' ids. One that was left before its last hand ended gets no score."""
    rows = (
        {"in_match": match_id, "new_score": sum(hands), "hands": json.dumps(hands)}
        for match_id, (match, seat) in ended.items()
        if len(hands := scored_hands(match, seat)) == match.rules.hands
    )
    await _count(connection, new=await connection.run(_SCORE, *rows))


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
    dropped = delete(tries).where(guests, tries.c.day.in_(tried)).returning(*_COUNTED)
    await _count(connection, old=(await connection.execute(dropped)).all())
    await connection.execute(update(tries).where(guests).values(user_id=account_id))
    await relist_tries(connection, [account_id])


async def relist_tries(connection: Connection, user_ids: Collection[str]) -> None:
    """Put these users on each day's board or take them off, as they may now be shown."""
    due = _if_shown(tries.c.score)
    is_stale = tries.c.user_id.in_(user_ids) & tries.c.listed_score.is_distinct_from(due)
    await _change(connection, is_stale, listed_score=due)


async def strike_try(connection: Connection, match_id: str) -> None:
    """The row stays, so the day is still used up."""
    is_struck = tries.c.match_id == match_id
    await _change(connection, is_struck, score=None, listed_score=None, hands=None)


def day_tried_in(match_id: ColumnElement[str]) -> ColumnElement[str | None]:
    return select(tries.c.day).filter_by(match_id=match_id).scalar_subquery()


async def _change(connection: Connection, which: ColumnElement[bool], **values: object) -> None:
    if old := (await connection.execute(select(*_COUNTED).where(which))).all():
        changed = update(tries).where(which).values(**values).returning(*_COUNTED)
        await _count(connection, old, (await connection.execute(changed)).all())


async def _count(connection: Connection, old: Rows = (), new: Rows = ()) -> None:
    changes = Counter[Tie]()
    for rows, players in (old, -1), (new, 1):
        for day, *scores in rows:
            for sort, score in zip((EVERYONE, LISTED), scores, strict=True):
                if score is not None:
                    changes[day, sort, score] += players
    await change_ties(connection, changes)
