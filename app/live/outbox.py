"""The sending side of one socket. A table only ever queues here, so no reader can delay it."""

import asyncio
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.auth.sessions import digest
from app.hearts import Seat
from app.live.frames import Close, Hello, ServerFrame
from app.matches.roster import Roster, Sitter, Status
from app.web.limits import UNSENT_FRAMES

GONE = (WebSocketDisconnect, RuntimeError, OSError)
"""What sending raises once the other end has closed."""
_encode = msgspec.json.Encoder().encode


class RefusedError(Exception):
    """The socket is to be closed with this code."""

    def __init__(self, code: Close) -> None:
        self.code = code


class Outbox:
    """The socket's task runs within it, until `end` interrupts that with a `RefusedError`."""

    def __init__(self, socket: WebSocket, seat: Seat, sitter: Sitter, hello: Hello) -> None:
        self.seat, self.seated_at = seat, sitter.seated_at
        self.page = None if hello.page is None else digest(hello.page)
        self.attempt = hello.attempt
        self.opening = 0
        """With several nodes: which of the seat's sockets this is."""
        self.close_code: Close | None = None
        self._socket, self._lifetime = socket, asyncio.timeout(None)
        self._unsent: list[str] = []
        self._is_sending = False
        self._sender: asyncio.Task[None] | None = None

    async def __aenter__(self) -> None:
        await self._lifetime.__aenter__()

    async def __aexit__(self, *error: Any) -> None:
        self.close_code = self.close_code or Close.TRY_AGAIN
        self._unsent.clear()
        if self._sender:
            self._sender.cancel()
        try:
            await self._lifetime.__aexit__(*error)
        except TimeoutError:
            raise RefusedError(self.close_code) from None

    @property
    def has_room(self) -> bool:
        return len(self._unsent) < UNSENT_FRAMES

    def is_of(self, sitter: Sitter | None) -> bool:
        """The seat may since have gone to someone else."""
        return sitter is not None and sitter.seated_at == self.seated_at

    def belongs_at(self, roster: Roster) -> bool:
        is_same_person = self.is_of(roster.sitters[self.seat])
        return is_same_person and self.seat in roster.people and roster.status != Status.ABANDONED

    def is_outdated(self, sitter: Sitter) -> bool:
        """With several nodes: whether the seat has been claimed again since."""
        return 0 < self.opening < sitter.openings

    def is_later_than(self, other: "Outbox") -> bool:
        """Where their hellos tell. Any other that arrives second takes the seat."""
        if self.opening or None in (self.page, self.attempt, other.attempt):
            return self.opening > other.opening
        return self.page == other.page and (self.attempt or 0) > (other.attempt or 0)

    def answer(self, frame: ServerFrame) -> None:
        """Queue a frame that the socket's own task is about to flush."""
        self._unsent.append(_encode(frame).decode())

    def tell(self, frame: ServerFrame) -> None:
        """Queue a frame from any other task."""
        if not self.has_room:
            self.end(Close.TRY_AGAIN)
            return
        self._unsent.append(_encode(frame).decode())
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def flush(self) -> None:
        """Returns once all is sent, so a client that stops reading is no longer read either."""
        await self._send_all()
        if self._unsent and self._sender:
            await self._sender

    def end(self, code: Close) -> None:
        """Interrupt the socket's task. Hold the table's turn, so that it is not in mid-move."""
        if self.close_code is None:
            self.close_code = code
            self._lifetime.reschedule(0)

    async def _send_all(self) -> None:
        if self._is_sending:
            return
        self._is_sending = True
        try:
            while self._unsent:
                await self._socket.send({"type": "websocket.send", "text": self._unsent.pop(0)})
        except GONE:
            self._unsent.clear()
        finally:
            self._is_sending = False
