"""The receiving side of one socket."""

import asyncio

from starlette.websockets import WebSocket, WebSocketDisconnect

LOOK_AHEAD = 8


class Inbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._early: list[str | None] = []

    async def receive(self) -> str | None:
        """The next frame's text, or None for a binary one."""
        if self._early:
            return self._early.pop(0)
        try:
            message = await self._socket.receive()
        except RuntimeError:
            raise WebSocketDisconnect from None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text")

    async def is_gone(self) -> bool:
        """It waits for nothing, and keeps the frames that it finds."""
        found = []
        try:
            async with asyncio.timeout(0):
                for _ in range(LOOK_AHEAD):
                    found.append(await self.receive())
        except TimeoutError:
            pass
        except WebSocketDisconnect:
            return True
        self._early = found
        return False
