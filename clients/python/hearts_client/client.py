"""The REST side: signing in, matches and the leaderboard."""

from functools import cache
from ssl import SSLContext
from typing import Any, Self
from urllib.parse import quote

import httpx
from msgspec import convert

from hearts_client.errors import ApiError
from hearts_client.models import Difficulty, Leaderboard, Match, Tokens, User
from hearts_client.table import Greeter, Table


class Client:
    """One user's connection to a server. It renews its access token by itself."""

    def __init__(self, url: str = "http://127.0.0.1:8000", tokens: Tokens | None = None) -> None:
        self.url, self.tokens = url.rstrip("/"), tokens
        self._http = httpx.AsyncClient(timeout=30, trust_env=False, verify=_tls())
        self._greeter = Greeter()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def guest(self) -> User:
        return self._keep(await self.call("POST", "/auth/guest"))

    async def register(
        self, username: str, password: str, *, idempotency_key: str | None = None
    ) -> User:
        """A guest's matches and wins go with it into the account, as they do with `login`."""
        form = {"username": username, "password": password}
        return await self._sign_in("/auth/register", form, idempotency_key)

    async def login(self, username: str, password: str) -> User:
        return await self._sign_in("/auth/login", {"username": username, "password": password})

    async def recover(self, username: str, recovery_code: str, password: str) -> User:
        """Sets a new password. The next recovery code is then in `tokens`."""
        form = {"username": username, "recovery_code": recovery_code, "password": password}
        return await self._sign_in("/auth/recover", form)

    async def new_recovery_code(self, password: str, *, idempotency_key: str | None = None) -> str:
        """The old one ends."""
        answer = await self._post("/me/recovery-code", {"password": password}, idempotency_key)
        return str(answer["recovery_code"])

    async def logout(self) -> None:
        if self.tokens:
            await self.call("POST", "/auth/logout", {"refresh_token": self.tokens.refresh_token})
        self.tokens = None

    async def me(self) -> User:
        return convert(await self.call("GET", "/me"), User)

    async def create_match(
        self,
        difficulty: Difficulty,
        *,
        humans: int = 1,
        practice: bool = False,
        turn_seconds: int = 45,
        idempotency_key: str | None = None,
    ) -> Match:
        """For a day, calls with the same `idempotency_key` all give the same match."""
        form = {"difficulty": difficulty, "humans": humans, "practice": practice}
        return await self._make("/matches", form | {"turn_seconds": turn_seconds}, idempotency_key)

    async def join(self, code: str) -> Match:
        return convert(await self.call("POST", "/matches/join", {"code": code}), Match)

    async def quick_match(self, *, idempotency_key: str | None = None) -> Match:
        return await self._make("/matches/quick", None, idempotency_key)

    async def start(self, match_id: str) -> Match:
        return convert(await self.call("POST", f"{_path(match_id)}/start"), Match)

    async def rematch(self, match_id: str) -> Match:
        return convert(await self.call("POST", f"{_path(match_id)}/rematch"), Match)

    async def leave(self, match_id: str) -> None:
        await self.call("DELETE", _path(match_id))

    async def match(self, match_id: str) -> Match:
        return convert(await self.call("GET", _path(match_id)), Match)

    async def matches(self, **query: str | int) -> list[Match]:
        return convert((await self.call("GET", "/matches", **query))["matches"], list[Match])

    async def leaderboard(self, **query: str | int) -> Leaderboard:
        return convert(await self.call("GET", "/leaderboard", **query), Leaderboard)

    def table(self, match_id: str, patience: float = 30) -> Table:
        """Use it with `async with`. It tries to reconnect for `patience` seconds."""
        address = f"ws{self.url.removeprefix('http')}/api/v1{_path(match_id)}/ws"
        return Table(address, self._access_token, patience, self._greeter)

    async def call(self, method: str, path: str, body: object = None, /, **query: str | int) -> Any:
        """Any route under `/api/v1`, as JSON."""
        return await self._call(method, path, body, query)

    async def _make(self, path: str, form: object, key: str | None) -> Match:
        return convert(await self._post(path, form, key), Match)

    async def _post(self, path: str, form: object, key: str | None) -> Any:
        headers = {} if key is None else {"Idempotency-Key": key}
        return await self._call("POST", path, form, {}, **headers)

    async def _call(
        self, method: str, path: str, body: object, query: dict[str, str | int], **headers: str
    ) -> Any:
        response = await self._send(method, path, body, query, **headers)
        is_stale = response.status_code == 401 and _problem(response).code == "not_signed_in"
        if is_stale and self.tokens:
            await self._access_token(True)
            response = await self._send(method, path, body, query, **headers)
        return _json(response)

    async def _sign_in(self, path: str, form: object, key: str | None = None) -> User:
        try:
            return self._keep(await self._post(path, form, key))
        except ApiError as error:
            if error.code != "bad_refresh_token":
                raise
        # The guest is gone, so there is nothing to bring along.
        self.tokens = None
        return self._keep(await self._post(path, form, key))

    async def _send(
        self, method: str, path: str, body: object, query: dict[str, str | int], **headers: str
    ) -> httpx.Response:
        if self.tokens:
            headers["Authorization"] = f"Bearer {self.tokens.access_token}"
        url = f"{self.url}/api/v1{path}"
        return await self._http.request(method, url, json=body, params=query, headers=headers)

    async def _access_token(self, renew: bool) -> str:
        if self.tokens and renew:
            body = {"refresh_token": self.tokens.refresh_token}
            self._keep(_json(await self._send("POST", "/auth/refresh", body, {})))
        return self.tokens.access_token if self.tokens else ""

    def _keep(self, tokens: object) -> User:
        self.tokens = convert(tokens, Tokens)
        return self.tokens.user


@cache
def _tls() -> SSLContext:
    """Loading the certificates takes longer than a hundred requests."""
    return httpx.create_ssl_context()


def _path(match_id: str) -> str:
    return f"/matches/{quote(match_id, safe='')}"


def _json(response: httpx.Response) -> Any:
    if not response.is_success:
        raise _problem(response)
    return response.json() if response.content else None


def _problem(response: httpx.Response) -> ApiError:
    wait = response.headers.get("retry-after", "")
    seconds = int(wait) if wait.isdecimal() else None
    if response.headers.get("content-type") == "application/problem+json":
        problem = response.json()
        return ApiError(response.status_code, problem["code"], problem["detail"], seconds)
    return ApiError(response.status_code, "http_error", response.reason_phrase, seconds)
