"""Whose address a node sees behind a real nginx. Limits are counted against it."""

import asyncio
import sys

import httpx
import pytest

from app.server.proxies import BehindProxies
from tests.outside.programs import nginx, running
from tests.support.services import free_port

PLAYER, CLAIMED = "127.0.0.7", "192.0.2.1"
TELLS_THE_ADDRESS = """
import sys
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route
from app.server import serving
from app.web.guard import address_of
app = Starlette(routes=[Route("/", lambda request: Response(address_of(request)))])
serving.run(app, serving.listen(sys.argv[1], int(sys.argv[2])), sys.argv[3:])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "trusted"), [("::ffff:127.0.0.1", "127.0.0.1"), ("127.0.0.1", "*")]
)
def test_a_player_cannot_choose_their_address_behind_nginx(tmp_path, host, trusted):
    port, from_player = free_port(), httpx.HTTPTransport(local_address=PLAYER)
    with (
        running(
            [sys.executable, "-c", TELLS_THE_ADDRESS, host, str(port), trusted], port, tmp_path
        ),
        nginx(tmp_path, port) as front,
        httpx.Client(transport=from_player, trust_env=False, timeout=30) as http,
    ):
        for headers in ({}, {"X-Forwarded-For": CLAIMED}):
            assert http.get(f"http://127.0.0.1:{front}", headers=headers).text == PLAYER


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "address"),
    [
        ("10.0.0.0/8", "::ffff:10.1.2.3", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.0/8", "::ffff:11.1.2.3", "192.0.2.1", "::ffff:11.1.2.3"),
        ("::ffff:10.0.0.1", "10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.0/8", "10.0.0.1", "192.0.2.9, 192.0.2.1, ::ffff:10.0.0.2", "192.0.2.1"),
        ("*", "10.0.0.1", "192.0.2.9, 192.0.2.1:4711", "192.0.2.1"),
        ("*", "10.0.0.1", "192.0.2.9, [2001:db8::1]:4711", "2001:db8::1"),
        ("0.0.0.0/0 ::/0", "10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        ("", "127.0.0.1", "192.0.2.1", "127.0.0.1"),
    ],
)
def test_the_address_is_the_last_that_a_trusted_proxy_wrote(trusted, peer, forwarded, address):
    async def tell(scope, _receive, _send):
        return scope["client"][0]

    lines = [(b"x-forwarded-for", entry.encode()) for entry in forwarded.split(", ", 1)]
    scope = {"type": "websocket", "client": (peer, 1), "headers": lines}
    assert asyncio.run(BehindProxies(tell, trusted.split())(scope, None, None)) == address
