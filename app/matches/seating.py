"""Making a match, filling its seats and starting it. Each is a part of its caller's transaction."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, update

from app.base.calendar import now
from app.base.codes import new_code
from app.base.ids import new_id
from app.bots import BOTS_VERSION, Level
from app.hearts import STANDARD_RULES, Rules, Seat
from app.hearts.seats import SOUTH
from app.matches import queries
from app.matches.animals import Animal, animal_at
from app.matches.house_rules import stored_rules
from app.matches.kind import Kind
from app.matches.log import open_log
from app.matches.roster import Roster, Sitter, Status
from app.matches.schema import matches, open_logs, seats
from app.storage.connection import Connection
from app.storage.prepared import Prepared, whole_row
from app.web.problems import Fault, ProblemError

CODE_LENGTH = 8
USUAL_TURN_SECONDS = 45

_SIT = Prepared(whole_row(seats))
_MAKE_WAITING = Prepared.together(whole_row(matches), whole_row(seats))
_MAKE_STARTED = Prepared.together(
    whole_row(matches),
    whole_row(seats),
    insert(open_logs).values(match_id=bindparam("log_of"), opened_at=bindparam("opened_at")),
)
_REVISED = update(matches).values(revision=matches.c.revision + 1)
_SET_GONE_AT = Prepared(
    update(seats)
    .filter_by(
        match_id=bindparam("in_match"), seat=bindparam("at_seat"), seated_at=bindparam("sat_at")
    )
    .values(gone_at=bindparam("gone_at"))
)


class Sitting(NamedTuple):
    """One person's time in a seat."""

    in_match: str
    at_seat: Seat
    sat_at: datetime


class Setup(NamedTuple):
    kind: Kind
    difficulty: Level
    humans: int = 1
    practice: bool = False
    turn_seconds: int = USUAL_TURN_SECONDS
    bots: int = BOTS_VERSION
    seed: str | None = None
    """None for a fresh one."""
    ticket_id: str | None = None
    ticket_index: int | None = None
    previous_id: str | None = None
    animals: str | None = None
    makers_animal: Animal | None = None
    rules: Rules = STANDARD_RULES
    day: str | None = None


def new_seed() -> str:
    return secrets.token_hex(32)


async def make_match(
    connection: Connection, user_id: str, setup: Setup, wait_seconds: float = 0
) -> str:
    """A shared match waits for people, and any other starts at once. Returns its id."""
    return (await make_roster(connection, user_id, None, setup, wait_seconds)).id


async def make_roster(
    connection: Connection, user_id: str, username: str | None, setup: Setup, wait_seconds: float
) -> Roster:
    """Makes a match, and gives it as it would be read."""
    moment, terms = now(), setup.kind.terms
    maker = Sitter(SOUTH, user_id, username, False, moment)
    if terms.is_shared:
        maker = maker._replace(animal=setup.makers_animal, gone_at=moment)
    roster = Roster(
        id=new_id(),
        kind=setup.kind,
        difficulty=setup.difficulty,
        status=Status.WAITING if terms.is_shared else Status.PLAYING,
        rules=setup.rules,
        seed=setup.seed or new_seed(),
        bots=setup.bots,
        humans=setup.humans,
        practice=setup.practice,
        turn_seconds=setup.turn_seconds,
        code=await _unused_code(connection) if terms.is_by_invitation else None,
        rematch_id=None,
        previous_id=setup.previous_id,
        animals=setup.animals,
        starter_id=user_id if terms.is_shared else None,
        ticket_id=setup.ticket_id,
        day=setup.day,
        revision=0,
        created_at=moment,
        due_at=moment + timedelta(seconds=wait_seconds) if terms.is_shared else None,
        idle_since=None if terms.is_shared else moment,
        started_at=None if terms.is_shared else moment,
        handovers=None if terms.is_shared else 0,
        sitters=(maker, None, None, None),
        people=(SOUTH,),
    )
    match = roster._asdict() | {"ticket_index": setup.ticket_index, "log": None}
    match |= {"rules": stored_rules(setup.rules), "checkpoint": None}
    seat = _row_of(roster.id, maker)
    statement = _MAKE_WAITING if terms.is_shared else _MAKE_STARTED
    await connection.run(statement, match | seat | {"log_of": roster.id, "opened_at": moment})
    return roster


async def sit_down(
    connection: Connection, roster: Roster, user_id: str, brought: Animal | None = None
) -> Seat:
    if not roster.open_seats:
        raise ProblemError(Fault.TABLE_FULL)
    seat, *others = roster.open_seats
    await add_sitter(connection, roster.id, seat, user_id, animal_at(roster, seat, brought))
    if not others:
        await start(connection, roster)
    return seat


async def add_sitter(
    connection: Connection,
    match_id: str,
    seat: Seat,
    user_id: str,
    animal: Animal,
    since_seq: int = 0,
    earlier_moves: bytes | None = None,
) -> None:
    moment = now()
    sitter = Sitter(seat, user_id, None, False, moment, animal=animal, gone_at=moment)
    sitter = sitter._replace(since_seq=since_seq, earlier_moves=earlier_moves)
    await connection.run(_SIT, _row_of(match_id, sitter))


async def set_gone_at(connection: Connection, moments: Mapping[Sitting, datetime | None]) -> None:
    rows = (sitting._asdict() | {"gone_at": moment} for sitting, moment in moments.items())
    await connection.run(_SET_GONE_AT, *rows)


async def free_seat(connection: Connection, roster: Roster, seat: Seat) -> None:
    await connection.execute(delete(seats).filter_by(match_id=roster.id, seat=seat))


async def start(connection: Connection, roster: Roster, by_user: str | None = None) -> None:
    if roster.status is Status.WAITING:
        started = (
            update(matches).filter_by(id=roster.id).values(starter_id=by_user or roster.starter_id)
        )
        await connection.execute(started.values(status=Status.PLAYING, due_at=None))
        await open_log(connection, roster.id)


async def set_rematch(connection: Connection, match_id: str, rematch_id: str) -> None:
    await connection.execute(_REVISED.filter_by(id=match_id).values(rematch_id=rematch_id))


async def withdraw_rematch(connection: Connection, match_id: str, rematch_id: str) -> None:
    offering = _REVISED.filter_by(id=match_id, rematch_id=rematch_id)
    await connection.execute(offering.values(rematch_id=None))


def _row_of(match_id: str, sitter: Sitter) -> dict[str, object]:
    row = {"match_id": match_id, "seat": sitter.place, "page": None, "attempt": None}
    return row | sitter._asdict()


async def _unused_code(connection: Connection) -> str:
    while await queries.with_code(connection, code := new_code(CODE_LENGTH)):
        pass
    return code
