"""An operator's changes to accounts and guests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import belongings
from app.accounts.names import key_of_typed
from app.accounts.passwords import hash_password
from app.accounts.purge import purge_guests
from app.accounts.service import find_account, renew_recovery_code, set_password
from app.admin.installation import installation
from app.codes import new_code
from app.errors import SetupError
from app.ranking.standings import LEDGER, counted_zone
from app.storage.database import Database

PASSWORD_LENGTH = 12


async def reset_password(username: str) -> tuple[str, str]:
    """The new password and the new recovery code, since whoever had one may have the other."""
    password = new_code(PASSWORD_LENGTH).lower()
    password_hash = hash_password(password)
    async with _changing(username) as (connection, account_id, _):
        await set_password(connection, account_id, password_hash)
        return password, await renew_recovery_code(connection, account_id)


async def set_listed(username: str, listed: bool) -> None:
    async with _changing(username) as (connection, account_id, zone):
        await belongings.set_listed(connection, account_id, listed, zone)


async def purge(days: int) -> int:
    async with _database() as (database, _):
        return await purge_guests(database, timedelta(days))


@asynccontextmanager
async def _database() -> AsyncIterator[tuple[Database, ZoneInfo]]:
    async with installation() as settings:
        database = Database(settings.database)
        try:
            yield database, settings.timezone
        finally:
            await database.close()


@asynccontextmanager
async def _changing(username: str) -> AsyncIterator[tuple[AsyncConnection, str, ZoneInfo]]:
    async with _database() as (database, zone), database.write(LEDGER) as connection:
        account = await find_account(connection, key_of_typed(username) or "")
        if not account:
            raise SetupError(f"No account is named {username!r}.")
        yield connection, account.id, await counted_zone(connection) or zone
