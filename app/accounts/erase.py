"""Removes users, with all that was theirs alone."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlalchemy.ext.asyncio import AsyncConnection

from app.auth import users
from app.base.calendar import now
from app.matches import ownership
from app.matches.queries import has_sat_since
from app.ranking.results import has_won_or_finished_since
from app.ranking.standings import LEDGER, recount
from app.storage.database import Database
from app.sync import tickets

GUESTS_AT_ONCE = 100
"""Small transactions, so that a server on the same database is never kept waiting."""
ENDED_GUESTS_LIFE = timedelta(days=2)
"""Past its last access token, which could repeat the sign-in, and past that day's limits."""


async def erase_account(connection: AsyncConnection, account_id: str) -> list[str]:
    """Hold the ledger's and the account's locks. Returns the matches that changed."""
    await set_listed(connection, account_id, False)
    await tickets.delete_all_of(connection, account_id)
    guest_ids = await users.guests_taken_in(connection, account_id)
    return await _erase(connection, [account_id, *guest_ids])


async def set_listed(connection: AsyncConnection, account_id: str, listed: bool) -> None:
    await users.change_user(connection, account_id, listed=listed)
    await recount(connection, [account_id])


async def purge_idle_guests(database: Database, idle: timedelta) -> int:
    """Delete idle guests that hold no win. Their tickets go to whoever first uploads on them."""
    cutoff = now() - idle

    def is_spared(guest_id: users.UserId) -> ColumnElement[bool]:
        return has_sat_since(guest_id, cutoff) | has_won_or_finished_since(guest_id, cutoff)

    purged, last = 0, ""
    while True:
        async with database.read() as connection:
            found = await users.idle_guests(connection, cutoff, is_spared, last, GUESTS_AT_ONCE)
        if not found:
            return purged
        # The long search was a read, and any of them may have come back since.
        async with database.write(LEDGER) as connection:
            still = await users.idle_guests(connection, cutoff, is_spared, among=found)
            await _erase(connection, still)
        purged, last = purged + len(still), found[-1]


async def delete_ended_guests(database: Database, limit: int) -> int:
    """Those that joined an account. Returns how many went."""
    async with database.read() as connection:
        ended = await users.guests_ended_before(connection, now() - ENDED_GUESTS_LIFE, limit)
    if ended:
        async with database.write(LEDGER) as connection:
            await _erase(connection, ended)
    return len(ended)


async def _erase(connection: AsyncConnection, user_ids: Sequence[str]) -> list[str]:
    changed = await ownership.forget(connection, user_ids)
    await users.delete_users(connection, user_ids)
    return changed
