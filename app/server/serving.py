"""Runs an application under uvicorn, set up for many quiet sockets."""

import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from websockets import http11

from app.base.errors import SetupError
from app.server.collector import Collector
from app.server.header_limit import HeaderLimitProtocol
from app.server.proxies import BehindProxies
from app.web.limits import FRAME_BYTES, HEADER_BYTES, HEADER_SECONDS, SOCKET_HEADERS

BACKLOG = 4096
ACCEPTS_A_TURN = 16
"""libuv accepts one connection from each listener at each turn, however many are waiting."""
PING_SECONDS = 30
SHUTDOWN_SECONDS = 10
TICKS_A_COLLECTION = 3
"""uvicorn ticks ten times a second."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._collector = Collector()

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_COLLECTION == 0:
            self._collector.step(len(self.server_state.connections))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for requests before it ends the lifespan.
        if portal_keys := self.lifespan.state.get("portal_keys"):
            portal_keys.stop()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if both:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen(BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "that is no host name"
        raise SetupError(f"Cannot listen on {host} port {port}: {cause}.") from None
    return listener


def run(app: ASGIApp, listener: socket.socket, trusted_proxies: Sequence[str]) -> None:
    allow_many_sockets()
    # websockets reads a handshake again, under lower limits of its own.
    http11.MAX_LINE_LENGTH, http11.MAX_NUM_HEADERS = HEADER_BYTES, SOCKET_HEADERS
    config = uvicorn.Config(
        BehindProxies(app, trusted_proxies),
        http=HeaderLimitProtocol,
        ws="websockets-sansio",
        ws_max_size=FRAME_BYTES,
        # Compression would double the time of a move and triple the memory of a socket.
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        lifespan="on",
        workers=1,
        backlog=BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        # Longer than clients keep an idle connection, or a request can meet its closing.
        timeout_keep_alive=HEADER_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener, *(listener.dup() for _ in range(ACCEPTS_A_TURN - 1))])


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 1 << 20 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
