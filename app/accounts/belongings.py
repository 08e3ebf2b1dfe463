"""What becomes of a user's matches, wins and tickets when the user ends."""

from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.calendar import now
from app.ranking import standings
from app.storage.schema import matches, results, seats, tickets, users


async def hand_over(
    connection: AsyncConnection, guest_id: str, account_id: str, zone: ZoneInfo
) -> None:
    """End the guest, and give the account all that it had. Hold the ledger's and both locks."""
    # Where both sat at one table, the account keeps its own seat and not two.
    shared = select(seats.c.match_id).filter_by(user_id=account_id).correlate(None)
    await _mark_tables_changed(connection, guest_id)
    for table in (results, seats):
        owned = update(table).where(table.c.user_id == guest_id, table.c.match_id.not_in(shared))
        await connection.execute(owned.values(user_id=account_id))
    await _vacate_seats(connection, guest_id)
    await connection.execute(
        update(tickets).filter_by(owner_id=guest_id).values(owner_id=account_id)
    )
    await connection.execute(
        update(users).filter_by(id=guest_id).values(joined_id=account_id, joined_at=now())
    )
    await standings.recount(connection, account_id, zone)


async def erase(connection: AsyncConnection, account_id: str, zone: ZoneInfo) -> None:
    """Remove the account and its record. Its seats stay, nameless, for the others who sat there."""
    await set_listed(connection, account_id, False, zone)
    await _mark_tables_changed(connection, account_id)
    await connection.execute(delete(tickets).filter_by(owner_id=account_id))
    await connection.execute(delete(users).filter_by(joined_id=account_id))
    await connection.execute(delete(users).filter_by(id=account_id))


async def set_listed(
    connection: AsyncConnection, account_id: str, listed: bool, zone: ZoneInfo
) -> None:
    await connection.execute(update(users).filter_by(id=account_id).values(listed=listed))
    await standings.recount(connection, account_id, zone)


async def _vacate_seats(connection: AsyncConnection, user_id: str) -> None:
    def at_tables(status: str) -> ColumnElement[bool]:
        is_so = exists().where(matches.c.id == seats.c.match_id, matches.c.status == status)
        return (seats.c.user_id == user_id) & is_so

    await connection.execute(delete(seats).where(at_tables("waiting")))
    await connection.execute(update(seats).where(at_tables("playing")).values(has_left=True))


async def _mark_tables_changed(connection: AsyncConnection, user_id: str) -> None:
    seated = matches.c.id.in_(select(seats.c.match_id).filter_by(user_id=user_id))
    unfinished = update(matches).where(seated, matches.c.status.in_(["waiting", "playing"]))
    await connection.execute(unfinished.values(revision=matches.c.revision + 1))
