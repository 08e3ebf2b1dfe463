"""The receiving side of one socket."""

import asyncio

from starlette.websockets import WebSocket, WebSocketDisconnect


class Inbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._early: tuple[str | None] | None = None

    async def receive(self) -> str | None:
        """The next frame's text, or None for a binary one."""
        if self._early:
            (text,), self._early = self._early, None
            return text
        try:
            message = await self._socket.receive()
        except RuntimeError:
            raise WebSocketDisconnect from None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text")

    async def is_gone(self) -> bool:
        """It waits for nothing, and keeps a frame that it finds."""
        try:
            async with asyncio.timeout(0):
                self._early = (await self.receive(),)
        except TimeoutError:
            pass
        except WebSocketDisconnect:
            return True
        return False
