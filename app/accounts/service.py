"""The ways in: as a guest, or by registering, logging in or recovering."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.accounts import changes
from app.accounts.bodies import Credentials, Recovery, Registration
from app.accounts.changes import Act, Change
from app.accounts.credentials import (
    RecoveryCodes,
    StaleError,
    again_if_stale,
    is_recovery_code,
    set_password,
    with_same_password,
)
from app.accounts.guesses import Guesses
from app.accounts.hasher import Hasher
from app.accounts.merge import keep_to_allowance, merge
from app.accounts.names import key_of_typed, name_key
from app.auth import users
from app.auth.bodies import Tokens
from app.auth.sessions import Caller, Sessions
from app.auth.users import Account, find_account
from app.base.calendar import today
from app.base.codes import read_code
from app.base.ids import new_id
from app.live.registry import Registry
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError

RECOVERY_REPEATS_FOR = timedelta(minutes=10)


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
        hasher: Hasher,
        guesses: Guesses,
        registry: Registry,
        limiter: limits.Limiter,
        zone: ZoneInfo,
    ) -> None:
        self._database, self._sessions, self._registry = database, sessions, registry
        self._hasher, self._guesses, self._limiter = hasher, guesses, limiter
        self._codes, self._zone = RecoveryCodes(sessions), zone

    async def new_guest(self, address: str) -> Tokens:
        guest_id = new_id()
        async with (
            self._limiter.spending((limits.GUESTS_AN_ADDRESS, address)),
            self._database.write() as connection,
        ):
            await users.add_user(connection, guest_id)
            return await self._sessions.open(connection, guest_id, None, address)

    @again_if_stale
    async def register(
        self, form: Registration, guest: Caller | None, key: str | None, address: str
    ) -> Tokens:
        await self._limiter.require_left((limits.SIGN_INS_AN_ADDRESS, address))
        name, proof = name_key(form.username), key or (guest.id if guest else "")
        if existing := await self._find(name):
            return await self._register_again(existing, form.password, guest, proof, address)
        account_id, allowance = new_id(), (limits.ACCOUNTS_AN_ADDRESS, address)
        async with self._hasher.turn(address):
            await self._limiter.require_left(allowance)
            password_hash = await self._hasher.hash(form.password)
        async with (
            self._limiter.spending(allowance),
            self._entering(account_id, guest, address, f"name:{name}") as entry,
        ):
            if await find_account(entry.connection, name):
                raise StaleError
            row = {"username": form.username, "name_key": name, "password_hash": password_hash}
            await users.add_user(entry.connection, account_id, **row)
            tokens = await self._enter(entry, form.username, address)
            change = Change(Act.REGISTER, account_id, proof)
            tokens.recovery_code = await self._codes.renew(entry.connection, change)
            return tokens

    @again_if_stale
    async def login(self, form: Credentials, guest: Caller | None, address: str) -> Tokens:
        await self._guesses.admit(address)
        name = key_of_typed(form.username) or ""
        async with self._database.look_up() as connection:
            account = await find_account(connection, name)
            # Asked for an unknown name too, so that the time taken tells nothing.
            account_id = account.id if account else ""
            is_known = await self._sessions.has_come_from(connection, account_id, address)
        hashed = account.password_hash if account else None
        to_keep = await self._guesses.counted(
            lambda: self._hasher.verify(hashed, form.password), name, address, is_known
        )
        if not account or not to_keep:
            raise ProblemError(Fault.BAD_CREDENTIALS)
        async with self._entering(account.id, guest, address) as entry:
            await with_same_password(entry.connection, account)
            if to_keep != hashed:
                await users.change_user(entry.connection, account.id, password_hash=to_keep)
            return await self._enter(entry, account.username, address)

    @again_if_stale
    async def recover(self, form: Recovery, guest: Caller | None, address: str) -> Tokens:
        """Sets the password, signs every device out, and gives a new recovery code."""
        await self._guesses.admit(address)
        account = await self._find(key_of_typed(form.username) or "")
        code = read_code(form.recovery_code) or ""
        change = Change(Act.RECOVER, account.id if account else "", code)
        # A code is too long to guess, so guessers of the password need not slow it.
        if not account or not is_recovery_code(account, code):
            return await self._recover_again(account, change, form.password, guest, address)
        async with self._hasher.turn(address):
            password_hash = await self._hasher.hash(form.password)
        async with self._entering(account.id, guest, address) as entry:
            if not is_recovery_code(await with_same_password(entry.connection, account), code):
                raise StaleError
            await set_password(entry.connection, account.id, password_hash)
            tokens = await self._enter(entry, account.username, address)
            tokens.recovery_code = await self._codes.renew(entry.connection, change)
            return tokens

    async def _register_again(
        self, account: Account, password: str, guest: Caller | None, proof: str, address: str
    ) -> Tokens:
        """A name is not taken for whoever took it, and whose answer was lost.

        The password alone is no proof: two in a class can choose the same name and password.
        """
        async with self._database.look_up() as connection:
            nonce = await changes.recall(connection, Change(Act.REGISTER, account.id, proof))
            joined = guest and await users.account_joined_by(connection, guest.id)
        is_own = nonce is not None or joined == account.id
        if is_own and (tokens := await self._again(account, password, nonce, guest, address)):
            return tokens
        raise ProblemError(Fault.USERNAME_TAKEN)

    async def _recover_again(
        self,
        account: Account | None,
        change: Change,
        password: str,
        guest: Caller | None,
        address: str,
    ) -> Tokens:
        async with self._database.look_up() as connection:
            nonce = await changes.recall(connection, change, within=RECOVERY_REPEATS_FOR)
        if not (account and nonce and self._codes.given(account, nonce)):
            await self._guesses.count_wrong_code(address)
        elif tokens := await self._again(account, password, nonce, guest, address):
            return tokens
        raise ProblemError(Fault.BAD_RECOVERY_CODE)

    async def _again(
        self, account: Account, password: str, nonce: str | None, guest: Caller | None, address: str
    ) -> Tokens | None:
        """Answers a repeat that has the right password. The earlier answers stay good."""
        if not await self._guesses.counted(
            lambda: self._hasher.verify(account.password_hash, password),
            account.name_key,
            address,
            is_known=True,
        ):
            return None
        async with self._entering(account.id, guest, address) as entry:
            current = await with_same_password(entry.connection, account)
            tokens = await self._enter(entry, account.username, address)
            tokens.recovery_code = self._codes.given(current, nonce) if nonce else None
            return tokens

    @asynccontextmanager
    async def _entering(
        self, account_id: str, guest: Caller | None, address: str, *locks: str
    ) -> AsyncIterator[_Entry]:
        own = (account_id, guest.id) if guest else (account_id,)
        async with (
            self._limiter.spending((limits.SIGN_INS_AN_ADDRESS, address)),
            self._database.write(*own, *locks) as connection,
        ):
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
        stored = await users.find_user(connection, guest.id)
        if stored and stored.joined_id == account_id:
            return True
        if not stored or stored.joined_id:
            raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")
        if self._limiter.is_on:
            todays = await users.guests_taken_in(connection, account_id, today(self._zone))
            if len(todays) >= limits.GUESTS_JOINED_A_DAY:
                return False
            await keep_to_allowance(connection, guest.id, account_id, self._zone)
        changed += await merge(connection, guest.id, account_id)
        return True

    async def _find(self, name: str) -> Account | None:
        async with self._database.look_up() as connection:
            return await find_account(connection, name)
