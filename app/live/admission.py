"""From a socket's `hello` to its seat. Hellos have a lane, so a storm of them holds up no move."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from starlette.websockets import WebSocket

from app.auth.sessions import Sessions
from app.base.ids import is_id
from app.base.lanes import Lane, LaneFullError, require_client, work_for
from app.live.frame_reader import BadMessageError, read_frame
from app.live.frames import Close, Hello
from app.live.inbox import Inbox
from app.live.outbox import Outbox, RefusedError
from app.live.registry import Registry
from app.live.table import Table
from app.web import limits
from app.web.guard import address_of
from app.web.problems import ProblemError

HELLO_SECONDS = 10
HELLOS_AT_ONCE = 256
WAITING_HELLOS, LONGEST_WAIT = 2000, 4
"""The page gives a hello 6 seconds, so one that would wait longer is better refused."""


class Admission:
    def __init__(self, registry: Registry, sessions: Sessions, limiter: limits.Limiter) -> None:
        self._registry, self._sessions, self._limiter = registry, sessions, limiter
        self._lane = Lane("hellos", HELLOS_AT_ONCE, WAITING_HELLOS, LONGEST_WAIT)
        self._open: Counter[str] = Counter()

    async def admit(
        self, socket: WebSocket, inbox: Inbox, match_id: str, stay: AsyncExitStack
    ) -> tuple[Table, Outbox]:
        """The seat is held until `stay` closes. Raises `RefusedError`."""
        stay.enter_context(self._counted(address_of(socket), limits.SOCKETS_AN_ADDRESS))
        hello = await _hello(inbox)
        work_for(inbox.is_gone)
        try:
            async with self._lane:
                return await self._seat(socket, hello, match_id, stay)
        except LaneFullError:
            raise RefusedError(Close.TRY_AGAIN) from None
        except ProblemError:
            raise RefusedError(Close.NO_HELLO) from None
        finally:
            work_for(None)

    async def _seat(
        self, socket: WebSocket, hello: Hello, match_id: str, stay: AsyncExitStack
    ) -> tuple[Table, Outbox]:
        session_id = self._sessions.session_id(hello.token)
        watched = await stay.enter_async_context(self._registry.sign_outs.watching(session_id))
        stay.enter_context(self._registry.visit(match_id))
        stored = await self._registry.read(match_id, session_id) if is_id(match_id) else None
        user_id = (stored and stored.user_id) or (await self._sessions.caller(hello.token)).id
        seat = stored.roster.seat_of(user_id) if stored else None
        if not stored or seat is None or not (sitter := stored.roster.sitters[seat]):
            raise RefusedError(Close.NO_SEAT)
        stay.enter_context(self._counted(user_id, limits.SOCKETS_A_USER))
        if seat in self._registry.connected(stored.roster):
            # A hello that was held up, and then given up, must not close the socket after it.
            await require_client()
        table = self._registry.table_for(stored)
        outbox = Outbox(socket, seat, sitter, hello)
        stay.push_async_callback(table.unseat, outbox)
        await stay.enter_async_context(outbox)
        await table.seat(outbox, hello.id, stored)
        watched.sit(table, outbox)
        return table, outbox

    @contextmanager
    def _counted(self, who: str, limit: int) -> Iterator[None]:
        if self._limiter.is_reached(self._open[who], limit):
            raise RefusedError(Close.TOO_FAST)
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]


async def _hello(inbox: Inbox) -> Hello:
    with suppress(TimeoutError, BadMessageError):
        async with asyncio.timeout(HELLO_SECONDS):
            frame = read_frame(await inbox.receive())
        if isinstance(frame, Hello):
            return frame
    raise RefusedError(Close.NO_HELLO)
