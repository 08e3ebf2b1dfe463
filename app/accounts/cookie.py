"""The refresh token as an HttpOnly cookie, which outlives the storage that Safari clears."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.accounts.bodies import Refresh
from app.auth.bodies import Tokens
from app.settings import Settings
from app.web.base_path import base_of
from app.web.problems import Fault, ProblemError

NAME, PATH = "hearts_refresh", "/api/v1/auth"
MARKER = "hearts_known"
"""No secret: it tells a page whose storage was cleared that there is a cookie to refresh with."""
LIFE_SECONDS = 400 * 86_400
"""The longest that browsers allow. Each refresh starts it again."""


class RefreshCookie:
    """It is set and read only for a page whose origin is this server's or is listed."""

    def __init__(self, request: Request, response: Response) -> None:
        self._request, self._response = request, response
        self._origin = request.headers.get("origin", "").lower()

    def token(self, body: Refresh) -> str:
        if body.refresh_token is not None:
            return body.refresh_token
        if not self._origin:
            raise ProblemError(Fault.INVALID_REQUEST, "refresh_token: Field required.")
        if not self._is_trusted():
            raise ProblemError(Fault.BAD_ORIGIN)
        return self._request.cookies.get(NAME, "")

    def keep(self, tokens: Tokens) -> Tokens:
        self._set(tokens.refresh_token, LIFE_SECONDS)
        return tokens

    def drop(self) -> None:
        self._set("", 0)

    def _set(self, value: str, seconds: int) -> None:
        if self._is_trusted():
            base, secure = base_of(self._request.scope), self._origin.startswith("https:")
            self._response.set_cookie(
                NAME,
                value,
                seconds,
                path=base + PATH,
                secure=secure,
                httponly=True,
                samesite="strict",
            )
            self._response.set_cookie(
                MARKER, "1", seconds, path=f"{base}/", secure=secure, samesite="strict"
            )

    def _is_trusted(self) -> bool:
        headers = self._request.headers
        settings: Settings = self._request.state.settings
        return (
            self._origin in settings.allowed_origins
            or self._origin.partition("://")[2] == headers.get("host", "?").lower()
            # A proxy may have rewritten the Host; no script can write this header.
            or headers.get("sec-fetch-site") == "same-origin"
        )


async def _cookie(request: Request, response: Response) -> RefreshCookie:
    return RefreshCookie(request, response)


Cookie = Annotated[RefreshCookie, Depends(_cookie)]
