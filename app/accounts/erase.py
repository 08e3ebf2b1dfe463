"""Removes users, with all that was theirs alone."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement

from app.accounts.on_show import revise_where_shown
from app.auth import users
from app.base.calendar import now
from app.matches import ownership
from app.matches.queries import has_sat_since
from app.ranking.results import has_won_or_finished_since
from app.ranking.standings import recount
from app.storage.connection import Connection
from app.storage.database import Database
from app.sync import tickets

ENDED_GUESTS_LIFE = timedelta(days=30)
"""Until then a phone that never heard the answer to its sign-in can ask whose its wins are."""
ERASING = "erasing"
"""A lock. Two who sat together and were erased at once would each leave the match to the other."""


async def erase_account(connection: Connection, account_id: str) -> list[str]:
    """Hold `ERASING` and the account's lock. Returns the matches that changed."""
    shown_at = await revise_where_shown(connection, account_id)
    await users.change_user(connection, account_id, listed=False)
    await recount(connection, [account_id])
    await tickets.delete_all_of(connection, account_id)
    guest_ids = await users.guests_taken_in(connection, account_id)
    return [*{*shown_at, *await _erase(connection, [account_id, *guest_ids])}]


async def purge_idle_guests(database: Database, idle: timedelta) -> int:
    """Delete idle guests that hold no win. Their tickets go to whoever first uploads on them."""
    cutoff = now() - idle
    purged: list[str] = []

    def is_spared(guest_id: users.UserId) -> ColumnElement[bool]:
        return has_sat_since(guest_id, cutoff) | has_won_or_finished_since(guest_id, cutoff)

    async def purge(connection: Connection, ids: Sequence[str]) -> None:
        # Any of them may have come back since the search.
        still_idle = await users.idle_guests(connection, cutoff, is_spared, among=ids)
        await _erase(connection, still_idle)
        purged.extend(still_idle)

    async with database.read() as connection:
        found = await users.idle_guests(connection, cutoff, is_spared)
    await database.in_parts(found, purge, _locks_to_erase)
    return len(purged)


async def delete_ended_guests(database: Database) -> None:
    async with database.read() as connection:
        ended = await users.guests_ended_before(connection, now() - ENDED_GUESTS_LIFE)
    await database.in_parts(ended, _erase, _locks_to_erase)


def _locks_to_erase(user_ids: Sequence[str]) -> Sequence[str]:
    return ERASING, *user_ids


async def _erase(connection: Connection, user_ids: Sequence[str]) -> list[str]:
    changed = await ownership.forget(connection, user_ids)
    await users.delete_users(connection, user_ids)
    return changed
