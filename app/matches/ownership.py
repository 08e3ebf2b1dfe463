"""What becomes of a user's matches when the user ends. Hold the locks of the users.

Handing over and forgetting return the matches whose tables must be told.
"""

from collections.abc import Collection

from sqlalchemy import delete, exists, select, update

from app.matches.finish import leave
from app.matches.kind import Kind
from app.matches.log import read_log
from app.matches.own_moves import as_stored, own_moves
from app.matches.queries import seats_in_use
from app.matches.roster import ENDED, Roster, in_lock_order, locked_roster
from app.matches.schema import matches, seats, shares
from app.ranking import results
from app.storage.connection import Connection


async def hand_over(connection: Connection, guest_id: str, account_id: str) -> list[str]:
    guests = select(seats.c.match_id).filter_by(user_id=guest_id)
    both = guests.intersect(select(seats.c.match_id).filter_by(user_id=account_id))
    in_use = [match_id for match_id, _ in await seats_in_use(connection, [guest_id])]
    shared = (await connection.scalars(both)).all()
    for match_id in in_lock_order([*in_use, *shared]):
        roster = await locked_roster(connection, match_id)
        if roster and match_id in shared:
            await _keep_one_seat(connection, roster, account_id, guest_id)
    await results.hand_over(connection, guest_id, account_id)
    started = update(matches).where(matches.c.id.in_(guests), matches.c.starter_id == guest_id)
    await connection.execute(started.values(starter_id=account_id))
    await connection.execute(update(seats).filter_by(user_id=guest_id).values(user_id=account_id))
    return [*{*in_use, *shared}]


async def forget(connection: Connection, user_ids: Collection[str]) -> list[str]:
    """A match stays, with no name, for others who sat in it or have its link. The rest go."""
    in_use = await seats_in_use(connection, user_ids)
    theirs = select(seats.c.match_id).where(seats.c.user_id.in_(user_ids))
    has_others = exists().where(
        seats.c.match_id == matches.c.id,
        seats.c.user_id.is_not(None),
        seats.c.user_id.not_in(user_ids),
    )
    is_kept = has_others | exists().where(shares.c.match_id == matches.c.id)
    await connection.execute(delete(matches).where(matches.c.id.in_(theirs), ~is_kept))
    started = update(matches).where(matches.c.id.in_(theirs), matches.c.starter_id.in_(user_ids))
    await connection.execute(started.values(starter_id=None))
    for match_id, seat in await seats_in_use(connection, user_ids):
        if roster := await locked_roster(connection, match_id):
            await leave(connection, roster, seat)
    return [match_id for match_id, _ in in_use]


async def make_practice(connection: Connection, match_id: str) -> None:
    """For a guest's match, which is on no leaderboard yet."""
    unranked = update(matches).filter_by(id=match_id).values(kind=Kind.PRACTICE, practice=True)
    await connection.execute(unranked)
    await results.unrank(connection, match_id)


async def _keep_one_seat(
    connection: Connection, roster: Roster, account_id: str, guest_id: str
) -> None:
    """One person sat twice. They keep the seat in use, or that moved, or else the account's."""
    log, in_play = await read_log(connection, roster.id), roster.status not in ENDED
    both = filter(None, map(roster.sitter_of, (account_id, guest_id)))
    kept, *spares = sorted(
        both, key=lambda each: (each.has_left or not in_play, not own_moves(each, log))
    )
    await results.carry_to_seat(connection, roster.id, account_id, kept.place)
    in_match = update(seats).filter_by(match_id=roster.id)
    for spare in spares:
        if not spare.is_former:
            await leave(connection, roster, spare.seat)
        if spare.seat == kept.seat:
            earlier = as_stored(own_moves(spare, log) | own_moves(kept, log))
            await connection.execute(
                in_match.filter_by(seat=kept.place).values(earlier_moves=earlier)
            )
        await results.discard(connection, roster.id, spare.place)
        await connection.execute(in_match.filter_by(seat=spare.place).values(user_id=None))
