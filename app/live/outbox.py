"""The sending side of one socket. A table only ever queues here, so no reader can delay it."""

import asyncio

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.hearts import Seat
from app.live.frames import Close, ServerFrame
from app.matches.roster import Roster, Sitter, Status
from app.web.limits import UNSENT_FRAMES

GONE = (WebSocketDisconnect, RuntimeError, OSError)
"""What sending raises once the other end has closed."""
_encode = msgspec.json.Encoder().encode


class Outbox:
    def __init__(
        self, socket: WebSocket, seat: Seat, sitter: Sitter, lifetime: asyncio.Timeout
    ) -> None:
        self.seat, self._seated_at = seat, sitter.seated_at
        self.opening = 0
        """With several nodes: which of the seat's sockets this is."""
        self.close_code: Close | None = None
        self._socket, self._lifetime = socket, lifetime
        self._unsent: list[str] = []
        self._is_sending = False
        self._sender: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        return len(self._unsent) < UNSENT_FRAMES

    def belongs_at(self, roster: Roster) -> bool:
        """A seat that was left before the start may since have gone to someone else."""
        sitter = roster.sitters[self.seat]
        is_same_person = sitter is not None and sitter.seated_at == self._seated_at
        return is_same_person and self.seat in roster.people and roster.status != Status.ABANDONED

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

    def discard(self) -> None:
        self.close_code = self.close_code or Close.TRY_AGAIN
        self._unsent.clear()
        if self._sender:
            self._sender.cancel()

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
