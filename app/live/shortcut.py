"""Takes a table's socket straight to its table, past the layers that only REST needs.

Each layer would stay in memory while the socket is open, and be resumed at every wait. In a task of
its own, it does not resume the outer ones either.
"""

import asyncio
from collections.abc import Awaitable

from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from app.live.socket import PATH, Sockets
from app.web.base_path import route_path

_PATH = compile_path(PATH)[0]


class SocketShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket" and (found := _PATH.match(route_path(scope))):
            sockets: Sockets = scope["state"]["sockets"]
            serving = sockets.serve(WebSocket(scope, receive, send), found["match_id"])
            return asyncio.create_task(serving)
        return self._app(scope, receive, send)
