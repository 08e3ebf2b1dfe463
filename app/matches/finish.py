"""The one end of a match, whether it is won, left, expired or uploaded.

Hold the `LEDGER` lock, and give a roster that was locked under it: a guest may have joined an
account since the match was last read.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, update

from app.hearts import Match, Seat
from app.matches.log import CollisionError, close_log, lock_log, read_log
from app.matches.packing import Logged, movers_in
from app.matches.replay import Replay
from app.matches.roster import ENDED, Roster, Status
from app.matches.schema import seats
from app.matches.seating import free_seat
from app.ranking.results import Outcome, record
from app.storage.connection import Connection

_LEAVE = (
    update(seats)
    .filter_by(match_id=bindparam("in_match"), seat=bindparam("at_seat"))
    .values(has_left=True)
)


class Ending(NamedTuple):
    """A match that has a winner, and those of its last moves that are not yet stored."""

    match: Match
    unstored: list[Logged]


async def finish(
    connection: Connection,
    roster: Roster,
    *,
    ending: Ending | None = None,
    leavers: Collection[Seat] = (),
) -> None:
    """End the match for everyone with an `ending`, or else for the `leavers`.

    Each of them who has made a move gets a result. Once nobody is playing, the log is folded.
    A table that is still waiting is simply closed.
    """
    await lock_log(connection, roster.id)
    log = await read_log(connection, roster.id)
    if ending:
        log += ending.unstored
        if roster.status is not Status.PLAYING or len(log) != ending.match.seq:
            raise CollisionError
    done = roster.people if ending else leavers
    movers = movers_in(log).intersection(done)
    if movers:
        match = ending.match if ending else Replay(Match.start(roster.seed), log).match
        for seat in movers:
            await _record(connection, roster, match, seat)
    for seat in leavers:
        await connection.execute(_LEAVE, {"in_match": roster.id, "at_seat": seat})
    if roster.status is Status.WAITING or set(done) >= set(roster.people):
        await close_log(connection, roster.id, log, Status.OVER if ending else Status.ABANDONED)


async def leave(connection: Connection, roster: Roster, seat: Seat) -> None:
    """Before the start the seat opens again, and after it a bot takes over."""
    if seat not in roster.people or roster.status in ENDED:
        return
    if roster.status is Status.WAITING and len(roster.people) > 1:
        await free_seat(connection, roster, seat)
    else:
        await finish(connection, roster, leavers=[seat])


def outcome_of(roster: Roster, match: Match, seat: Seat) -> Outcome:
    return Outcome.of(match, seat, roster.difficulty, roster.kind.terms.earns_points)


async def _record(connection: Connection, roster: Roster, match: Match, seat: Seat) -> None:
    if (sitter := roster.sitters[seat]) and sitter.user_id:
        outcome, is_offline = outcome_of(roster, match, seat), roster.ticket_id is not None
        await record(connection, roster.id, sitter.user_id, outcome, offline=is_offline)
