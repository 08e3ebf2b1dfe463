"""What every HTTP request goes through: limits on the way in, and headers on the way out."""

import asyncio
import ipaddress
import re
import time
from collections.abc import Sequence
from itertools import accumulate

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.base.lanes import ClientGoneError, Lane, LaneFullError, work_for
from app.base.logs import log
from app.base.metrics import REQUESTS
from app.web import limits
from app.web.base_path import PROBES, route_path
from app.web.headers import API, Headers
from app.web.operator_key import bears_operator_key
from app.web.problems import Fault, ProblemError

STARTS_A_TURN = 4
WAITING_REQUESTS, LONGEST_WAIT = 5000, 5

_ALL_BUT_BRACKETS = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^"\[\]{}]++', re.DOTALL)


class Guard:
    def __init__(self, app: ASGIApp, embed_origins: Sequence[str] = ()) -> None:
        self._app, self._headers = app, Headers(embed_origins)
        self._starts = Lane("requests", STARTS_A_TURN, WAITING_REQUESTS, LONGEST_WAIT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path, began = route_path(scope), time.perf_counter()
        is_api = path.startswith(API)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers.of(request, path)]
                if is_api:
                    _record(scope, message["status"], time.perf_counter() - began)
            await send(message)

        request = Request(scope, receive)
        try:
            # A portal's backend may share its address with any number of players.
            if is_api and not bears_operator_key(request):
                limiter: limits.Limiter = request.state.limiter
                await limiter.spend(limits.REQUESTS_AN_ADDRESS, address_of(request))
            unread: list[Message] = [{"type": "http.request", "body": await _read_body(request)}]
            work_for(request.is_disconnected)
            # A busy node must not pass for a dead one.
            if path not in PROBES:
                await self._wait_to_start()
        except (ClientDisconnect, ClientGoneError):
            return None
        except ProblemError as problem:
            return await problem.response()(scope, receive, send_with_headers)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_with_headers)

    async def _wait_to_start(self) -> None:
        """A few start at each turn of the event loop, so a rush of them makes no turn long."""
        try:
            async with self._starts:
                await asyncio.sleep(0)
        except LaneFullError:
            raise ProblemError(Fault.SERVER_BUSY, retry_after=2) from None


def address_of(connection: HTTPConnection) -> str:
    """Who limits count against. An IPv6 subscriber has a whole /64 to choose from."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return "unknown"
    return str(address.ipv4_mapped or address.packed[:8].hex())


def is_too_deep(json: bytes) -> bool:
    if json.count(b"[") + json.count(b"{") <= limits.NESTING:
        return False
    steps = (1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", json))
    return any(depth > limits.NESTING for depth in accumulate(steps))


async def _read_body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise ProblemError(Fault.TOO_LARGE)
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for part in request.stream():
                body += part
                if len(body) > limits.BODY_BYTES:
                    raise ProblemError(Fault.TOO_LARGE)
    except TimeoutError:
        raise ProblemError(Fault.REQUEST_TIMEOUT) from None
    if is_too_deep(bytes(body)):
        raise ProblemError(Fault.INVALID_REQUEST, f"JSON may nest {limits.NESTING} deep at most.")
    return bytes(body)


def _record(scope: Scope, status: int, seconds: float) -> None:
    # The route's name and never the path, which is the client's own text.
    route = getattr(scope.get("route"), "name", "none")
    REQUESTS.labels(route, status).inc()
    log.info("request", route=route, status=status, ms=round(seconds * 1000, 1))
