"""The WebSocket side: a seat at a table, which outlasts a dropped connection."""

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import Any, Self

import httpx
from msgspec import convert
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from hearts_client.backoff import AFTER_LOSS, AFTER_REFUSAL, AFTER_RESTART, Backoff
from hearts_client.errors import ApiError, ClosedError, RefusedError
from hearts_client.models import State, View

_LOST, _TRY_AGAIN, _NO_HELLO, _TOO_FAST = 1006, 1013, 4401, 4429
_FINAL_CLOSES = (1009, 4404, 4409)
_PACES = {
    1001: AFTER_RESTART,
    1012: AFTER_RESTART,
    _TRY_AGAIN: AFTER_REFUSAL,
    _TOO_FAST: AFTER_REFUSAL,
}


class Greeter:
    """Numbers one client's hellos, so that one which was held up never replaces a later one."""

    def __init__(self) -> None:
        self._page, self._attempts = secrets.token_hex(16), count(1)

    def hello(self, token: str) -> str:
        return json.dumps(
            {"type": "hello", "token": token, "page": self._page, "attempt": next(self._attempts)}
        )


class Table:
    state: State
    """The latest that has been read."""
    _socket: ClientConnection

    def __init__(
        self,
        address: str,
        token: Callable[[bool], Awaitable[str]],
        patience: float,
        greeter: Greeter | None = None,
    ) -> None:
        self._address, self._token, self._patience = address, token, patience
        self._greeter, self._ids = greeter or Greeter(), count(1)
        # Kept here, since a caller's own time-out may cut a pause short again and again.
        self._backoff, self._retry_at = Backoff(), 0.0
        self._given_up: ClientConnection | None = None

    async def __aenter__(self) -> Self:
        await self._open(time.monotonic() + self._patience)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    @property
    def view(self) -> View:
        if self.state.view is None:
            raise RefusedError("wrong_hand", "The match has not started.")
        return self.state.view

    async def next_decision(self) -> View | None:
        """Wait until this seat has a move to make. None means that the match is over."""
        while not (view := self.state.view) or not (view.legal or view.phase == "over"):
            await self.next_state()
        return view if view.legal else None

    async def next_state(self) -> State:
        try:
            while (await self._receive())["type"] != "state":
                pass
        except ConnectionClosed as closed:
            await self._reopen(closed)
        return self.state

    async def pass_cards(self, cards: Sequence[str]) -> State:
        return await self._move({"type": "pass", "cards": list(cards)})

    async def play(self, card: str) -> State:
        return await self._move({"type": "play", "card": card})

    async def _move(self, move: dict[str, object]) -> State:
        """A move is sent again after a reconnection, which the server takes as the same move."""
        move |= {"hand_no": self.view.hand_no, "id": next(self._ids)}
        while True:
            try:
                await self._socket.send(json.dumps(move))
                while (answer := await self._receive()).get("id") != move["id"]:
                    pass
            except ConnectionClosed as closed:
                await self._reopen(closed)
                continue
            if answer["type"] == "error":
                raise RefusedError(answer["code"], answer["message"])
            return self.state

    async def _receive(self) -> dict[str, Any]:
        message: dict[str, Any] = json.loads(await self._socket.recv())
        if message["type"] == "state":
            self.state = convert(message, State)
        return message

    async def _reopen(self, closed: ConnectionClosed) -> None:
        if closed.rcvd and closed.rcvd.code in _FINAL_CLOSES:
            raise ClosedError(closed.rcvd.code, closed.rcvd.reason)
        deadline = time.monotonic() + self._patience
        if self._socket is not self._given_up:
            self._given_up = self._socket
            self._plan_retry(_close_code(closed), deadline)
        await self._open(deadline)

    async def _open(self, deadline: float) -> None:
        renew = False
        while True:
            await asyncio.sleep(self._retry_at - time.monotonic())
            try:
                await self._say_hello(renew)
                return
            except (OSError, WebSocketException, httpx.TransportError, ApiError) as error:
                code = _close_code(error)
                retry_after = (error.retry_after or 0) if isinstance(error, ApiError) else 0
                is_late = time.monotonic() + retry_after > deadline
                is_refused = isinstance(error, ApiError) and error.status < 500
                if is_refused and (is_late or code != _TOO_FAST):
                    raise
                if code == _NO_HELLO and not renew:
                    renew = True
                elif is_late or code in (*_FINAL_CLOSES, _NO_HELLO):
                    raise ClosedError(code, str(error)) from None
                self._plan_retry(code, deadline, retry_after)

    async def _say_hello(self, renew: bool) -> None:
        hello = self._greeter.hello(await self._token(renew))
        self._socket = await connect(self._address, proxy=None, compression=None)
        try:
            await self._socket.send(hello)
            await self._receive()
        except ConnectionClosed:
            self._given_up = self._socket
            raise
        self._backoff = Backoff()

    def _plan_retry(self, code: int, deadline: float, retry_after: float = 0) -> None:
        pause = self._backoff.next_pause(_PACES.get(code, AFTER_LOSS), retry_after)
        self._retry_at = min(deadline, time.monotonic() + pause)


def _close_code(error: Exception) -> int:
    """A refused renewal of the token counts as the close that says the same."""
    if isinstance(error, ApiError):
        return {429: _TOO_FAST, 503: _TRY_AGAIN}.get(error.status, _LOST)
    return error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else _LOST
