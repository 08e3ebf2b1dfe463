"""Registering, signing in, and looking after an account."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.accounts.bodies import Credentials, Recovery, Registration
from app.accounts.erase import ERASING, erase_account
from app.accounts.guesses import Guesses
from app.accounts.merge import keep_to_allowance, merge
from app.accounts.names import key_of_typed, name_key
from app.accounts.passwords import Passwords
from app.auth import users
from app.auth.bodies import Tokens
from app.auth.sessions import Caller, Sessions, digest, end_sessions
from app.auth.users import Account, find_account
from app.base.calendar import today
from app.base.codes import new_code, read_code
from app.base.ids import new_id
from app.live.registry import Registry
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError

RECOVERY_CODE_LENGTH = 16


class _Entry(NamedTuple):
    """The transaction of one sign-in."""

    connection: Connection
    account_id: str
    guest: Caller | None
    changed: list[str]
    """The matches whose tables must be told, once it has committed."""


class Accounts:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        passwords: Passwords,
        registry: Registry,
        limiter: limits.Limiter,
        zone: ZoneInfo,
    ) -> None:
        self._database, self._sessions, self._passwords = database, sessions, passwords
        self._registry, self._limiter, self._zone = registry, limiter, zone
        self._guesses = Guesses(limiter)

    async def new_guest(self, address: str) -> Tokens:
        await self._limiter.spend(limits.GUESTS_AN_ADDRESS, address)
        guest_id = new_id()
        async with self._database.write() as connection:
            await users.add_user(connection, guest_id)
            return await self._sessions.open(connection, guest_id, None, address)

    async def register(self, form: Registration, guest: Caller | None, address: str) -> Tokens:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        key = name_key(form.username)
        if existing := await self._find(key):
            return await self._register_again(existing, form, guest, address)
        account_id, password_hash = new_id(), await self._passwords.hash(form.password)
        async with self._entering(account_id, guest, f"name:{key}") as entry:
            existing = await find_account(entry.connection, key)
            if not existing:
                row = {"username": form.username, "name_key": key, "password_hash": password_hash}
                await users.add_user(entry.connection, account_id, **row)
                tokens = await self._enter(entry, form.username, address)
                return await _with_recovery_code(entry.connection, tokens)
        return await self._register_again(existing, form, guest, address)

    async def login(self, form: Credentials, guest: Caller | None, address: str) -> Tokens:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        account = await self._verified(form.username, form.password, address, Fault.BAD_CREDENTIALS)
        async with self._entering(account.id, guest) as entry:
            await _require_unchanged(entry.connection, account, Fault.BAD_CREDENTIALS)
            return await self._enter(entry, account.username, address)

    async def recover(self, form: Recovery, guest: Caller | None, address: str) -> Tokens:
        """Sets the password, signs every device out, and gives a new recovery code."""
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        # A code is too long to guess, so guessers of the password need not slow it.
        account = await self._find(key_of_typed(form.username) or "")
        if not account or account.recovery_hash != digest(read_code(form.recovery_code) or ""):
            raise ProblemError(Fault.BAD_RECOVERY_CODE)
        password_hash = await self._passwords.hash(form.password)
        async with self._entering(account.id, guest) as entry:
            await _require_unchanged(entry.connection, account, Fault.BAD_RECOVERY_CODE)
            await set_password(entry.connection, account.id, password_hash)
            tokens = await self._enter(entry, account.username, address)
            return await _with_recovery_code(entry.connection, tokens)

    async def confirm(self, caller: Caller, password: str, address: str) -> None:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        await self._verified(caller.username or "", password, address, Fault.WRONG_PASSWORD)

    async def change_password(self, caller: Caller, password: str) -> None:
        password_hash = await self._passwords.hash(password)
        async with self._database.write(caller.id) as connection:
            await set_password(connection, caller.id, password_hash, keep=caller.session_id)

    async def erase(self, caller: Caller) -> None:
        async with self._database.write(ERASING, caller.id) as connection:
            changed = await erase_account(connection, caller.id)
        self._registry.changed(*changed)

    async def _register_again(
        self, account: Account, form: Registration, guest: Caller | None, address: str
    ) -> Tokens:
        """A name is not taken for the guest who took it, and whose answer was lost."""
        async with self._database.read() as connection:
            joined = guest and await users.account_joined_by(connection, guest.id)
        if joined != account.id:
            raise ProblemError(Fault.USERNAME_TAKEN)
        await self._verified(form.username, form.password, address, Fault.USERNAME_TAKEN)
        async with self._entering(account.id, guest) as entry:
            tokens = await self._enter(entry, account.username, address)
            return await _with_recovery_code(entry.connection, tokens)

    @asynccontextmanager
    async def _entering(
        self, account_id: str, guest: Caller | None, *locks: str
    ) -> AsyncIterator[_Entry]:
        own = (account_id, guest.id) if guest else (account_id,)
        async with self._database.write(*own, *locks) as connection:
            yield (entry := _Entry(connection, account_id, guest, []))
        self._registry.changed(*entry.changed)

    async def _enter(self, entry: _Entry, username: str, address: str) -> Tokens:
        tokens = await self._sessions.open(entry.connection, entry.account_id, username, address)
        tokens.guest_joined = await self._take_in(entry)
        return tokens

    async def _take_in(self, entry: _Entry) -> bool:
        connection, account_id, guest, changed = entry
        if not guest:
            return False
        if await users.account_joined_by(connection, guest.id) == account_id:
            return True
        await users.require_present(connection, guest.id)
        if self._limiter.is_on:
            todays = await users.guests_taken_in(connection, account_id, today(self._zone))
            if len(todays) >= limits.GUESTS_JOINED_A_DAY:
                return False
            await keep_to_allowance(connection, guest.id, account_id, self._zone)
        changed += await merge(connection, guest.id, account_id)
        return True

    async def _verified(self, username: str, password: str, address: str, fault: Fault) -> Account:
        key = key_of_typed(username) or ""
        async with self._database.read() as connection:
            account = await find_account(connection, key)
            is_known = account is not None and await self._sessions.has_come_from(
                connection, account.id, address
            )
        async with self._guesses.counted(key, address, is_known):
            is_right = await self._passwords.matches(account and account.password_hash, password)
            if not account or not is_right:
                raise ProblemError(fault)
            return account

    async def _find(self, key: str) -> Account | None:
        async with self._database.read() as connection:
            return await find_account(connection, key)


async def set_password(
    connection: Connection, account_id: str, password_hash: str, keep: str = ""
) -> None:
    """Also ends every session but the one to `keep`."""
    await users.change_user(connection, account_id, password_hash=password_hash)
    await end_sessions(connection, account_id, keep)


async def renew_recovery_code(connection: Connection, account_id: str) -> str:
    code = new_code(RECOVERY_CODE_LENGTH)
    await users.change_user(connection, account_id, recovery_hash=digest(code))
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


async def _with_recovery_code(connection: Connection, tokens: Tokens) -> Tokens:
    tokens.recovery_code = await renew_recovery_code(connection, tokens.user.id)
    return tokens


async def _require_unchanged(connection: Connection, account: Account, fault: Fault) -> None:
    """The password may have been changed, or the account erased, while a hash was worked out."""
    current = await find_account(connection, account.name_key)
    if not current or current.password_hash != account.password_hash:
        raise ProblemError(fault)
