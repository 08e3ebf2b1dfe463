"""Keeps each user's rating, which follows from their rated results. Change it under their lock.

A rated result holds the opponents' skills at the time, so one user's can be counted again alone.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, delete, select, update

from app.auth.users import is_shown
from app.bots import Level
from app.hearts import Seat
from app.ranking.schema import rated_results, ratings, results
from app.ranking.skill import Contest, Skill
from app.ranking.ties import Tie, change_ties
from app.storage.connection import Connection
from app.storage.prepared import Prepared, replaced_row

RATING_BOARD = "rating"
"""Its name in `ties`, and that of its one sort."""


class Showing(NamedTuple):
    """What one person is rated by."""

    match_id: str
    seat: Seat
    user_id: str
    opponents: Sequence[str | None]
    """Each is a user, or else a bot."""
    leads: Sequence[int]
    bots: tuple[Level, int]
    """Their level and version."""
    may_rise: bool


class _Held(NamedTuple):
    skill: Skill
    minus_rating: int | None
    is_shown: bool

    @property
    def new_minus_rating(self) -> int | None:
        return -self.skill.rating if self.is_shown and not self.skill.is_provisional else None


_USER = select(bindparam("user_id", type_=ratings.c.user_id.type).label("id")).subquery()
_READ = Prepared(
    select(*ratings.c[Skill._fields], ratings.c.minus_rating, is_shown(_USER.c.id)).select_from(
        _USER.outerjoin(ratings, ratings.c.user_id == _USER.c.id)
    )
)
_SET, _NOTE = replaced_row(ratings), replaced_row(rated_results)
_decode = msgspec.json.Decoder(Contest).decode


async def rate_all(connection: Connection, showings: Sequence[Showing]) -> None:
    """Their results must be stored. Those of one match come together."""
    named = [user for each in showings for user in (each.user_id, *each.opponents) if user]
    held, rows = await _read(connection, named), []
    skills = {user_id: each.skill for user_id, each in held.items()}
    at_the_start: dict[str, Mapping[str, Skill]] = {}
    for match_id, seat, user_id, opponents, leads, bots, may_rise in showings:
        before = at_the_start.setdefault(match_id, skills.copy())
        contest = Contest.against([before[o] if o else None for o in opponents], leads, *bots)
        skills[user_id] = before[user_id].after(contest, may_rise)
        rows.append(_row(match_id, seat, contest, may_rise, before[user_id], skills[user_id]))
    await connection.run(_NOTE, *rows)
    rated = {each.user_id for each in showings}
    await _store(connection, {each: held[each]._replace(skill=skills[each]) for each in rated})


async def rate_again(connection: Connection, user_id: str) -> None:
    """After their rated results have changed. Those before the first change stand as they are."""
    own = select(rated_results).join(results).where(results.c.user_id == user_id)
    in_order = own.order_by(results.c.finished_at, rated_results.c.matches)
    skill = Skill()
    rows: list[dict[str, object]] = []
    for old in await connection.execute(in_order):
        before, skill = skill, Skill(old.mean, old.deviation, old.matches)
        if rows or (old.mean_before, old.matches) != (before.mean, before.matches + 1):
            contest = _decode(old.rivals)
            skill = before.after(contest, old.may_rise)
            rows.append(_row(old.match_id, old.seat, contest, old.may_rise, before, skill))
    await connection.run(_NOTE, *rows)
    held = await _read(connection, [user_id])
    await _store(connection, {user_id: held[user_id]._replace(skill=skill)})


async def relist(connection: Connection, user_ids: Collection[str]) -> None:
    """Put these users on the board or take them off, as they may now be shown."""
    held = (await _read(connection, user_ids)).items()
    await _store(connection, {u: h for u, h in held if h.minus_rating != h.new_minus_rating})


async def hand_over_rating(connection: Connection, guest_id: str, account_id: str) -> None:
    """Once the guest's results are the account's."""
    ended = delete(ratings).filter_by(user_id=guest_id).returning(ratings.c.user_id)
    if await connection.scalar(ended):
        await rate_again(connection, account_id)


async def strike_rated(connection: Connection, match_id: str, holders: Collection[str]) -> None:
    struck = delete(rated_results).filter_by(match_id=match_id).returning(rated_results.c.seat)
    if (await connection.scalars(struck)).all():
        for user_id in holders:
            await rate_again(connection, user_id)


async def forbid_rise(connection: Connection, match_id: str) -> None:
    """It takes effect at the next `rate_again`, which finds its number out of place."""
    own = update(rated_results).filter_by(match_id=match_id)
    await connection.execute(own.values(may_rise=False, matches=0))


async def skill_of(connection: Connection, user_id: str) -> Skill:
    return (await _read(connection, [user_id]))[user_id].skill


def _row(
    match_id: str, seat: Seat, contest: Contest, may_rise: bool, before: Skill, after: Skill
) -> dict[str, object]:
    return after._asdict() | {
        "match_id": match_id,
        "seat": seat,
        "place": contest.place,
        "rivals": msgspec.json.encode(contest).decode(),
        "may_rise": may_rise,
        "mean_before": before.mean,
    }


async def _read(connection: Connection, user_ids: Collection[str]) -> dict[str, _Held]:
    distinct = set(user_ids)
    rows = await connection.run(_READ, *({"user_id": each} for each in distinct))
    return {
        user_id: _Held(Skill() if skill[0] is None else Skill(*skill), minus_rating, shown)
        for user_id, (*skill, minus_rating, shown) in zip(distinct, rows, strict=True)
    }


async def _store(connection: Connection, changed: Mapping[str, _Held]) -> None:
    rows, ties = [], Counter[Tie]()
    for user_id, held in changed.items():
        new = held.new_minus_rating
        rows.append(held.skill._asdict() | {"user_id": user_id, "minus_rating": new})
        for value, players in ((held.minus_rating, -1), (new, 1)):
            if value is not None:
                ties[RATING_BOARD, RATING_BOARD, value] += players
    await connection.run(_SET, *rows)
    await change_ties(connection, ties)
