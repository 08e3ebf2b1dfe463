"""A table's socket. It is read all the time, watched for silence, and opened again when needed.

All of that runs in a task of its own, so a caller who is cancelled leaves nothing half done.
"""

import asyncio
import json
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from ssl import SSLContext
from typing import NamedTuple

from msgspec import Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from hearts_client.backoff import AFTER_LOSS, AFTER_REFUSAL, AFTER_RESTART, Backoff
from hearts_client.errors import ApiError, BadAnswerError, ClosedError, HeartsError, describe
from hearts_client.models import State
from hearts_client.rest import read_as
from hearts_client.tls import is_untrusted, tls_context

QUIET_SECONDS = 5.0
"""After so long with no frame, a ping asks for one."""
PONG_SECONDS = 10.0
_SHORTEST_TRY_SECONDS, _LONGEST_TRY_SECONDS, _CLOSE_SECONDS = 10, 20, 2

LOST = 1006
_DONE, _TRY_AGAIN, _NO_HELLO, _TOO_FAST = 1000, 1013, 4401, 4429
_FINAL_CLOSES = (1009, 4404, 4409)
_PACES = {
    1001: AFTER_RESTART,
    1012: AFTER_RESTART,
    _TRY_AGAIN: AFTER_REFUSAL,
    _TOO_FAST: AFTER_REFUSAL,
}
_NOT_OPEN = "The table is not open. Use it within `async with`."


class Greeter:
    """Numbers one client's hellos, so that one which was held up never replaces a later one."""

    def __init__(self) -> None:
        self._page, self._attempts = secrets.token_hex(16), count(1)

    def hello(self, token: str) -> str:
        return json.dumps(
            {"type": "hello", "token": token, "page": self._page, "attempt": next(self._attempts)}
        )


class Refusal(Struct):
    code: str
    message: str = ""


class Frame(NamedTuple):
    id: object
    content: State | Refusal


class Link:
    def __init__(
        self,
        address: str,
        token: Callable[[bool], Awaitable[str]],
        patience: float,
        greeter: Greeter,
        tls: SSLContext | None,
    ) -> None:
        self.frames: deque[Frame] = deque()
        """Those that have come, and that the table has yet to take."""
        self.newest = State(0, [], None, [])
        self.openings = 0
        self._address, self._token, self._patience = address, token, patience
        self._greeter = greeter
        self._tls = (tls or tls_context(True)) if address.startswith("wss:") else None
        self._backoff, self._retry_at = Backoff(), 0.0
        self._socket: ClientConnection | None = None
        self._task: asyncio.Task[None] | None = None
        self._failure: Exception | None = ClosedError(_DONE, _NOT_OPEN)
        self._news = asyncio.Event()

    @property
    def is_up(self) -> bool:
        return self._socket is not None

    def start(self) -> None:
        self._failure = None
        self.frames.clear()

    async def close(self) -> None:
        self._failure, self._socket = ClosedError(_DONE, _NOT_OPEN), None
        self._wake()
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])

    async def send(self, frame: dict[str, object]) -> None:
        """A loss shows afterwards, in `is_up` and `openings`."""
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps(frame))

    async def wait(self) -> None:
        """Until anything happens. It raises a failure, after which a new wait tries afresh."""
        if failure := self._failure:
            if not _is_for_good(failure):
                self._failure = None
            raise failure
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        await self._news.wait()

    def _wake(self) -> None:
        self._news.set()
        self._news.clear()

    async def _run(self) -> None:
        try:
            await self._listen(await self._open())
        except Exception as failure:
            self._failure = failure
        finally:
            self._socket = None
            self._wake()

    async def _open(self) -> ClientConnection:
        deadline, renew = time.monotonic() + self._patience, False
        while True:
            await asyncio.sleep(min(self._retry_at, deadline) - time.monotonic())
            left = max(_SHORTEST_TRY_SECONDS, deadline - time.monotonic())
            try:
                async with asyncio.timeout(min(_LONGEST_TRY_SECONDS, left)):
                    return await self._say_hello(renew)
            except (OSError, ValueError, WebSocketException, HeartsError) as error:
                code = _close_code(error)
                retry_after = (error.retry_after or 0) if isinstance(error, ApiError) else 0
                is_late = time.monotonic() + retry_after > deadline
                if _is_refusal(error) and (is_late or code != _TOO_FAST):
                    raise
                if code == _NO_HELLO and not renew:
                    renew = True
                elif is_late or code in (*_FINAL_CLOSES, _NO_HELLO) or is_untrusted(error):
                    raise ClosedError(code, describe(error)) from error
                self._plan_retry(code, retry_after)

    async def _say_hello(self, renew: bool) -> ClientConnection:
        hello = self._greeter.hello(await self._token(renew))
        socket = await connect(
            self._address,
            ssl=self._tls,
            proxy=None,
            compression=None,
            open_timeout=None,
            # A proxy may answer the protocol's own pings for a server that has gone.
            ping_interval=None,
            close_timeout=_CLOSE_SECONDS,
        )
        try:
            await socket.send(hello)
            while not isinstance(self._note(await socket.recv()), State):
                pass
        except BaseException:
            socket.transport.abort()
            raise
        self._socket, self._backoff = socket, Backoff()
        self.openings += 1
        return socket

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            while True:
                self._note(await _next_text(socket))
        except (ConnectionClosed, TimeoutError) as loss:
            if isinstance(loss, ConnectionClosed) and loss.rcvd and loss.rcvd.code in _FINAL_CLOSES:
                raise ClosedError(loss.rcvd.code, loss.rcvd.reason) from loss
            self._plan_retry(_close_code(loss))
        except asyncio.CancelledError:
            await socket.close()
            raise
        finally:
            socket.transport.abort()

    def _note(self, text: str | bytes) -> State | Refusal | None:
        if not (frame := _read_frame(text)):
            return None
        self.frames.append(frame)
        if isinstance(frame.content, State):
            self.newest = frame.content
        self._wake()
        return frame.content

    def _plan_retry(self, code: int, retry_after: float = 0) -> None:
        pause = self._backoff.next_pause(_PACES.get(code, AFTER_LOSS), retry_after)
        self._retry_at = time.monotonic() + pause


async def _next_text(socket: ClientConnection) -> str | bytes:
    """Raises `TimeoutError` if the socket is dead, though it may still look open."""
    with suppress(TimeoutError):
        async with asyncio.timeout(QUIET_SECONDS):
            return await socket.recv()
    async with asyncio.timeout(PONG_SECONDS):
        await socket.send('{"type": "ping"}')
        return await socket.recv()


def _read_frame(text: str | bytes) -> Frame | None:
    """None for a pong, a phrase, or a type that a newer server has added."""
    try:
        message = json.loads(text)
        kind = message["type"]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BadAnswerError(f"That is no frame of a table: {text[:60]!r}") from error
    if kind == "state":
        return Frame(message.get("id"), read_as(State, message))
    return Frame(message.get("id"), read_as(Refusal, message)) if kind == "error" else None


def _is_for_good(failure: Exception) -> bool:
    return isinstance(failure, ClosedError) and failure.close_code in (_DONE, *_FINAL_CLOSES)


def _is_refusal(error: Exception) -> bool:
    """Of a renewal, by the server itself and not by something in between."""
    return isinstance(error, ApiError) and error.status < 500 and error.code != "http_error"


def _close_code(error: Exception) -> int:
    """A refused renewal of the token counts as the close that says the same."""
    if isinstance(error, ApiError):
        return {429: _TOO_FAST, 503: _TRY_AGAIN}.get(error.status, LOST)
    return error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else LOST
