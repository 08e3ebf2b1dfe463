"""What a signed-in owner does to their account. Each takes proof again, since phones are shared."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.accounts import changes
from app.accounts.bodies import Confirmation, PasswordChange
from app.accounts.changes import Act, Change
from app.accounts.credentials import (
    RecoveryCodes,
    again_if_stale,
    set_password,
    with_same_password,
    write_unless_stale,
)
from app.accounts.erase import ERASING, erase_account
from app.accounts.guesses import Guess, Guesses
from app.accounts.hasher import Hasher
from app.auth import users
from app.auth.portal_tokens import PortalTokens
from app.auth.sessions import Caller, Sessions, require_session
from app.auth.users import Account
from app.live.registry import Registry
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError


class Owners:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        hasher: Hasher,
        guesses: Guesses,
        registry: Registry,
        limiter: limits.Limiter,
        portal_tokens: PortalTokens | None,
    ) -> None:
        self._database, self._sessions, self._registry = database, sessions, registry
        self._hasher, self._guesses, self._limiter = hasher, guesses, limiter
        self._codes, self._portal_tokens = RecoveryCodes(sessions), portal_tokens

    @again_if_stale
    async def change_password(self, caller: Caller, form: PasswordChange, address: str) -> None:
        change = Change(Act.NEW_PASSWORD, caller.id, caller.session_id)
        account = await self._account_of(caller, address)
        async with self._database.look_up() as connection:
            hash_before = await changes.recall(connection, change)

        async def new_hash() -> str | None:
            if await self._hasher.verify(account.password_hash, form.password):
                return await self._hasher.hash(form.new_password)
            is_repeat = hash_before and await self._hasher.verify(hash_before, form.password)
            if is_repeat:
                return await self._hasher.verify(account.password_hash, form.new_password)
            return None

        password_hash = await self._confirm(new_hash, account, address)
        async with self._changing(caller, account, address) as (connection, _):
            if password_hash != account.password_hash:
                await set_password(connection, caller.id, password_hash, keep=caller.session_id)
                await changes.remember(connection, change, account.password_hash)

    @again_if_stale
    async def new_recovery_code(
        self, caller: Caller, password: str, key: str | None, address: str
    ) -> str:
        change = Change(Act.NEW_CODE, caller.id, key or "")
        account = await self._confirmed(caller, password, address)
        async with self._changing(caller, account, address) as (connection, current):
            if (nonce := await changes.recall(connection, change)) is None:
                return await self._codes.renew(connection, change)
            if code := self._codes.given(current, nonce):
                return code
            raise ProblemError(Fault.KEY_REUSED, "This key's recovery code has been replaced.")

    async def erase(self, caller: Caller, form: Confirmation, address: str) -> None:
        try:
            await self._erase(caller, form, address)
        except ProblemError as refusal:
            if not await self.is_gone_by_erasure(refusal, caller.id):
                raise

    async def is_gone_by_erasure(self, refusal: ProblemError, user_id: str) -> bool:
        """Whether a request was refused because its own repeat had already done the work."""
        if refusal.fault is not Fault.NOT_SIGNED_IN:
            return False
        async with self._database.look_up() as connection:
            return await changes.recall(connection, Change(Act.ERASE, user_id)) is not None

    @again_if_stale
    async def _erase(self, caller: Caller, form: Confirmation, address: str) -> None:
        if caller.portal_id is not None:
            account = await self._vouched_for(caller, form.portal_token, address)
        else:
            account = await self._confirmed(caller, form.required_password(), address)
        async with self._changing(caller, account, address, ERASING) as (connection, _):
            changed = await erase_account(connection, caller.id)
            await changes.remember(connection, Change(Act.ERASE, caller.id))
        self._registry.changed(*changed)

    async def _account_of(self, caller: Caller, address: str) -> Account:
        await self._guesses.admit(address)
        async with self._database.look_up() as connection:
            account = await users.find_user(connection, caller.id)
            await require_session(connection, caller)
        assert account, "A session ends with its user."
        return account

    async def _confirmed(self, caller: Caller, password: str, address: str) -> Account:
        account = await self._account_of(caller, address)
        await self._confirm(
            lambda: self._hasher.verify(account.password_hash, password), account, address
        )
        return account

    async def _vouched_for(self, caller: Caller, token: str | None, address: str) -> Account:
        if not self._portal_tokens:
            raise ProblemError(Fault.NO_PASSWORD, "This account's portal is no longer set.")
        if token is None:
            raise ProblemError(Fault.NO_PASSWORD, "This account confirms with a `portal_token`.")
        if (await self._portal_tokens.user_of(token)).id != caller.portal_id:
            raise ProblemError(Fault.BAD_PORTAL_TOKEN, "The portal's token is someone else's.")
        return await self._account_of(caller, address)

    async def _confirm(self, guess: Guess[str], account: Account, address: str) -> str:
        async with self._database.look_up() as connection:
            is_known = await self._sessions.has_come_from(connection, account.id, address)
        if found := await self._guesses.counted(guess, account.name_key, address, is_known):
            return found
        raise ProblemError(Fault.WRONG_PASSWORD)

    @asynccontextmanager
    async def _changing(
        self, caller: Caller, account: Account, address: str, *locks: str
    ) -> AsyncIterator[tuple[Connection, Account]]:
        async with (
            self._limiter.spending((limits.SIGN_INS_AN_ADDRESS, address)),
            write_unless_stale(self._database, caller.id, *locks) as connection,
        ):
            # First, so that one overtaken by an erasure waits until that can be read.
            current = await with_same_password(connection, account)
            await require_session(connection, caller)
            yield connection, current
