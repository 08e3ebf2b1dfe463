"""WebSocket and HTTP clients that do the least they can, since they share the server's cores."""

import asyncio
import re
import struct
from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple, cast

import msgspec

HOST = "127.0.0.1"
BROKEN = 1006
_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_MASKED, _TWO_BYTE_LENGTH = 0x80, 126
_LENGTH = re.compile(rb"(?i)content-length: *(\d+)")
_UPGRADE = (
    "GET /api/v1/matches/{match_id}/ws HTTP/1.1\r\n"
    "Host: {address}\r\n"
    "Connection: Upgrade\r\n"
    "Pragma: no-cache\r\n"
    "Cache-Control: no-cache\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) Chrome/120.0.0.0 Mobile Safari/537.36\r\n"
    "Upgrade: websocket\r\n"
    "Origin: http://{address}\r\n"
    "Sec-WebSocket-Version: 13\r\n"
    "Accept-Encoding: gzip, deflate, br\r\n"
    "Accept-Language: km,en;q=0.9\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
)
"""A browser's headers, which the server has to parse."""


class Socket(asyncio.Protocol):
    """Says `hello` once it is open. After `close` it calls nobody."""

    def __init__(
        self,
        port: int,
        match_id: str,
        hello: bytes,
        on_text: Callable[[bytes], None],
        on_close: Callable[[int], None],
    ) -> None:
        self._upgrade = _UPGRADE.format(match_id=match_id, address=f"{HOST}:{port}").encode()
        self._hello, self._on_text, self._on_close = hello, on_text, on_close
        self._transport: asyncio.Transport | None = None
        self._unread, self._is_open, self._is_closed = b"", False, False

    def send(self, payload: bytes, kind: int = _TEXT) -> None:
        # A mask of zeros leaves the payload as it is, and costs the server as much as any other.
        if len(payload) < _TWO_BYTE_LENGTH:
            head = struct.pack("!BB4x", kind, _MASKED | len(payload))
        else:
            head = struct.pack("!BBH4x", kind, _MASKED | _TWO_BYTE_LENGTH, len(payload))
        if self._transport and not self._transport.is_closing():
            self._transport.write(head + payload)

    def close(self) -> None:
        self._is_closed = True
        if self._is_open:
            self.send(b"", _CLOSE)
        if self._transport:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._is_closed:
            transport.close()
        else:
            self._transport.write(self._upgrade)

    def connection_lost(self, _error: Exception | None) -> None:
        self._transport = None
        if not self._is_closed:
            self._on_close(BROKEN)

    def data_received(self, data: bytes) -> None:
        unread = self._unread + data
        if not self._is_open:
            unread = self._after_handshake(unread)
        while self._is_open and not self._is_closed and len(unread) >= 2:
            start, length = 2, unread[1]
            if length == _TWO_BYTE_LENGTH:
                start, length = 4, int.from_bytes(unread[2:4])
            if len(unread) < start + length:
                break
            kind, payload = unread[0], unread[start : start + length]
            unread = unread[start + length :]
            if kind == _TEXT:
                self._on_text(payload)
            elif kind == _PING:
                self.send(payload, _PONG)
            elif kind == _CLOSE:
                self._on_close(int.from_bytes(payload[:2]))
        self._unread = unread

    def _after_handshake(self, unread: bytes) -> bytes:
        head, is_whole, rest = unread.partition(b"\r\n\r\n")
        if not is_whole:
            return unread
        if head.startswith(b"HTTP/1.1 101"):
            self._is_open = True
            self.send(self._hello)
        else:
            self._on_close(BROKEN)
        return rest


class Answer(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        """For an answer that the benchmark cannot do without."""
        if self.status >= 300:
            raise SystemExit(f"The server answered {self.status}: {self.body.decode()}")
        return msgspec.json.decode(self.body)


class Http:
    """One connection, kept alive. A broken one raises `OSError` or `EOFError`."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @staticmethod
    async def to(port: int) -> "Http":
        return Http(*await asyncio.open_connection(HOST, port))

    async def call(self, route: str, token: str = "", body: object = None, key: str = "") -> Answer:
        """`route` is a method and a path, and `key` an idempotency key."""
        content = b"" if body is None else msgspec.json.encode(body)
        lines = [f"{route} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(content)}"]
        lines += ["Content-Type: application/json"] if content else []
        lines += [f"Authorization: Bearer {token}"] if token else []
        lines += [f"Idempotency-Key: {key}"] if key else []
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(found[1]) if (found := _LENGTH.search(head)) else 0
        return Answer(int(head.split(maxsplit=2)[1]), await self._reader.readexactly(length))

    def close(self) -> None:
        self._writer.close()


async def call(
    port: int, route: str, token: str = "", body: object = None, key: str = ""
) -> Answer:
    """On a connection of its own."""
    with closing(await Http.to(port)) as http:
        return await http.call(route, token, body, key)
