"""Sitting down at a match that is in play. It is a part of its caller's transaction."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, update

from app.hearts import SEATS, Seat
from app.matches.animals import Animal, animal_at, animal_of
from app.matches.log import count_handover, lock_log, read_log
from app.matches.own_moves import as_stored, own_moves
from app.matches.packing import Logged
from app.matches.roster import Roster, Sitter, Status
from app.matches.schema import seats
from app.matches.seating import add_sitter
from app.ranking import results
from app.storage.connection import Connection
from app.web.problems import Fault, ProblemError

MOST_FORMER_SITTERS = 100
"""They are read with the roster."""


async def take_seat(
    connection: Connection,
    roster: Roster,
    user_id: str,
    present: Collection[Seat],
    brought: Animal | None,
    *,
    spared: Collection[Seat] = (),
) -> Seat:
    """Give a locked roster, in which the user has no seat in use.

    The `present` keep their seats, and the `spared` do for as long as there is another.
    """
    if roster.status is not Status.PLAYING:
        raise ProblemError(Fault.TABLE_FULL, "This match has ended.")
    await lock_log(connection, roster.id)
    log, own = await read_log(connection, roster.id), roster.sitter_of(user_id)
    seat = _choose(roster, own, _takeable(roster, log, present, spared))
    if (outgoing := roster.sitters[seat]) and outgoing is not own:
        await _retire(connection, roster, outgoing, log)
    earlier = as_stored(own_moves(own, log)) if own else None
    if own:
        await connection.execute(delete(seats).filter_by(match_id=roster.id, seat=own.place))
        await results.renumber(connection, roster.id, own.place, seat)
    if earlier:
        await results.withdraw(connection, roster.id, seat)
    animal = animal_at(roster, seat, animal_of(roster, own) if own else brought)
    await add_sitter(connection, roster.id, seat, user_id, animal, len(log), earlier)
    await count_handover(connection, roster.id)
    return seat


def _takeable(
    roster: Roster, log: Sequence[Logged], present: Collection[Seat], spared: Collection[Seat]
) -> list[Seat]:
    """Best first. A host and a leaver are the likeliest to come back, so theirs go late."""
    unused = [
        sitter.seat
        for sitter in filter(None, roster.sitters)
        if sitter.seat in roster.people and sitter.seat not in present
        if not own_moves(sitter, log)
    ]
    once_held = {sitter.seat for sitter in roster.everyone if sitter.user_id}
    bots = [seat for seat in SEATS if seat not in roster.people]
    unused.sort(key=lambda seat: seat == roster.host)
    bots.sort(key=lambda seat: seat in once_held)
    return sorted(unused + bots, key=lambda seat: seat in unused and seat in spared)


def _choose(roster: Roster, own: Sitter | None, takeable: Sequence[Seat]) -> Seat:
    if own:
        # They have seen that seat's cards, so no other is open to them.
        if own.seat not in takeable:
            raise ProblemError(Fault.TABLE_FULL, "Someone else has the seat that you had.")
        return own.seat
    if not takeable or len(roster.former) >= MOST_FORMER_SITTERS:
        raise ProblemError(Fault.TABLE_FULL, "Every seat is in use.")
    return takeable[0]


async def _retire(
    connection: Connection, roster: Roster, sitter: Sitter, log: Sequence[Logged]
) -> None:
    row = {"match_id": roster.id, "seat": sitter.place}
    if not sitter.user_id:
        await connection.execute(delete(seats).filter_by(**row))
        return
    rounds = 1 + max(each.place for each in roster.everyone) // len(SEATS)
    place, earlier = sitter.seat + len(SEATS) * rounds, as_stored(own_moves(sitter, log))
    retired = {"seat": place, "has_left": True, "node_id": None, "earlier_moves": earlier}
    await connection.execute(update(seats).filter_by(**row).values(retired))
    await results.renumber(connection, roster.id, sitter.place, place)
