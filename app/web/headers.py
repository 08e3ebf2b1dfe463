"""The headers that say what a browser may do with an answer, and which origins may."""

import re
from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from app.web.base_path import route_path

API, LIBRARY = "/api/", "/client/"

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors {}"
)
_NOBODY = "'none'"
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin")]
_UNFRAMED = [*_ALWAYS, (b"content-security-policy", _POLICY.format(_NOBODY).encode())]
_OF_API = [*_UNFRAMED, (b"cache-control", b"no-store")]
_OF_LIBRARY = [
    *_UNFRAMED,
    (b"access-control-allow-origin", b"*"),
    (b"cross-origin-resource-policy", b"cross-origin"),
]
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


class Headers:
    def __init__(self, embed_origins: Sequence[str]) -> None:
        self._page_policy = _POLICY.format(" ".join(embed_origins) or _NOBODY)

    def of(self, request: Request, path: str) -> list[tuple[bytes, bytes]]:
        if path.startswith(API):
            return _OF_API
        if path.startswith(LIBRARY):
            return _OF_LIBRARY
        policy, host = self._page_policy, request.headers.get("host", "")
        # Safari before 15.4 does not count a socket to the same host as 'self'.
        if _PLAIN_HOST.fullmatch(host):
            policy += f"; connect-src 'self' ws://{host} wss://{host}"
        return [*_ALWAYS, (b"content-security-policy", policy.encode())]


class ListedOrigins(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Idempotency-Key"],
            allow_credentials=True,
            expose_headers=["Retry-After"],
            # The longest that Chrome allows. Each preflight is a round trip on a slow network.
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The library is everyone's, so its `*` must not be narrowed to a listed origin.
        is_library = scope["type"] == "http" and route_path(scope).startswith(LIBRARY)
        await (self.app if is_library else super().__call__)(scope, receive, send)
