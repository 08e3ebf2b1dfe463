"""One request on a connection of its own: cheap enough for a crowd, and able to hang up."""

import asyncio
import json
from typing import Any, NamedTuple


class Answer(NamedTuple):
    status: int
    body: Any


class Call(NamedTuple):
    route: str
    """Such as `POST /auth/login`."""
    body: Any = None
    token: str | None = None
    key: str | None = None

    async def to(self, server):
        reader, writer = await self._send(server)
        head, _, body = (await asyncio.wait_for(reader.read(), 200)).partition(b"\r\n\r\n")
        writer.close()
        return Answer(int(head.split()[1]), json.loads(body) if body else None)

    async def hang_up_on(self, server):
        _, writer = await self._send(server)
        writer.close()

    async def _send(self, server):
        method, path = self.route.split()
        body = b"" if self.body is None else json.dumps(self.body).encode()
        headers = {
            "Host": "hearts",
            "Connection": "close",
            "Content-Type": "application/json",
            "Content-Length": str(len(body)),
            "Authorization": self.token and f"Bearer {self.token}",
            "Idempotency-Key": self.key,
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(f"{method} /api/v1{path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        await writer.drain()
        return reader, writer
