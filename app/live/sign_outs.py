"""This node's sockets by the session that opened them, so that one that ends is found at once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from app.auth import notices
from app.live.frames import Close
from app.live.outbox import Outbox, RefusedError
from app.live.table import Table
from app.storage.database import Database


@dataclass(eq=False, slots=True)
class Stay:
    """One socket, from before its session is read, since that may end while the read is made."""

    has_ended: bool = False
    seated: tuple[Table, Outbox] | None = None

    def sit(self, table: Table, outbox: Outbox) -> None:
        if self.has_ended:
            raise RefusedError(Close.NO_HELLO)
        self.seated = table, outbox

    def end(self) -> None:
        self.has_ended = True
        if self.seated:
            table, outbox = self.seated
            table.dismiss_soon(outbox, Close.NO_HELLO)


class SignOuts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._stays: dict[str, list[Stay]] = {}

    @property
    def session_ids(self) -> list[str]:
        return [*self._stays]

    @asynccontextmanager
    async def watching(self, session_id: str) -> AsyncIterator[Stay]:
        self._stays.setdefault(session_id, []).append(stay := Stay())
        try:
            yield stay
        except RefusedError as refusal:
            # A ban also takes the seat at a shared table, and the table may notice that first.
            if refusal.code is Close.NO_SEAT and stay.seated and await self._has_ended(session_id):
                raise RefusedError(Close.NO_HELLO) from None
            raise
        finally:
            self._stays[session_id].remove(stay)
            if not self._stays[session_id]:
                del self._stays[session_id]

    def end(self, session_id: str) -> None:
        for stay in self._stays.get(session_id, ()):
            stay.end()

    async def _has_ended(self, session_id: str) -> bool:
        async with self._database.look_up() as connection:
            return await notices.is_posted(connection, session_id)
