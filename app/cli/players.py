"""An operator's changes to accounts and guests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from app.accounts import erase
from app.accounts.credentials import renew_recovery_code, set_password
from app.accounts.names import key_of_typed
from app.accounts.passwords import hash_password
from app.auth.users import Account, find_account
from app.base.codes import new_code
from app.base.errors import SetupError
from app.cli.installation import installation
from app.storage.connection import Connection
from app.storage.database import Database

PASSWORD_LENGTH = 12


async def reset_password(username: str) -> tuple[str, str]:
    """The new password and the new recovery code, since whoever had one may have the other."""
    password = new_code(PASSWORD_LENGTH).lower()
    password_hash = hash_password(password)
    async with _changing(username) as (connection, account):
        if account.portal_id is not None:
            raise SetupError(f"{username!r} signs in through the portal, and has no password.")
        await set_password(connection, account.id, password_hash)
        return password, await renew_recovery_code(connection, account.id)


async def set_listed(username: str, listed: bool) -> None:
    async with _changing(username) as (connection, account):
        await erase.set_listed(connection, account.id, listed)


async def purge(days: int) -> int:
    async with _database() as database:
        return await erase.purge_idle_guests(database, timedelta(days))


@asynccontextmanager
async def _database() -> AsyncIterator[Database]:
    async with installation() as settings:
        database = Database(settings.database, patience=None)
        try:
            yield database
        finally:
            await database.close()


@asynccontextmanager
async def _changing(username: str) -> AsyncIterator[tuple[Connection, Account]]:
    key, missing = key_of_typed(username) or "", SetupError(f"No account is named {username!r}.")
    async with _database() as database:
        async with database.read() as connection:
            found = await find_account(connection, key)
        if not found:
            raise missing
        async with database.write(found.id) as connection:
            # It may have been erased meanwhile, and its name taken by another.
            account = await find_account(connection, key)
            if not account or account.id != found.id:
                raise missing
            yield connection, account
