"""Serves everything under `HEARTS_BASE_PATH`, which becomes the request's ASGI `root_path`."""

from collections.abc import Awaitable

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from app.web.problems import Fault, ProblemError

PROBES = ("/healthz", "/metrics")
"""Also served at the root, since what asks for them comes past no proxy."""


def base_of(scope: Scope) -> str:
    return str(scope.get("root_path", ""))


def home_url(request: Request) -> str:
    """The page's whole address as the caller reached it, with its last slash."""
    return str(request.url.replace(path=f"{base_of(request.scope)}/", query="", fragment=""))


def route_path(scope: Scope) -> str:
    """The path as the routes have it."""
    return str(scope["path"]).removeprefix(base_of(scope))


class BasePath:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._base = app, base

    # No coroutine, which would stay in memory for as long as a socket is open.
    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "lifespan" or (path := route_path(scope)) in PROBES:
            return self._app(scope, receive, send)
        if path.startswith(f"{self._base}/"):
            scope["root_path"] = base_of(scope) + self._base
            return self._app(scope, receive, send)
        return self._outside(scope, path)(scope, receive, send)

    def _outside(self, scope: Scope, path: str) -> ASGIApp:
        if scope["type"] == "websocket":
            return WebSocketClose()
        home = f"{base_of(scope)}{self._base}/"
        if path != self._base:
            return ProblemError(Fault.NOT_FOUND, f"Everything here is under {home}.").response()
        # The page's addresses are relative, so it works only behind the slash.
        query = scope["query_string"].decode(errors="replace")
        return RedirectResponse(f"{home}?{query}" if query else home, 308)
