"""The ways in: as a guest, or by registering, logging in or recovering."""

from contextlib import AbstractAsyncContextManager
from datetime import timedelta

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
from app.accounts.entrance import Entrance, Entry
from app.accounts.guesses import Guesses
from app.accounts.hasher import Hasher
from app.accounts.name_rules import NameRefusedError, Reason, reason_against
from app.accounts.names import key_of_typed
from app.accounts.taken_names import Name
from app.accounts.word_file import WordFile
from app.auth import users
from app.auth.bodies import Tokens
from app.auth.sessions import Caller, Sessions, require_session
from app.auth.users import Account, find_account
from app.base.codes import read_code
from app.base.ids import new_id
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError

RECOVERY_REPEATS_FOR = timedelta(minutes=10)


class Accounts:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        hasher: Hasher,
        guesses: Guesses,
        limiter: limits.Limiter,
        entrance: Entrance,
        words: WordFile,
    ) -> None:
        self._database, self._sessions, self._entrance = database, sessions, entrance
        self._hasher, self._guesses, self._limiter = hasher, guesses, limiter
        self._codes = RecoveryCodes(sessions)
        self._words = words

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
        name, proof = Name.of(form.username), key or (guest.id if guest else "")
        async with self._database.look_up() as connection:
            holder = await name.holder(connection)
        if holder and holder.name_key == name.name_key:
            return await self._register_again(holder, form.password, guest, proof, address)
        if reason := reason_against(name.username, await self._words.current()):
            raise NameRefusedError(reason)
        if holder:
            raise NameRefusedError(Reason.LOOK_ALIKE)
        account_id, allowance = new_id(), (limits.ACCOUNTS_AN_ADDRESS, address)
        async with self._hasher.turn(address):
            await self._limiter.require_left(allowance)
            password_hash = await self._hasher.hash(form.password)
        async with (
            self._limiter.spending(allowance),
            self._entering(account_id, guest, address, *name.locks) as entry,
        ):
            if await name.holder(entry.connection):
                raise StaleError
            row = name._asdict() | {"password_hash": password_hash}
            await users.add_user(entry.connection, account_id, **row)
            tokens = await self._entrance.enter(entry, form.username, address)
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
            return await self._entrance.enter(entry, account.username, address)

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
            tokens = await self._entrance.enter(entry, account.username, address)
            tokens.recovery_code = await self._codes.renew(entry.connection, change)
            return tokens

    async def take_in(self, account: Caller, refresh_token: str, address: str) -> bool:
        """For a guest that had to wait when the account signed in."""
        guest = await self._sessions.guest_holding(refresh_token)
        if guest.joined_id not in (None, account.id):
            raise ProblemError(Fault.BAD_REFRESH_TOKEN, "This guest has joined another account.")
        async with self._entering(account.id, guest, address) as entry:
            await require_session(entry.connection, account)
            return await self._entrance.take_in(entry)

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
            tokens = await self._entrance.enter(entry, account.username, address)
            tokens.recovery_code = self._codes.given(current, nonce) if nonce else None
            return tokens

    def _entering(
        self, account_id: str, guest: Caller | None, address: str, *locks: str
    ) -> AbstractAsyncContextManager[Entry]:
        allowance = (limits.SIGN_INS_AN_ADDRESS, address)
        return self._entrance.entering(account_id, guest, allowance, *locks)

    async def _find(self, name: str) -> Account | None:
        async with self._database.look_up() as connection:
            return await find_account(connection, name)
