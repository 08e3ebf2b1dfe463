"""An account's password and recovery code as they are stored, and races to change them."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from app.accounts import changes
from app.accounts.changes import Change
from app.auth import users
from app.auth.sessions import Sessions, digest, end_sessions
from app.auth.users import Account
from app.base.codes import ALPHABET, read_code
from app.storage.connection import Connection
from app.storage.database import Database
from app.web.problems import Fault, ProblemError

T = TypeVar("T")
Parameters = ParamSpec("Parameters")

CODE_LENGTH = 16
_ATTEMPTS = 4


class StaleError(Exception):
    """The account has changed since it was read, as it may while a hash is worked out."""


def again_if_stale(
    attempt: Callable[Parameters, Awaitable[T]],
) -> Callable[Parameters, Awaitable[T]]:
    """A request that is overtaken starts again, and so is answered as if it had come second."""

    @wraps(attempt)
    async def attempts(*arguments: Parameters.args, **named: Parameters.kwargs) -> T:
        for _ in range(_ATTEMPTS):
            with suppress(StaleError):
                return await attempt(*arguments, **named)
        raise ProblemError(Fault.SERVER_BUSY)

    return attempts


@asynccontextmanager
async def write_unless_stale(database: Database, *locks: str) -> AsyncIterator[Connection]:
    """Raise a `StaleError` in it before changing anything. It comes out after the commit.

    On SQLite the rival may share that commit, and until then a new attempt would not see it.
    """
    async with database.write(*locks) as connection:
        with suppress(StaleError):
            yield connection
            return
    raise StaleError


async def with_same_password(connection: Connection, account: Account) -> Account:
    """Under the account's lock: the account as it now is, or a `StaleError`."""
    current = await users.find_user(connection, account.id)
    if not current or current.password_hash != account.password_hash:
        raise StaleError
    return current


async def set_password(
    connection: Connection, account_id: str, password_hash: str, keep: str = ""
) -> None:
    """Also ends every session but the one to `keep`."""
    await users.change_user(connection, account_id, password_hash=password_hash)
    await end_sessions(connection, account_id, keep)


async def renew_recovery_code(connection: Connection, account_id: str) -> str:
    return await _set_code(connection, account_id, secrets.token_bytes(CODE_LENGTH))


def is_recovery_code(account: Account, typed: str) -> bool:
    return bool(account.recovery_hash == digest(read_code(typed) or ""))


class RecoveryCodes:
    """A repeat gets the same code again, so its answers work in whatever order they arrive.

    The code is not stored for that. It is the server's signature of a random text that is.
    """

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions

    async def renew(self, connection: Connection, change: Change) -> str:
        if not change.proof:
            return await renew_recovery_code(connection, change.account_id)
        nonce = secrets.token_hex()
        await changes.remember(connection, change, nonce)
        return await _set_code(connection, change.account_id, self._signed(nonce))

    def given(self, account: Account, nonce: str) -> str | None:
        """The code of the change that was remembered with this, unless it has been replaced."""
        code = _code_from(self._signed(nonce))
        return code if is_recovery_code(account, code) else None

    def _signed(self, nonce: str) -> bytes:
        return self._sessions.sign(f"recovery code:{nonce}")


async def _set_code(connection: Connection, account_id: str, random: bytes) -> str:
    code = _code_from(random)
    await users.change_user(connection, account_id, recovery_hash=digest(code.replace("-", "")))
    return code


def _code_from(random: bytes) -> str:
    code = "".join(ALPHABET[byte % len(ALPHABET)] for byte in random[:CODE_LENGTH])
    return "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4))
