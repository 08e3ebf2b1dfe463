"""Making a match, filling its seats and starting it. Each is a part of its caller's transaction."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, update

from app.base.calendar import now
from app.base.codes import new_code
from app.base.ids import new_id
from app.bots import BOTS_VERSION, Level
from app.hearts import Seat
from app.hearts.seats import SOUTH
from app.matches import queries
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
    roster = Roster(
        id=new_id(),
        kind=setup.kind,
        difficulty=setup.difficulty,
        status=Status.WAITING if terms.is_shared else Status.PLAYING,
        seed=setup.seed or secrets.token_hex(32),
        bots=setup.bots,
        humans=setup.humans,
        practice=setup.practice,
        turn_seconds=setup.turn_seconds,
        code=await _unused_code(connection) if terms.is_by_invitation else None,
        rematch_id=None,
        ticket_id=setup.ticket_id,
        revision=0,
        created_at=moment,
        due_at=moment + timedelta(seconds=wait_seconds) if terms.is_shared else None,
        idle_since=None if terms.is_shared else moment,
        sitters=(Sitter(user_id, username, False, moment, None, 0, None), None, None, None),
        people=(SOUTH,),
    )
    match = roster._asdict() | {"ticket_index": setup.ticket_index, "log": None}
    seat = _new_seat(roster.id, SOUTH, user_id, moment)
    statement = _MAKE_WAITING if terms.is_shared else _MAKE_STARTED
    await connection.run(statement, match | seat | {"log_of": roster.id, "opened_at": moment})
    return roster


async def sit_down(connection: Connection, roster: Roster, user_id: str) -> Seat:
    if not roster.open_seats:
        raise ProblemError(Fault.TABLE_FULL)
    seat, *others = roster.open_seats
    await connection.run(_SIT, _new_seat(roster.id, seat, user_id, now()))
    if not others:
        await start(connection, roster)
    return seat


async def free_seat(connection: Connection, roster: Roster, seat: Seat) -> None:
    await connection.execute(delete(seats).filter_by(match_id=roster.id, seat=seat))


async def start(connection: Connection, roster: Roster) -> None:
    if roster.status is Status.WAITING:
        started = update(matches).filter_by(id=roster.id)
        await connection.execute(started.values(status=Status.PLAYING, due_at=None))
        await open_log(connection, roster.id)


async def set_rematch(connection: Connection, match_id: str, rematch_id: str) -> None:
    await connection.execute(update(matches).filter_by(id=match_id).values(rematch_id=rematch_id))


def _new_seat(match_id: str, seat: Seat, user_id: str, moment: datetime) -> dict[str, object]:
    row = {"match_id": match_id, "seat": seat, "user_id": user_id, "seated_at": moment}
    return row | {"has_left": False, "node_id": None, "openings": 0, "page": None, "attempt": None}


async def _unused_code(connection: Connection) -> str:
    while await queries.with_code(connection, code := new_code(CODE_LENGTH)):
        pass
    return code
