"""A session is one sign-in: a refresh token in the database, and short-lived JWTs that name it."""

import hmac
import secrets
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

import jwt
from sqlalchemy import ColumnElement, Update, bindparam, delete, insert, select, update

from app.auth import notices
from app.auth.bodies import Tokens, User
from app.auth.schema import sessions, users
from app.base.calendar import now
from app.base.ids import new_id
from app.storage.batches import Batches
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.prepared import Prepared
from app.web.problems import Fault, ProblemError

ACCOUNT_SESSION_LIFE = timedelta(days=180)
"""From its last use. A guest's session has no end, since it is all that the guest has."""
_USE_NOTED_EVERY = timedelta(hours=12)

_CALLER = Prepared(
    select(users.c.id, users.c.username, sessions.c.id, users.c.joined_id, users.c.portal_id)
    .join(sessions)
    .where(sessions.c.id == bindparam("session_id"))
)
CALLERS_AT_ONCE = 100
_ENDED, _SIGNED_OUT = "ended:", "out:"
"""Put before a session's id. One that is only signed out may still have sockets."""


class Caller(NamedTuple):
    id: str
    username: str | None
    session_id: str
    joined_id: str | None = None
    """For a guest that has ended, the account that took it in."""
    portal_id: str | None = None

    @property
    def user(self) -> User:
        is_guest = self.username is None
        return User(id=self.id, username=self.username, guest=is_guest, portal_id=self.portal_id)


def digest(secret: str) -> str:
    """For tokens and codes, which are too random to need a slow hash."""
    return sha256(secret.encode(errors="surrogatepass")).hexdigest()


class Sessions:
    def __init__(self, database: Database, secret: bytes, access_seconds: int) -> None:
        self._database, self._secret, self._access_seconds = database, secret, access_seconds
        self._callers = Batches(self._read_callers, CALLERS_AT_ONCE)

    async def open(
        self,
        connection: Connection,
        user_id: str,
        username: str | None,
        address: str,
        portal_id: str | None = None,
    ) -> Tokens:
        caller = Caller(user_id, username, new_id(), portal_id=portal_id)
        refresh_token = secrets.token_urlsafe(32)
        row = {
            "id": caller.session_id,
            "user_id": user_id,
            "token_hash": digest(refresh_token),
            "address_hash": self._address_hash(address),
            "used_at": now(),
        }
        await connection.execute(insert(sessions), row)
        return self._tokens(caller, refresh_token)

    async def refresh(self, refresh_token: str) -> Tokens:
        """The refresh token stays the same, so an answer that is lost signs nobody out."""
        query = select(users, sessions.c.id.label("session"), sessions.c.used_at).join(sessions)
        query = query.where(sessions.c.token_hash == digest(refresh_token))
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        if (
            not row
            or row.joined_id
            or (row.username and now() - row.used_at > ACCOUNT_SESSION_LIFE)
        ):
            raise ProblemError(Fault.BAD_REFRESH_TOKEN)
        if now() - row.used_at > _USE_NOTED_EVERY:
            async with self._database.write() as connection:
                used = update(sessions).where(sessions.c.id == row.session).values(used_at=now())
                await connection.execute(used)
        caller = Caller(row.id, row.username, row.session, portal_id=row.portal_id)
        return self._tokens(caller, refresh_token)

    async def close(self, refresh_token: str) -> None:
        """Its sockets are the caller's own to close, and play on until then."""
        session = update(sessions).filter_by(token_hash=digest(refresh_token))
        async with self._database.write() as connection:
            await connection.execute(_marked(session, _SIGNED_OUT))

    async def caller(self, access_token: str) -> Caller:
        caller = await self._look_up(access_token)
        if caller.joined_id:
            raise ProblemError(Fault.NOT_SIGNED_IN, "This guest has joined an account.")
        return caller

    async def guest_signing_in(self, access_token: str | None) -> Caller | None:
        """The guest, ended or not, behind a sign-in. An account's token there is ignored."""
        if access_token is None or not self._claims(access_token, may_be_expired=True)["guest"]:
            return None
        return await self._look_up(access_token)

    async def guest_holding(self, refresh_token: str) -> Caller:
        """The guest, ended or not, whose refresh token this is."""
        query = select(users.c.id, users.c.username, sessions.c.id, users.c.joined_id)
        query = query.join(sessions).where(sessions.c.token_hash == digest(refresh_token))
        async with self._database.read() as connection:
            row = (await connection.execute(query.where(users.c.username.is_(None)))).first()
        if not row:
            raise ProblemError(Fault.BAD_REFRESH_TOKEN, "No guest has this refresh token.")
        return Caller(*row)

    def user_named_by(self, access_token: str) -> str:
        """Whom a token was made for, though it may have expired and its sign-in ended."""
        return str(self._claims(access_token, may_be_expired=True).get("sub"))

    def sign(self, text: str) -> bytes:
        return hmac.digest(self._secret, text.encode(), "sha256")

    async def has_come_from(self, connection: Connection, user_id: str, address: str) -> bool:
        query = select(sessions.c.id).filter_by(
            user_id=user_id, address_hash=self._address_hash(address)
        )
        return await connection.scalar(query.limit(1)) is not None

    def session_id(self, access_token: str) -> str:
        """The session that a good token names. It may have ended."""
        return str(self._claims(access_token)["sid"])

    async def _look_up(self, access_token: str) -> Caller:
        if caller := await self._callers.add(self.session_id(access_token)):
            return caller
        raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")

    async def _read_callers(self, ids: list[str]) -> list[Caller | None]:
        async with self._database.look_up() as connection:
            rows = await connection.run(_CALLER, *({"session_id": each} for each in set(ids)))
        found = {caller.session_id: caller for caller in map(Caller._make, rows)}
        return [found.get(each) for each in ids]

    def _claims(self, access_token: str, may_be_expired: bool = False) -> dict[str, object]:
        try:
            return jwt.decode(
                access_token.encode("ascii"),
                self._secret,
                algorithms=["HS256"],
                options={"require": ["exp", "sid", "guest"], "verify_exp": not may_be_expired},
            )
        except jwt.ExpiredSignatureError:
            raise ProblemError(Fault.NOT_SIGNED_IN, "The access token has expired.") from None
        except (jwt.InvalidTokenError, UnicodeEncodeError, RecursionError):
            raise ProblemError(Fault.NOT_SIGNED_IN, "The access token is not valid.") from None

    def _tokens(self, caller: Caller, refresh_token: str) -> Tokens:
        claims = {
            "sub": caller.id,
            "sid": caller.session_id,
            "guest": caller.username is None,
            "exp": now() + timedelta(seconds=self._access_seconds),
        }
        return Tokens(
            access_token=jwt.encode(claims, self._secret, "HS256"),
            expires_in=self._access_seconds,
            refresh_token=refresh_token,
            user=caller.user,
        )

    def _address_hash(self, address: str) -> str:
        return self.sign(address)[:16].hex()


async def require_session(connection: Connection, caller: Caller) -> None:
    """It may have been ended since its token was checked."""
    if not await connection.scalar(select(sessions.c.id).filter_by(id=caller.session_id)):
        raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")


def user_signed_in(session_id: ColumnElement[str]) -> ColumnElement[str]:
    """Null once the session has ended, or its guest has joined an account."""
    user = select(users.c.id).join(sessions).where(sessions.c.id == session_id)
    return user.where(users.c.joined_id.is_(None)).scalar_subquery()


async def ended_among(connection: Connection, session_ids: Collection[str]) -> set[str]:
    live = select(sessions.c.id).join(users).where(users.c.joined_id.is_(None))
    return {*session_ids} - {*await connection.scalars(live.where(sessions.c.id.in_(session_ids)))}


async def end_sessions(connection: Connection, user_id: str, keep: str = "") -> None:
    """And their sockets, on every node."""
    others = sessions.c.user_id == user_id, sessions.c.id != keep, ~sessions.c.id.startswith(_ENDED)
    # A socket that was opened as a guest plays on as the account that the guest has joined.
    of_guests = select(sessions.c.id).join(users).where(users.c.joined_id == user_id)
    closing = select(sessions.c.id).where(*others).union_all(of_guests)
    ids = await connection.scalars(closing)
    await notices.post(connection, [each.removeprefix(_SIGNED_OUT) for each in ids])
    await connection.execute(_marked(update(sessions).where(*others), _ENDED))


def _marked(session: Update, mark: str) -> Update:
    """No token names the row any more. It stays to say that the owner uses this address."""
    return session.values(id=mark + sessions.c.id, token_hash=mark + sessions.c.token_hash)


async def delete_expired_sessions(database: Database) -> None:
    is_expired = sessions.c.used_at < now() - ACCOUNT_SESSION_LIFE
    query = select(sessions.c.id).join(users).where(is_expired, users.c.username.is_not(None))
    async with database.read() as connection:
        expired = (await connection.scalars(query)).all()
    await database.in_parts(
        expired,
        lambda writing, ids: writing.execute(delete(sessions).where(sessions.c.id.in_(ids))),
    )
