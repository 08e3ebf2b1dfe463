"""The one end of a match, whether it is won, left, expired or uploaded.

Hold the `LEDGER` lock, and give a roster that was locked under it: a guest may have joined an
account since the match was last read.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.hearts import Match, Seat
from app.matches.log import CollisionError, fold_log, lock_log, read_log
from app.matches.packing import Logged
from app.matches.replay import Replay
from app.matches.roster import ENDED, Roster, Status
from app.matches.schema import seats
from app.matches.seating import free_seat, set_status
from app.ranking.results import Outcome, record


class Ending(NamedTuple):
    """A match that has a winner, and those of its last moves that are not yet stored."""

    match: Match
    unstored: list[Logged]


async def finish(
    connection: AsyncConnection,
    roster: Roster,
    *,
    ending: Ending | None = None,
    leavers: Collection[Seat] = (),
) -> None:
    """End the match for everyone with an `ending`, or else for the `leavers`.

    Each of them who has made a move gets a result. Once nobody is playing, the log is folded.
    """
    await lock_log(connection, roster.id)
    log = await read_log(connection, roster.id)
    if ending:
        match, log = ending.match, log + ending.unstored
        if roster.status is not Status.PLAYING or len(log) != match.seq:
            raise CollisionError
    else:
        match = Replay(Match.start(roster.seed), log).match
        own = update(seats).where(seats.c.match_id == roster.id, seats.c.seat.in_(leavers))
        await connection.execute(own.values(has_left=True))

    movers = {logged.seat for logged in log if not logged.by_bot}
    for seat in roster.people if ending else leavers:
        if seat in movers and (sitter := roster.sitters[seat]) and sitter.user_id:
            outcome, is_offline = outcome_of(roster, match, seat), roster.ticket_id is not None
            await record(connection, roster.id, sitter.user_id, outcome, offline=is_offline)

    if ending or set(roster.people) <= set(leavers):
        await set_status(connection, roster.id, Status.OVER if ending else Status.ABANDONED)
        await fold_log(connection, roster.id, log)


async def leave(connection: AsyncConnection, roster: Roster, seat: Seat) -> None:
    """Before the start the seat opens again, and after it a bot takes over."""
    if seat not in roster.people or roster.status in ENDED:
        return
    if roster.status is Status.WAITING and len(roster.people) > 1:
        await free_seat(connection, roster, seat)
    else:
        await finish(connection, roster, leavers=[seat])


def outcome_of(roster: Roster, match: Match, seat: Seat) -> Outcome:
    return Outcome.of(match, seat, roster.difficulty, roster.kind.terms.earns_points)
