"""An operator's changes to accounts, guests and results."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from app.accounts import erase, moderation
from app.accounts.credentials import renew_recovery_code, set_password
from app.accounts.name_rules import NameRefusedError, reason_against
from app.accounts.names import clean_name, key_of_typed
from app.accounts.passwords import hash_password
from app.accounts.taken_names import Name
from app.accounts.word_file import word_file
from app.auth.users import Account, find_account
from app.base.codes import new_code
from app.base.errors import SetupError
from app.cli.installation import opened
from app.matches.roster import read_roster
from app.ranking.void import holders_of, void_match
from app.settings import Settings
from app.storage.connection import Connection
from app.web.problems import ProblemError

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


async def set_listed(username: str, listed: bool) -> Account:
    """Gives the account as it was."""
    async with _changing(username) as (connection, account):
        await moderation.set_listed(connection, account.id, listed)
        return account


async def set_banned(username: str, banned: bool) -> Account:
    """Gives the account as it was."""
    async with _changing(username) as (connection, account):
        if banned:
            await moderation.ban(connection, account)
        else:
            await moderation.lift_ban(connection, account.id)
        return account


async def rename(username: str, typed: str) -> tuple[str, str]:
    """The old name and the new."""
    blocked = word_file(Settings.from_environment().blocked_words_file).read()
    refusal = f"{typed!r} cannot be the new name."
    try:
        name = Name.of(clean_name(typed))
    except ValueError as cause:
        raise SetupError(f"{refusal} {cause}") from None
    try:
        if reason := reason_against(name.username, blocked):
            raise NameRefusedError(reason)
        async with _changing(username, *name.locks) as (connection, account):
            await moderation.rename(connection, account.id, name)
            return account.username, name.username
    except ProblemError as cause:
        raise SetupError(f"{refusal} {cause}") from None


async def void(typed: str) -> int:
    """Returns how many players have a result in the match."""
    match_id = typed.strip().lower()
    holders: set[str] = set()
    async with opened() as (database, _):
        # A guest may join an account before its lock is had, and then the account's is needed.
        while True:
            async with database.write(*holders) as connection:
                if not await read_roster(connection, match_id):
                    raise SetupError(f"No match has the id {typed!r}. `hearts player` shows ids.")
                locked, holders = holders, set(await holders_of(connection, match_id))
                if not holders:
                    raise SetupError(f"Nobody has a result in the match {match_id}.")
                if holders <= locked:
                    await void_match(connection, match_id)
                    return len(holders)


async def purge(days: int) -> int:
    async with opened() as (database, _):
        return await erase.purge_idle_guests(database, timedelta(days))


async def account_named(connection: Connection, username: str) -> Account:
    if account := await find_account(connection, key_of_typed(username) or ""):
        return account
    raise SetupError(f"No account is named {username!r}.")


@asynccontextmanager
async def _changing(username: str, *locks: str) -> AsyncIterator[tuple[Connection, Account]]:
    async with opened() as (database, _):
        async with database.read() as connection:
            found = await account_named(connection, username)
        async with database.write(found.id, *locks) as connection:
            account = await account_named(connection, username)
            if account.id != found.id:
                raise SetupError(f"The name {username!r} has just gone to another account.")
            yield connection, account
