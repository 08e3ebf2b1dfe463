"""The WebSocket side: a seat at a table, which outlasts a dropped connection."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import Any, Self

import httpx
from msgspec import convert
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from hearts_client.errors import ApiError, ClosedError, RefusedError
from hearts_client.models import State, View

_NO_HELLO, _LOST = 4401, 1006
_FINAL_CLOSES = (1009, 4404, 4409)


class Table:
    state: State
    """The latest that has been read."""
    _socket: ClientConnection

    def __init__(
        self, address: str, token: Callable[[bool], Awaitable[str]], patience: float
    ) -> None:
        self._address, self._token, self._patience = address, token, patience
        self._ids = count(1)

    async def __aenter__(self) -> Self:
        await self._open()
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
        await self._open()

    async def _open(self) -> None:
        deadline, renew, pause = time.monotonic() + self._patience, False, 0.05
        while True:
            try:
                hello = json.dumps({"type": "hello", "token": await self._token(renew)})
                self._socket = await connect(self._address, proxy=None, compression=None)
                await self._socket.send(hello)
                await self._receive()
                return
            except (OSError, WebSocketException, httpx.TransportError, ApiError) as error:
                if isinstance(error, ApiError) and error.status < 500:
                    raise
                code = (
                    error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else _LOST
                )
                is_final = code in _FINAL_CLOSES or (code == _NO_HELLO and renew)
                if code == _NO_HELLO and not renew:
                    renew = True
                elif is_final or time.monotonic() > deadline:
                    raise ClosedError(code, str(error)) from None
            await asyncio.sleep(pause)
            pause = min(2.0, pause * 1.5)
