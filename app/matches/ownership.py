"""What becomes of a user's matches when the user ends. Hold the `LEDGER` lock.

Handing over and forgetting return the unfinished matches that changed, for their tables to be told.
"""

from collections.abc import Collection

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.matches.finish import leave
from app.matches.kind import Kind
from app.matches.queries import seats_in_use
from app.matches.roster import locked_roster
from app.matches.schema import matches, seats
from app.ranking import results


async def hand_over(connection: AsyncConnection, guest_id: str, account_id: str) -> list[str]:
    """Where both sat at one table, the account keeps its own seat and result, and not two."""
    in_use = await seats_in_use(connection, [guest_id])
    for match_id, seat in in_use:
        roster = await locked_roster(connection, match_id)
        if roster and roster.seat_of(account_id) is not None:
            await leave(connection, roster, seat)
    shared = select(seats.c.match_id).filter_by(user_id=account_id).correlate(None)
    await results.hand_over(connection, guest_id, account_id, except_in=shared)
    own = update(seats).where(seats.c.user_id == guest_id, seats.c.match_id.not_in(shared))
    await connection.execute(own.values(user_id=account_id))
    return [match_id for match_id, _ in in_use]


async def forget(connection: AsyncConnection, user_ids: Collection[str]) -> list[str]:
    """A match in which somebody else sat stays for them, and any other is deleted."""
    in_use = await seats_in_use(connection, user_ids)
    for match_id, seat in in_use:
        if roster := await locked_roster(connection, match_id):
            await leave(connection, roster, seat)
    theirs = select(seats.c.match_id).where(seats.c.user_id.in_(user_ids))
    has_others = exists().where(
        seats.c.match_id == matches.c.id,
        seats.c.user_id.is_not(None),
        seats.c.user_id.not_in(user_ids),
    )
    await connection.execute(delete(matches).where(matches.c.id.in_(theirs), ~has_others))
    return [match_id for match_id, _ in in_use]


async def make_practice(connection: AsyncConnection, match_id: str) -> None:
    """For a guest's match, which is on no leaderboard yet."""
    unranked = update(matches).filter_by(id=match_id).values(kind=Kind.PRACTICE, practice=True)
    await connection.execute(unranked)
    await results.unrank(connection, match_id)
