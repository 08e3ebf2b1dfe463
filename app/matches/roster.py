"""A match's terms, and who sits where. It holds the seed, so it is never sent as it is."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from app.auth.users import is_shown, name_of
from app.base.ids import is_id
from app.bots import Level
from app.hearts import SEATS, BySeat, Rules, Seat
from app.hearts.seats import by_seat
from app.matches.house_rules import rules_from
from app.matches.kind import Kind
from app.matches.log import IDLE_SINCE, lock_log
from app.matches.schema import matches, open_logs, seats
from app.ranking.results import points_earned
from app.storage.connection import Connection
from app.storage.prepared import Prepared, Rows
from app.web.problems import Fault, ProblemError


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    ABANDONED = "abandoned"


ENDED = (Status.OVER, Status.ABANDONED)


class Sitter(NamedTuple):
    place: int
    """The seat, until it goes to another person."""
    user_id: str | None
    username: str | None
    has_left: bool
    seated_at: datetime
    node_id: str | None = None
    openings: int = 0
    ranking_points: int | None = None
    animal: str | None = None
    gone_at: datetime | None = None
    since_seq: int = 0
    earlier_moves: bytes | None = None
    is_hidden: bool = False
    """At a table for several people: strangers may be told no name."""

    @property
    def seat(self) -> Seat:
        return self.place % len(SEATS)

    @property
    def is_former(self) -> bool:
        return self.place >= len(SEATS)


class Roster(NamedTuple):
    id: str
    kind: Kind
    difficulty: Level
    status: Status
    rules: Rules
    seed: str
    bots: int
    humans: int
    practice: bool
    turn_seconds: int
    code: str | None
    rematch_id: str | None
    previous_id: str | None
    animals: str | None
    starter_id: str | None
    ticket_id: str | None
    day: str | None
    revision: int
    created_at: datetime
    due_at: datetime | None
    idle_since: datetime | None
    """While it is in play: when a person last moved, or else when it started."""
    started_at: datetime | None
    handovers: int | None
    """Both are None unless it is in play."""
    sitters: BySeat[Sitter | None] = (None, None, None, None)
    people: tuple[Seat, ...] = ()
    """The seats whose sitter has not left, the host's first. Bots play the others."""
    former: tuple[Sitter, ...] = ()
    """Those whose seat has gone to another."""

    @property
    def everyone(self) -> list[Sitter]:
        return [*filter(None, self.sitters), *self.former]

    @property
    def gives_hints(self) -> bool:
        return self.difficulty in self.kind.terms.hinted_levels

    @property
    def is_rated(self) -> bool:
        return self.difficulty in self.kind.terms.rated_levels and self.ticket_id is None

    @property
    def host(self) -> Seat | None:
        """`Attendance` says who stands in for one who is absent."""
        return self.people[0] if self.people else None

    @property
    def open_seats(self) -> list[Seat]:
        is_waiting = self.status is Status.WAITING
        return [seat for seat in range(self.humans) if is_waiting and not self.sitters[seat]]

    def seat_of(self, user_id: str) -> Seat | None:
        """The user's seat, also if they have left it."""
        return next((s for s in SEATS if (at := self.sitters[s]) and at.user_id == user_id), None)

    def sitter_of(self, user_id: str) -> Sitter | None:
        """Also if their seat has gone to another."""
        return next((each for each in self.everyone if each.user_id == user_id), None)

    def seat_shown_to(self, user_id: str) -> Seat | None:
        """A leaver sees it again once it has ended, unless unseated with no move of their own."""
        if not (sitter := self.sitter_of(user_id)):
            return None
        has_part = not sitter.is_former or sitter.earlier_moves
        return sitter.seat if not sitter.has_left or (self.status in ENDED and has_part) else None


_TERMS = [
    *(matches.c[name] for name in Roster._fields if name in matches.c),
    IDLE_SINCE,
    open_logs.c.opened_at,
    open_logs.c.handovers,
]
_SITTER = (
    seats.c.seat,
    seats.c.user_id,
    name_of(seats.c.user_id),
    seats.c.has_left,
    seats.c.seated_at,
    seats.c.node_id,
    seats.c.openings,
    points_earned(seats.c.match_id, seats.c.seat),
    *seats.c["animal", "gone_at", "since_seq", "earlier_moves"],
    (matches.c.humans > 1) & ~is_shown(seats.c.user_id),
)
ROSTER = (
    select(*_TERMS, *_SITTER)
    .select_from(matches.join(seats).outerjoin(open_logs))
    .where(matches.c.id == bindparam("match_id"))
)
"""A row for each sitter."""
_ROSTER = Prepared(ROSTER)
_REVISE = Prepared(
    update(matches)
    .where(matches.c.id == bindparam("match_id"))
    .values(revision=matches.c.revision + 1)
)


def roster_from(rows: Rows) -> Roster:
    sitters: list[Sitter | None] = [None] * len(SEATS)
    people, former = [], []
    for row in rows:
        sitter = Sitter(*row[len(_TERMS) : len(_TERMS) + len(_SITTER)])
        if sitter.is_former:
            former.append(sitter)
            continue
        sitters[sitter.place] = sitter
        if sitter.user_id and not sitter.has_left:
            people.append((sitter.seated_at, sitter.place))
    match_id, kind, difficulty, status, rules, *terms = rows[0][: len(_TERMS)]
    terms += by_seat(sitters), tuple(seat for _, seat in sorted(people)), tuple(former)
    return Roster(
        match_id, Kind(kind), Level(difficulty), Status(status), rules_from(rules), *terms
    )


async def read_rosters(connection: Connection, ids: Sequence[str]) -> list[Roster]:
    rows = await connection.run(_ROSTER, *({"match_id": match_id} for match_id in ids))
    return [roster_from([*own]) for _, own in groupby(rows, itemgetter(0))]


async def read_roster(connection: Connection, match_id: str) -> Roster | None:
    rosters = await read_rosters(connection, [match_id]) if is_id(match_id) else []
    return rosters[0] if rosters else None


async def locked_roster(
    connection: Connection, match_id: str, *, with_log: bool = False
) -> Roster | None:
    """`with_log` also keeps moves out, so that `idle_since` stays true."""
    await revise(connection, match_id)
    if with_log:
        await lock_log(connection, match_id)
    return await read_roster(connection, match_id)


async def revise(connection: Connection, match_id: str) -> None:
    """Comes before any change to a roster: it locks the match, and tells nodes to look again."""
    if is_id(match_id):
        await connection.run(_REVISE, {"match_id": match_id})


def in_lock_order(match_ids: Iterable[str]) -> list[str]:
    """Newest first, since a rematch is locked before the match that it follows."""
    return sorted(set(match_ids), reverse=True)


async def roster_for(connection: Connection, match_id: str, user_id: str) -> tuple[Roster, Seat]:
    """A match that the user may see, and their seat."""
    roster = await read_roster(connection, match_id)
    if roster and (seat := roster.seat_shown_to(user_id)) is not None:
        return roster, seat
    raise ProblemError(Fault.UNKNOWN_MATCH)


async def finished_for(
    connection: Connection, match_id: str, user_id: str
) -> tuple[Roster, Sitter]:
    """The same for a match that has a winner, with the user as they sat in it."""
    roster, _ = await roster_for(connection, match_id, user_id)
    if roster.status is Status.OVER and (sitter := roster.sitter_of(user_id)):
        return roster, sitter
    raise ProblemError(Fault.MATCH_NOT_OVER)
