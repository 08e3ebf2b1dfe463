"""One WebSocket, from its `hello` to its close."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.auth.sessions import Caller, Sessions
from app.base.logs import log
from app.base.metrics import ANSWER_SECONDS, SOCKETS
from app.live.frame_reader import BadMessageError, read_frame, read_request
from app.live.frames import Close, Error, Hello, Pass, Ping, Play, Pong, Say
from app.live.outbox import GONE, Outbox
from app.live.registry import Registry
from app.live.table import Table
from app.matches.roster import read_roster
from app.storage.database import Database
from app.storage.faults import StorageError, report_storage_fault
from app.web import limits
from app.web.guard import address_of
from app.web.problems import ProblemError

PATH = "/api/v1/matches/{match_id}/ws"
HELLO_SECONDS = 10
CLOSE_SECONDS = 2


class _RefusedError(Exception):
    def __init__(self, code: Close) -> None:
        self.code = code


class Sockets:
    """Lets sockets in to their tables."""

    def __init__(
        self, registry: Registry, database: Database, sessions: Sessions, limiter: limits.Limiter
    ) -> None:
        self._registry, self._database, self._sessions = registry, database, sessions
        self._limiter = limiter
        self._open: Counter[str] = Counter()

    async def serve(self, socket: WebSocket, match_id: str) -> None:
        try:
            await socket.accept()
        except GONE:
            return
        try:
            with SOCKETS.track_inprogress():
                await self._admit(socket, match_id)
        except _RefusedError as refusal:
            await _close(socket, refusal.code)
        except StorageError as fault:
            report_storage_fault(fault)
            await _close(socket, Close.TRY_AGAIN)
        except WebSocketDisconnect:
            pass
        except Exception:
            log.exception("socket_failed")
            await _close(socket, Close.FAULT)

    async def _admit(self, socket: WebSocket, match_id: str) -> None:
        with self._counted(address_of(socket), limits.SOCKETS_AN_ADDRESS):
            hello, caller = await self._hello(socket)
            async with self._database.read() as connection:
                roster = await read_roster(connection, match_id)
            seat = roster.seat_of(caller.id) if roster else None
            if not roster or seat is None or not (sitter := roster.sitters[seat]):
                raise _RefusedError(Close.NO_SEAT)
            lifetime = asyncio.timeout(None)
            outbox = Outbox(socket, seat, sitter, lifetime)
            with (
                self._counted(caller.id, limits.SOCKETS_A_USER),
                self._registry.visit(roster) as table,
            ):
                try:
                    async with lifetime:
                        await table.seat(outbox, hello.id)
                        await self._converse(socket, table, outbox)
                except TimeoutError:
                    raise _RefusedError(outbox.close_code or Close.FAULT) from None
                finally:
                    outbox.discard()
                    await table.unseat(outbox)

    async def _hello(self, socket: WebSocket) -> tuple[Hello, Caller]:
        with suppress(TimeoutError, BadMessageError, ProblemError):
            async with asyncio.timeout(HELLO_SECONDS):
                hello = read_frame(await _receive(socket))
            if isinstance(hello, Hello):
                return hello, await self._sessions.caller(hello.token)
        raise _RefusedError(Close.NO_HELLO)

    async def _converse(self, socket: WebSocket, table: Table, outbox: Outbox) -> None:
        frames = limits.Bucket(limits.FRAME_BURST, limits.FRAMES_A_SECOND)
        phrases = limits.Bucket(limits.PHRASE_BURST, limits.PHRASES_A_SECOND)
        while True:
            await outbox.flush()
            text = await _receive(socket)
            if self._limiter.is_on and not frames.take():
                raise _RefusedError(Close.TOO_FAST)
            try:
                match frame := read_frame(text):
                    case Play() | Pass():
                        arrived = time.perf_counter()
                        await table.move(outbox, read_request(frame), frame.id)
                        ANSWER_SECONDS.observe(time.perf_counter() - arrived)
                    case Ping():
                        outbox.answer(Pong(frame.id))
                    case Hello():
                        await table.seat(outbox, frame.id)
                    case Say() if phrases.take() or not self._limiter.is_on:
                        table.say(outbox.seat, frame.phrase)
            except BadMessageError as error:
                outbox.answer(Error("bad_message", str(error), error.request_id))

    @contextmanager
    def _counted(self, who: str, limit: int) -> Iterator[None]:
        if self._limiter.is_reached(self._open[who], limit):
            raise _RefusedError(Close.TOO_FAST)
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]


async def _receive(socket: WebSocket) -> str | None:
    """The next frame's text, or None for a binary one."""
    try:
        message = await socket.receive()
    except RuntimeError:
        raise WebSocketDisconnect from None
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text")


async def _close(socket: WebSocket, code: Close) -> None:
    with suppress(*GONE):
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code, code.reason)
