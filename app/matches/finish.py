"""The one end of a match, whether it is won, left, expired or uploaded.

Give a roster that is locked, since a guest may have joined an account since the match was last
read.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, update

from app.hearts import Match, Seat
from app.hearts.seats import SOUTH
from app.matches.checkpoint import match_at
from app.matches.log import CollisionError, OpenLog, close_logs, lock_log, read_open_logs
from app.matches.own_moves import movers
from app.matches.packing import Logged, joined, moves_in, pack, unpack
from app.matches.replay import Replay
from app.matches.roster import ENDED, Roster, Status
from app.matches.schema import seats
from app.matches.seating import free_seat, withdraw_rematch
from app.matches.showings import showings
from app.ranking.ratings import Showing, rate_all
from app.ranking.results import Outcome, Result, record_all
from app.ranking.tries import score_tries
from app.storage.connection import Connection
from app.storage.faults import ContentionError
from app.storage.locks import busy_among
from app.storage.prepared import Prepared

_LEAVE = Prepared(
    update(seats)
    .filter_by(match_id=bindparam("in_match"), seat=bindparam("at_seat"))
    .values(has_left=True)
)


class Ending(NamedTuple):
    """A match that has a winner, and those of its last moves that are not yet stored."""

    match: Match
    unstored: list[Logged]


class End(NamedTuple):
    """For everyone with an `ending`, or else for the `leavers`."""

    roster: Roster
    ending: Ending | None = None
    leavers: Collection[Seat] = ()

    @property
    def seats_done(self) -> Collection[Seat]:
        return self.roster.people if self.ending else self.leavers

    @property
    def users_to_lock(self) -> list[str]:
        """Those whose rating, daily score or ranking points it may change."""
        roster, winner = self.roster, self.ending and self.ending.match.winner
        return [
            sitter.user_id
            for seat in self.seats_done
            if roster.is_rated or roster.day or (seat == winner and roster.kind.terms.earns_points)
            if (sitter := roster.sitters[seat]) and sitter.user_id
        ]


async def finish(
    connection: Connection,
    roster: Roster,
    *,
    ending: Ending | None = None,
    leavers: Collection[Seat] = (),
) -> None:
    """Raises `ContentionError` if it needs a user's lock that another transaction holds."""
    end = End(roster, ending, leavers)
    # The match's row is locked already, so waiting for a user could deadlock.
    if await busy_among(connection, end.users_to_lock):
        raise ContentionError("a player of a match that is ending is locked")
    await lock_log(connection, roster.id)
    if not await finish_all(connection, [end]):
        raise CollisionError


async def finish_all(connection: Connection, ends: Sequence[End]) -> set[str]:
    """Lock their logs and `users_to_lock`. Returns those that are done: some may have moved on.

    Each person for whom it ends gets a result, if they have made a move. Once nobody is playing,
    the log is folded. A table that is still waiting is simply closed.
    """
    logs = await read_open_logs(connection, [end.roster.id for end in ends])
    done, results, folded, tries = set(), [], [], {}
    rated: list[Showing] = []
    for end in ends:
        roster, ending, seats_done = end.roster, end.ending, end.seats_done
        log = logs[roster.id]
        if ending:
            seq = ending.match.seq - len(ending.unstored)
            if roster.status is not Status.PLAYING or moves_in(log.packed) != seq:
                continue
            log = log._replace(packed=joined([(0, log.packed), (seq, pack(ending.unstored))]))
        done.add(roster.id)
        if moved := movers(roster, log.packed, seats_done):
            match = ending.match if ending else _so_far(roster, log)
            results += _results(roster, match, moved)
            if roster.is_rated:
                rated += showings(roster, match, log.packed, moved)
            if roster.day:
                tries[roster.id] = match, SOUTH
        if roster.status is Status.WAITING or set(seats_done) >= set(roster.people):
            folded.append((roster.id, log, Status.OVER if ending else Status.ABANDONED))
            if roster.previous_id and not ending:
                await withdraw_rematch(connection, roster.previous_id, roster.id)
    await record_all(connection, results)
    await rate_all(connection, rated)
    await score_tries(connection, tries)
    left = ({"in_match": end.roster.id, "at_seat": seat} for end in ends for seat in end.leavers)
    await connection.run(_LEAVE, *left)
    await close_logs(connection, folded)
    return done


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


def _so_far(roster: Roster, log: OpenLog) -> Match:
    match = match_at(roster.seed, roster.rules, log.checkpoint)
    return Replay(match, unpack(log.packed)[match.seq :]).match


def _results(roster: Roster, match: Match, moved: Collection[Seat]) -> list[Result]:
    is_offline = roster.ticket_id is not None
    return [
        Result(roster.id, sitter.user_id, outcome_of(roster, match, seat), is_offline)
        for seat in moved
        if (sitter := roster.sitters[seat]) and sitter.user_id
    ]
