"""What a match came to for one seat."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, delete, exists, func, select, true, update

from app.auth.users import UserId, name_of
from app.base.calendar import now
from app.bots import Level
from app.hearts import Match, Seat
from app.ranking.ratings import forbid_rise, hand_over_rating
from app.ranking.schema import results
from app.ranking.standings import Win, credit, wins_of
from app.ranking.tries import hand_over_tries
from app.storage.connection import Connection
from app.storage.prepared import merged_row

WIN_POINTS = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100}


class Outcome(NamedTuple):
    seat: Seat
    difficulty: Level
    ranked: bool
    won: bool
    has_left: bool
    total: int
    hands: int
    queens: int
    moons: int

    @staticmethod
    def of(match: Match, seat: Seat, difficulty: Level, ranked: bool) -> "Outcome":
        """A match that is not over counts as left, and so as lost."""
        return Outcome(
            seat,
            difficulty,
            ranked,
            won=match.winner == seat,
            has_left=match.winner is None,
            total=match.totals[seat],
            hands=len(match.scored),
            queens=sum(hand.queen_taker == seat for hand in match.scored),
            moons=sum(hand.moon == seat for hand in match.scored),
        )

    @property
    def ranking_points(self) -> int:
        return WIN_POINTS[self.difficulty] if self.ranked and self.won else 0


def _replacing(new: Any) -> dict[str, Any]:
    """A result that was carried to a seat in play gives way, and keeps its place in the feed."""
    changed = ("won", "has_left", "total", "hands", "queens", "moons", "finished_at")
    # A ranked one is on the boards, and must not count twice: the null refuses it.
    return {name: new[name] for name in changed} | {"ranked": func.nullif(results.c.ranked, true())}


_GIVEN = {
    name: bindparam(name, type_=results.c[name].type)
    for name in ("match_id", *Outcome._fields, *Win._fields)
}
_DUE_AT = case((name_of(_GIVEN["user_id"]).is_not(None), _GIVEN["finished_at"]))
_RECORD = merged_row(results, _replacing, _GIVEN | {"due_at": _DUE_AT})


class Result(NamedTuple):
    match_id: str
    user_id: str
    outcome: Outcome
    offline: bool = False


async def record_all(connection: Connection, some: Sequence[Result]) -> None:
    """Hold the locks of those who earn points. Each seat of a match has only one result."""
    wins, rows = [], []
    for match_id, user_id, outcome, offline in some:
        win = Win(
            user_id, outcome.difficulty, offline, outcome.ranking_points, outcome.total, now()
        )
        rows.append({"match_id": match_id} | outcome._asdict() | win._asdict())
        if win.ranking_points:
            wins.append(win)
    await connection.run(_RECORD, *rows)
    await credit(connection, wins)


async def hand_over(connection: Connection, guest_id: str, account_id: str) -> None:
    """Hold both users' locks."""
    wins = [win._replace(user_id=account_id) for win in await wins_of(connection, [guest_id])]
    guests = update(results).filter_by(user_id=guest_id)
    await connection.execute(guests.values(user_id=account_id, due_at=now()))
    await hand_over_tries(connection, guest_id, account_id)
    await hand_over_rating(connection, guest_id, account_id)
    await credit(connection, wins)


async def discard(connection: Connection, match_id: str, seat: Seat) -> None:
    """For an unranked result."""
    await connection.execute(delete(results).filter_by(match_id=match_id, seat=seat))


async def carry_to_seat(connection: Connection, match_id: str, account_id: str, seat: Seat) -> None:
    """For an unranked result, if there is one. It may be in the feed, so it is never discarded."""
    own = select(results.c.seat).filter_by(match_id=match_id, user_id=account_id)
    if (old := await connection.scalar(own)) not in (None, seat):
        await discard(connection, match_id, seat)
        await renumber(connection, match_id, old, seat)


async def renumber(connection: Connection, match_id: str, old: int, new: int) -> None:
    """A result, if there is one, follows its person's row of `seats`."""
    await connection.execute(
        update(results).filter_by(match_id=match_id, seat=old).values(seat=new)
    )


async def withdraw(connection: Connection, match_id: str, seat: Seat) -> None:
    """A leaver's unranked loss. One that the feed has given stays, until the next replaces it."""
    await connection.execute(delete(results).filter_by(match_id=match_id, seat=seat, position=None))


async def unrank(connection: Connection, match_id: str) -> None:
    """For a guest's, just before `hand_over`. It can still lower a rating, so no loss is shed."""
    own = update(results).filter_by(match_id=match_id)
    await connection.execute(own.values(ranked=False, ranking_points=0))
    await forbid_rise(connection, match_id)


async def count_offline_wins(connection: Connection, user_id: str, since: datetime) -> int:
    query = select(func.count()).select_from(results).where(results.c.finished_at >= since)
    return await connection.scalar(query.filter_by(user_id=user_id, offline=True, won=True)) or 0


def points_earned(
    match_id: ColumnElement[str], seat: ColumnElement[int]
) -> ColumnElement[int | None]:
    """Null where the seat has no result."""
    points = select(results.c.ranking_points).filter_by(match_id=match_id, seat=seat)
    return points.scalar_subquery()


def has_won_or_finished_since(user_id: UserId, moment: datetime) -> ColumnElement[bool]:
    is_kept = results.c.won | (results.c.finished_at > moment)
    return exists().where(results.c.user_id == user_id, is_kept)
