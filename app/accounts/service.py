"""Registering, signing in, and looking after an account."""

from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import belongings
from app.accounts.guesses import Guesses
from app.accounts.names import key_of_typed, name_key
from app.accounts.passwords import Passwords
from app.accounts.schemas import Credentials, Recovery, Registration, Tokens
from app.accounts.sessions import Caller, Sessions, digest, end_sessions, require_present
from app.calendar import now, today
from app.codes import new_code, read_code
from app.ranking.standings import LEDGER
from app.storage.database import Database
from app.storage.schema import new_id, users
from app.web import limits
from app.web.problems import Fault, ProblemError

RECOVERY_CODE_LENGTH = 16

Account = Row[Any]


class Accounts:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        passwords: Passwords,
        limiter: limits.Limiter,
        zone: ZoneInfo,
    ) -> None:
        self._database, self._sessions, self._passwords = database, sessions, passwords
        self._limiter, self._zone = limiter, zone
        self._guesses = Guesses(limiter)

    async def new_guest(self, address: str) -> Tokens:
        await self._limiter.spend(limits.GUESTS_AN_ADDRESS, address)
        guest_id = new_id()
        async with self._database.write() as connection:
            await connection.execute(insert(users), {"id": guest_id, "created_at": now()})
            return await self._sessions.open(connection, guest_id, None, address)

    async def register(self, form: Registration, guest: Caller | None, address: str) -> Tokens:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        key = name_key(form.username)
        if existing := await self._find(key):
            return await self._register_again(existing, form, guest, address)
        account_id, password_hash = new_id(), await self._passwords.hash(form.password)
        async with self._database.write(f"name:{key}", *_locks(account_id, guest)) as connection:
            existing = await find_account(connection, key)
            if not existing:
                row = {"username": form.username, "name_key": key, "password_hash": password_hash}
                await connection.execute(
                    insert(users), {"id": account_id, "created_at": now()} | row
                )
                tokens = await self._enter(connection, account_id, form.username, guest, address)
                return await _with_recovery_code(connection, tokens)
        return await self._register_again(existing, form, guest, address)

    async def login(self, form: Credentials, guest: Caller | None, address: str) -> Tokens:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        account = await self._verified(form.username, form.password, address, Fault.BAD_CREDENTIALS)
        async with self._database.write(*_locks(account.id, guest)) as connection:
            await _require_unchanged(connection, account, Fault.BAD_CREDENTIALS)
            return await self._enter(connection, account.id, account.username, guest, address)

    async def recover(self, form: Recovery, guest: Caller | None, address: str) -> Tokens:
        """Sets the password, signs every device out, and gives a new recovery code."""
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        # A code is too long to guess, so guessers of the password need not slow it.
        account = await self._find(key_of_typed(form.username) or "")
        if not account or account.recovery_hash != digest(read_code(form.recovery_code) or ""):
            raise ProblemError(Fault.BAD_RECOVERY_CODE)
        password_hash = await self._passwords.hash(form.password)
        async with self._database.write(*_locks(account.id, guest)) as connection:
            await _require_unchanged(connection, account, Fault.BAD_RECOVERY_CODE)
            await set_password(connection, account.id, password_hash)
            tokens = await self._enter(connection, account.id, account.username, guest, address)
            return await _with_recovery_code(connection, tokens)

    async def confirm(self, caller: Caller, password: str, address: str) -> None:
        await self._limiter.spend(limits.SIGN_INS_AN_ADDRESS, address)
        await self._verified(caller.username or "", password, address, Fault.WRONG_PASSWORD)

    async def change_password(self, caller: Caller, password: str) -> None:
        password_hash = await self._passwords.hash(password)
        async with self._database.write(caller.id) as connection:
            await set_password(connection, caller.id, password_hash, keep=caller.session_id)

    async def erase(self, caller: Caller) -> None:
        async with self._database.write(LEDGER, caller.id) as connection:
            await belongings.erase(connection, caller.id, self._zone)

    async def _register_again(
        self, account: Account, form: Registration, guest: Caller | None, address: str
    ) -> Tokens:
        """A name is not taken for the guest who took it, and whose answer was lost."""
        async with self._database.read() as connection:
            joined = guest and await connection.scalar(_joined_id(guest))
        if joined != account.id:
            raise ProblemError(Fault.USERNAME_TAKEN)
        await self._verified(form.username, form.password, address, Fault.USERNAME_TAKEN)
        async with self._database.write(*_locks(account.id, guest)) as connection:
            tokens = await self._enter(connection, account.id, account.username, guest, address)
            return await _with_recovery_code(connection, tokens)

    async def _enter(
        self,
        connection: AsyncConnection,
        account_id: str,
        username: str,
        guest: Caller | None,
        address: str,
    ) -> Tokens:
        tokens = await self._sessions.open(connection, account_id, username, address)
        if guest:
            tokens.guest_joined = await self._take_in(connection, account_id, guest)
        return tokens

    async def _take_in(self, connection: AsyncConnection, account_id: str, guest: Caller) -> bool:
        if await connection.scalar(_joined_id(guest)) == account_id:
            return True
        await require_present(connection, guest.id)
        joined_today = select(func.count()).where(
            users.c.joined_id == account_id, users.c.joined_at >= today(self._zone)
        )
        if self._limiter.is_reached(
            await connection.scalar(joined_today), limits.GUESTS_JOINED_A_DAY
        ):
            return False
        await belongings.hand_over(connection, guest.id, account_id, self._zone)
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


async def find_account(connection: AsyncConnection, key: str) -> Account | None:
    return (await connection.execute(select(users).filter_by(name_key=key))).first()


async def set_password(
    connection: AsyncConnection, account_id: str, password_hash: str, keep: str = ""
) -> None:
    """Also ends every session but the one to `keep`."""
    account = update(users).filter_by(id=account_id)
    await connection.execute(account.values(password_hash=password_hash))
    await end_sessions(connection, account_id, keep)


async def renew_recovery_code(connection: AsyncConnection, account_id: str) -> str:
    code = new_code(RECOVERY_CODE_LENGTH)
    account = update(users).filter_by(id=account_id)
    await connection.execute(account.values(recovery_hash=digest(code)))
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


async def _with_recovery_code(connection: AsyncConnection, tokens: Tokens) -> Tokens:
    tokens.recovery_code = await renew_recovery_code(connection, tokens.user.id)
    return tokens


async def _require_unchanged(connection: AsyncConnection, account: Account, fault: Fault) -> None:
    """The password may have been changed, or the account erased, while a hash was worked out."""
    current = await find_account(connection, account.name_key)
    if not current or current.password_hash != account.password_hash:
        raise ProblemError(fault)


def _joined_id(guest: Caller) -> Any:
    return select(users.c.joined_id).filter_by(id=guest.id)


def _locks(account_id: str, guest: Caller | None) -> tuple[str, ...]:
    return (account_id, guest.id, LEDGER) if guest else (account_id,)
