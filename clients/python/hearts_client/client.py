"""One user's calls: signing in, matches and the leaderboard."""

from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from datetime import date
from typing import Any, Self
from urllib.parse import quote

from msgspec import Struct, structs

from hearts_client.errors import ApiError
from hearts_client.keys import Keys
from hearts_client.link import Greeter
from hearts_client.models import (
    Daily,
    Difficulty,
    Leaderboard,
    Match,
    Rating,
    RatingBoard,
    Rules,
    Share,
    Tokens,
    User,
)
from hearts_client.rest import Call, Rest, api_url, read_as
from hearts_client.table import Table
from hearts_client.tls import Trust, tls_context


class Client:
    """One user's connection to a server. It renews its access token by itself."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        tokens: Tokens | None = None,
        *,
        verify: Trust = True,
        timeout: float = 30,
    ) -> None:
        """`verify` is an SSL context or a file of authorities, for calls and tables alike."""
        self.url, self.tokens = url.rstrip("/"), tokens
        self._tls = tls_context(verify)
        self._rest = Rest(self._tls, timeout)
        self._greeter, self._keys = Greeter(), Keys()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._rest.close()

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

    async def portal(self, token: str) -> User:
        """Signs in with a token that the server's portal made."""
        return await self._sign_in("/auth/portal", {"token": token})

    async def recover(self, username: str, recovery_code: str, password: str) -> User:
        """Sets a new password. The next recovery code is then in `tokens`."""
        form = {"username": username, "recovery_code": recovery_code, "password": password}
        return await self._sign_in("/auth/recover", form)

    async def new_recovery_code(self, password: str, *, idempotency_key: str | None = None) -> str:
        """The old one ends."""
        answer = await self._post("/me/recovery-code", {"password": password}, idempotency_key)
        return read_as(_RecoveryCode, answer).recovery_code

    async def logout(self) -> None:
        if self.tokens:
            await self.call("POST", "/auth/logout", {"refresh_token": self.tokens.refresh_token})
        self.tokens = None

    async def me(self) -> User:
        return read_as(User, await self.call("GET", "/me"))

    async def create_match(
        self,
        difficulty: Difficulty,
        *,
        humans: int = 1,
        practice: bool = False,
        turn_seconds: int = 45,
        rules: Rules | Mapping[str, object] | None = None,
        idempotency_key: str | None = None,
    ) -> Match:
        """For a day, calls with the same `idempotency_key` all give the same match."""
        form: dict[str, object] = {"difficulty": difficulty, "humans": humans, "practice": practice}
        form["turn_seconds"] = turn_seconds
        if rules is not None:
            form["rules"] = _rules_json(rules)
        return await self._make("/matches", form, idempotency_key)

    async def join(self, code: str, *, take_seat: bool = False, considerate: bool = False) -> Match:
        """`take_seat` sits down at a table that has started, in a seat that nobody is using.

        With `considerate`, a bot's seat goes before that of someone who is likely to come.
        """
        form = {"code": code, "take_seat": take_seat, "considerate": considerate}
        return read_as(Match, await self.call("POST", "/matches/join", form))

    async def quick_match(self, *, idempotency_key: str | None = None) -> Match:
        return await self._make("/matches/quick", None, idempotency_key)

    async def start(self, match_id: str) -> Match:
        return read_as(Match, await self.call("POST", f"{_path(match_id)}/start"))

    async def free_seat(self, match_id: str, seat: int) -> None:
        """The host opens another person's seat at a table that is waiting."""
        await self.call("DELETE", f"{_path(match_id)}/seats/{seat:d}")

    async def rematch(
        self, match_id: str, *, take_seat: bool = False, considerate: bool = False
    ) -> Match:
        form = {"take_seat": take_seat, "considerate": considerate}
        return read_as(Match, await self.call("POST", f"{_path(match_id)}/rematch", form))

    async def leave(self, match_id: str) -> None:
        await self.call("DELETE", _path(match_id))

    async def match(self, match_id: str) -> Match:
        return read_as(Match, await self.call("GET", _path(match_id)))

    async def matches(self, **query: str | int) -> list[Match]:
        return read_as(_Matches, await self.call("GET", "/matches", **query)).matches

    async def leaderboard(self, **query: str | int | date) -> Leaderboard:
        """`date=` asks for the day, week or month that holds it."""
        return read_as(Leaderboard, await self.call("GET", "/leaderboard", **_dated(query)))

    async def rating(self) -> Rating:
        return read_as(Rating, await self.call("GET", "/me/rating"))

    async def ratings(self, **query: str | int) -> RatingBoard:
        return read_as(RatingBoard, await self.call("GET", "/ratings", **query))

    async def begin_daily(self) -> Match:
        """The one try at today's deal. Asking again gives the same match."""
        return read_as(Match, await self.call("POST", "/daily"))

    async def daily(self, **query: str | int | date) -> Daily:
        """Today's scores, or those of `date=`."""
        return read_as(Daily, await self.call("GET", "/daily", **_dated(query)))

    async def share(self, match_id: str) -> Share:
        """A link to a finished match, which anyone can open."""
        return read_as(Share, await self.call("POST", f"{_path(match_id)}/share"))

    async def unshare(self, match_id: str) -> None:
        await self.call("DELETE", f"{_path(match_id)}/share")

    def table(self, match_id: str, patience: float = 30) -> Table:
        """Use it with `async with`. It waits `patience` seconds for a server or its storage."""
        address = f"ws{api_url(self.url).removeprefix('http')}{_path(match_id)}/ws"
        return Table(address, self._access_token, patience, self._greeter, self._tls)

    async def call(self, method: str, path: str, body: object = None, /, **query: str | int) -> Any:
        """Any route under `/api/v1`, as JSON."""
        return await self._call(Call(method, path, body, query))

    async def _make(self, path: str, form: object, key: str | None) -> Match:
        return read_as(Match, await self._post(path, form, key))

    async def _post(self, path: str, form: object, key: str | None) -> Any:
        return await self._call(Call("POST", path, form, {}, key))

    async def _call(self, call: Call) -> Any:
        with self._keys.lend(call) as keyed:
            try:
                return await self._send(keyed)
            except ApiError as error:
                if error.code != "not_signed_in" or not self.tokens:
                    raise
            await self._access_token(True)
            return await self._send(keyed)

    async def _sign_in(self, path: str, form: object, key: str | None = None) -> User:
        try:
            return self._keep(await self._post(path, form, key))
        except ApiError as error:
            if error.code != "bad_refresh_token":
                raise
        # The guest is gone, so there is nothing to bring along.
        self.tokens = None
        return self._keep(await self._post(path, form, key))

    async def _send(self, call: Call) -> Any:
        return await self._rest.send(self.url, call, await self._access_token(False))

    async def _access_token(self, renew: bool) -> str:
        if (stale := self.tokens) and renew:
            body = {"refresh_token": stale.refresh_token}
            fresh = await self._send(Call("POST", "/auth/refresh", body, {}))
            # A slow renewal must not undo a sign-in or a sign-out that came meanwhile.
            if self.tokens is stale:
                self._keep(fresh)
        return self.tokens.access_token if self.tokens else ""

    def _keep(self, tokens: object) -> User:
        self.tokens = read_as(Tokens, tokens)
        return self.tokens.user


class _Matches(Struct):
    matches: list[Match]


class _RecoveryCode(Struct):
    recovery_code: str


def _path(match_id: str) -> str:
    return f"/matches/{quote(match_id, safe='', errors='replace')}"


def _dated(query: Mapping[str, str | int | date]) -> dict[str, str | int]:
    return {key: str(each) if isinstance(each, date) else each for key, each in query.items()}


def _rules_json(rules: object) -> object:
    """It also takes `app.hearts.Rules`. What is no rules is left for the call to refuse."""
    if isinstance(rules, Struct):
        return structs.asdict(rules)
    if is_dataclass(rules) and not isinstance(rules, type):
        return asdict(rules)
    return dict(rules) if isinstance(rules, Mapping) else rules
