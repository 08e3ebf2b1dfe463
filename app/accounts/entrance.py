"""What ends every sign-in to an account: a new session, and the guest taken in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.accounts import changes
from app.accounts.changes import Act, Change
from app.accounts.credentials import write_unless_stale
from app.accounts.merge import has_matches, keep_to_allowance, merge
from app.auth import users
from app.auth.bodies import Tokens
from app.auth.sessions import Caller, Sessions
from app.base.calendar import today
from app.live.registry import Registry
from app.storage.connection import Connection
from app.storage.database import Database
from app.web import limits
from app.web.problems import Fault, ProblemError


class Entry(NamedTuple):
    """The transaction of one sign-in."""

    connection: Connection
    account_id: str
    guest: Caller | None
    changed: list[str]
    """The matches whose tables must be told, once it has committed."""


class Entrance:
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        registry: Registry,
        limiter: limits.Limiter,
        zone: ZoneInfo,
    ) -> None:
        self._database, self._sessions, self._registry = database, sessions, registry
        self._limiter, self._zone = limiter, zone

    @asynccontextmanager
    async def entering(
        self, account_id: str, guest: Caller | None, allowance: limits.Allowance, *locks: str
    ) -> AsyncIterator[Entry]:
        own = (account_id, guest.id) if guest else (account_id,)
        async with (
            self._limiter.spending(allowance),
            write_unless_stale(self._database, *own, *locks) as connection,
        ):
            yield (entry := Entry(connection, account_id, guest, []))
        self._registry.changed(*entry.changed)

    async def enter(
        self, entry: Entry, username: str, address: str, portal_id: str | None = None
    ) -> Tokens:
        connection, account_id = entry.connection, entry.account_id
        # Here, since every way in has by now seen the right secret, and nobody else is told.
        if (account := await users.find_user(connection, account_id)) and account.banned_at:
            raise ProblemError(Fault.BANNED)
        tokens = await self._sessions.open(connection, account_id, username, address, portal_id)
        tokens.guest_joined = await self.take_in(entry)
        return tokens

    async def take_in(self, entry: Entry) -> bool:
        """False if the account has had enough guests today. Only those with matches count."""
        connection, account_id, guest, changed = entry
        if not guest:
            return False
        stored = await users.find_user(connection, guest.id)
        if stored and stored.joined_id == account_id:
            return True
        if not stored or stored.joined_id:
            raise ProblemError(Fault.NOT_SIGNED_IN, "This sign-in has ended.")
        if self._limiter.is_on and await has_matches(connection, guest.id):
            tally = Change(Act.TAKE_IN, account_id, today(self._zone).isoformat())
            todays = int(await changes.recall(connection, tally) or 0)
            if todays >= limits.GUESTS_JOINED_A_DAY:
                return False
            await changes.remember(connection, tally, str(todays + 1))
            await keep_to_allowance(connection, guest.id, account_id, self._zone)
        changed += await merge(connection, guest.id, account_id)
        return True
