"""Making a match, filling its seats and starting it. Each is a part of its caller's transaction."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete, insert, update

from app.base.calendar import now
from app.base.codes import new_code
from app.base.ids import new_id
from app.bots import BOTS_VERSION, Level
from app.hearts import Seat
from app.hearts.seats import SOUTH
from app.matches import queries
from app.matches.kind import Kind
from app.matches.log import open_log
from app.matches.roster import Roster, Status, revise
from app.matches.schema import matches, seats
from app.storage.connection import Connection
from app.web.problems import Fault, ProblemError

CODE_LENGTH = 8
USUAL_TURN_SECONDS = 45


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
    match_id, moment, terms = new_id(), now(), setup.kind.terms
    row = setup._asdict() | {
        "id": match_id,
        "seed": setup.seed or secrets.token_hex(32),
        "code": await _unused_code(connection) if terms.is_by_invitation else None,
        "status": Status.WAITING if terms.is_shared else Status.PLAYING,
        "created_at": moment,
        "due_at": moment + timedelta(seconds=wait_seconds) if terms.is_shared else None,
    }
    await connection.execute(insert(matches), row)
    await _insert_seat(connection, match_id, SOUTH, user_id)
    if not terms.is_shared:
        await open_log(connection, match_id)
    return match_id


async def sit_down(connection: Connection, roster: Roster, user_id: str) -> Seat:
    if not roster.open_seats:
        raise ProblemError(Fault.TABLE_FULL)
    seat, *others = roster.open_seats
    await _insert_seat(connection, roster.id, seat, user_id)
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


async def note_socket(connection: Connection, match_id: str, seat: Seat, node_id: str) -> int:
    """Note that the seat's socket is now on this node. Returns which of its sockets that is."""
    await revise(connection, match_id)
    claim = update(seats).filter_by(match_id=match_id, seat=seat).returning(seats.c.openings)
    claim = claim.values(node_id=node_id, openings=seats.c.openings + 1)
    return await connection.scalar(claim) or 0


async def forget_socket(
    connection: Connection, match_id: str, seat: Seat, node_id: str, opening: int
) -> None:
    await revise(connection, match_id)
    own = update(seats).filter_by(match_id=match_id, seat=seat, node_id=node_id, openings=opening)
    await connection.execute(own.values(node_id=None))


async def _insert_seat(connection: Connection, match_id: str, seat: Seat, user_id: str) -> None:
    row = {"match_id": match_id, "seat": seat, "user_id": user_id, "seated_at": now()}
    await connection.execute(insert(seats), row)


async def _unused_code(connection: Connection) -> str:
    while await queries.with_code(connection, code := new_code(CODE_LENGTH)):
        pass
    return code
