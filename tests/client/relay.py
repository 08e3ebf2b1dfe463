"""A network that goes wrong on demand, on loopback, between a client and a real server."""

import asyncio
from contextlib import suppress


class Relay:
    """It has a `url`, like a server. With `tls` it is an HTTPS proxy."""

    def __init__(self, server, tls=None):
        self._port, self._tls = server.port, tls
        self._writers, self._silenced, self._tasks = [], set(), []
        self.sent = b""
        """All that clients have sent."""
        self.answers_to_lose = 0
        """Each is dropped together with its connection, after the server has done the work."""
        self.in_place_of_answers = b""
        self.is_passing = asyncio.Event()
        """Answers are held up while this is clear."""
        self.is_passing.set()
        self.hold_answers_to = None
        """A request with these bytes in it clears `is_passing`."""

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._join, "127.0.0.1", 0, ssl=self._tls)
        port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http{'s' if self._tls else ''}://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.is_passing.set()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    def go_silent(self):
        """The connections so far stay open and carry nothing, as when a phone changes network."""
        self._silenced |= {*self._writers}

    async def _join(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [to_client, to_server]
        await asyncio.gather(self._up(from_client, to_server), self._down(from_server, to_client))

    async def _up(self, reader, writer):
        async for data in self._carried(reader, writer):
            self.sent += data
            if self.hold_answers_to and self.hold_answers_to in data:
                self.is_passing.clear()
            writer.write(data)

    async def _down(self, reader, writer):
        async for data in self._carried(reader, writer):
            await self.is_passing.wait()
            if self.answers_to_lose:
                self.answers_to_lose -= 1
                writer.write(self.in_place_of_answers)
                writer.close()
                return
            writer.write(data)

    async def _carried(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self._silenced:
                    yield data
        if writer not in self._silenced:
            writer.close()
