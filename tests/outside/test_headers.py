"""Headers of 32 KiB pass and longer ones get 431, however they arrive."""

import asyncio
import json
import random
import re
import resource
import socket
from contextlib import suppress
from itertools import pairwise

import psutil
import pytest
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from uvicorn.server import ServerState

from app.server.header_limit import HeaderLimitProtocol
from tests.support.servers import Server

LIMIT = 32 * 1024
INFO = b"GET /api/v1/info HTTP/1.1\r\nHost: x\r\n"
CHUNKED = b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
TRAILED = CHUNKED + b"2\r\n{}\r\n0\r\n"
SOCKET = (
    b"GET /api/v1/matches/x/ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
MANY = b"".join(b"X-%04d: aaaaaaaaaaaaaaaaaaaa\r\n" % n for n in range(1000))


def padded(start, size):
    return (start + b"Cookie: ").ljust(size - 4, b"a") + b"\r\n\r\n"


async def answer(reader):
    head = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)).decode()
    length = re.search(r"content-length: (\d+)", head)
    body = await reader.readexactly(int(length[1])) if length else b""
    if head[9:12] == "431":
        assert "application/problem+json" in head
        assert json.loads(body)["code"] == "headers_too_large"
        assert await reader.read() == b""
    return int(head[9:12]), body


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (padded(INFO, LIMIT), [200]),
        (padded(INFO, LIMIT + 1), [431]),
        (padded(INFO + MANY, LIMIT), [200]),
        (b"GET /" + b"a" * LIMIT + b" HTTP/1.1\r\n\r\n", [431]),
        (padded(INFO, LIMIT) * 3 + padded(INFO, LIMIT + 1), [200, 200, 200, 431]),
        ((INFO + b"\r\n") * 1500, [200] * 1500),
        (padded(SOCKET, LIMIT), [101]),
        (padded(SOCKET + MANY, LIMIT), [101]),
        (padded(SOCKET, LIMIT + 1), [431]),
        (TRAILED + padded(b"", LIMIT // 2), [201]),
        (TRAILED + padded(b"", LIMIT + 1), [431]),
        (INFO + b"\r\n" + TRAILED + padded(b"", LIMIT + 1), [200, 431]),
        (CHUNKED + b"1\r\n \r\n" * 20_000 + b"2\r\n{}\r\n0\r\n\r\n", [201]),
    ],
    ids=range(13),
)
async def test_the_limit_is_exact(server, sent, statuses):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(sent)
    assert [(await answer(reader))[0] for _ in statuses] == statuses
    writer.close()


async def echo(scope, receive, send):
    with suppress(ClientDisconnect):
        request = Request(scope, receive)
        body = (await request.body()).decode()
        await JSONResponse([body, request.headers.get("x-forwarded-for")])(scope, receive, send)


def some_request(chance):
    """Its bytes, and what `echo` should say of it, or None if its headers are too long."""
    body = "".join(chance.choices(["a", "\r\n", "b" * 9000], k=chance.choice([0, 3, 20]))).encode()
    head = b"POST / HTTP/1.1\r\nHost: x\r\n"
    head += chance.choice(
        [b"", b"Connection: Upgrade\r\nUpgrade: h2c\r\n", b"Upgrade: TLS/1.2\r\n"]
    )
    if chance.random() < 0.5:
        head, framed = head + b"Content-Length: %d\r\n" % len(body), body
    else:
        parts = [body[start : start + 5000] for start in range(0, len(body), 5000)]
        framed = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in parts) + b"0\r\n"
        framed += chance.choice([b"", b"X-Forwarded-For: 192.0.2.1\r\n"]) + b"\r\n"
        head += b"Transfer-Encoding: chunked\r\n"
    size = chance.choice([200, 200, LIMIT - 1, LIMIT, LIMIT, LIMIT + 1])
    return padded(head, size) + framed, [body.decode(), None] if size <= LIMIT else None


async def test_requests_mean_the_same_wherever_the_packets_are_cut():
    config = uvicorn.Config(echo, log_config=None, access_log=False, proxy_headers=False)
    listener = await asyncio.get_running_loop().create_server(
        lambda: HeaderLimitProtocol(config, ServerState(), {}), "127.0.0.1"
    )
    for seed in range(150):
        chance = random.Random(seed)
        requests = [some_request(chance) for _ in range(4)]
        stream = b"".join(sent for sent, _ in requests)
        near_blank_lines = [
            found.start() + n for found in re.finditer(b"\r\n\r\n", stream) for n in range(6)
        ]
        cuts = chance.sample(near_blank_lines, chance.randrange(12))
        cuts += chance.sample(range(len(stream)), chance.randrange(4))
        reader, writer = await asyncio.open_connection(*listener.sockets[0].getsockname())
        for start, end in pairwise([0, *sorted(cuts), len(stream)]):
            writer.write(stream[start:end])
            # The server shares this event loop, and reads each part before the next is written.
            for _ in range(3):
                await asyncio.sleep(0)
        for _, expected in requests:
            status, body = await answer(reader)
            if expected is None:
                assert status == 431, seed
                break
            assert (status, json.loads(body)) == (200, expected), seed
        writer.close()
    listener.close()


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capped"), log_level="warning") as made:
        cap = psutil.Process(made.process.pid).memory_info().data + 48 * 2**20
        resource.prlimit(made.process.pid, resource.RLIMIT_DATA, (cap, cap))
        yield made


on_linux = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can cap another's memory")


@on_linux
@pytest.mark.parametrize(
    ("start", "filling"),
    [
        (b"GET /", b"a"),
        (INFO + b"Cookie: ", b"a"),
        (INFO, b"a: b\r\n"),
        (SOCKET, b"a: b\r\n"),
        (TRAILED, b"a: b\r\n"),
    ],
    ids=["path", "one", "many", "socket", "trailers"],
)
def test_100_mb_of_headers_are_refused_under_a_cap_on_memory(capped, start, filling):
    megabyte = filling * (2**20 // len(filling))
    with socket.create_connection(("127.0.0.1", capped.port), timeout=30) as connection:
        connection.sendall(start)
        for _ in range(100):
            connection.sendall(megabyte)
        assert connection.recv(12) == b"HTTP/1.1 431"
    assert capped.is_healthy()


@on_linux
def test_requests_sent_without_waiting_are_not_read_ahead(capped):
    megabyte = (INFO + b"\r\n") * (2**20 // len(INFO))
    with socket.create_connection(("127.0.0.1", capped.port), timeout=1) as connection:
        with pytest.raises(TimeoutError):  # noqa: PT012 - it stalls once the buffers are full
            for _ in range(100):
                connection.sendall(megabyte)
        assert capped.is_healthy()
    assert "MemoryError" not in capped.log
