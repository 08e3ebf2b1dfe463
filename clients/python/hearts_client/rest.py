"""One REST call: it is sent again if its answer is lost, and fails only with our own errors."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from ssl import SSLContext
from typing import Any, NamedTuple, TypeVar

import httpx
import msgspec

from hearts_client.backoff import AFTER_LOSS, Backoff
from hearts_client.errors import ApiError, BadAnswerError, HeartsError, NetworkError, describe
from hearts_client.tls import is_untrusted

T = TypeVar("T")

MOST_REPEATS = 5
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_FROM_A_PROXY = (502, 504)


class Call(NamedTuple):
    method: str
    path: str
    body: object
    query: Mapping[str, str | int]
    key: str | None = None


class _Problem(msgspec.Struct):
    code: str
    detail: str = ""
    reason: str | None = None


class Rest:
    def __init__(self, tls: SSLContext, timeout: float) -> None:
        self._http = httpx.AsyncClient(timeout=timeout, trust_env=False, verify=tls)
        self._timeout = timeout

    async def close(self) -> None:
        await self._http.aclose()

    async def send(self, url: str, call: Call, token: str) -> Any:
        """The server takes a repeat of any request as the same one."""
        request, backoff = self._request(url, call, token), Backoff()
        # Long enough for one repeat after a time-out, and not for two.
        last_start = time.monotonic() + 1.5 * self._timeout
        for repeats in range(MOST_REPEATS):
            try:
                return await self._exchange(request)
            except HeartsError as error:
                # A server that was never reached is reported at once.
                is_in_doubt = _is_lost(error) or (repeats and isinstance(error, _NOT_SENT))
                if not is_in_doubt or time.monotonic() > last_start:
                    raise
            await asyncio.sleep(backoff.next_pause(AFTER_LOSS))
        return await self._exchange(request)

    def _request(self, url: str, call: Call, token: str) -> httpx.Request:
        address = api_url(url) + call.path
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if call.key is not None:
            headers["Idempotency-Key"] = call.key
        try:
            return self._http.build_request(
                call.method, address, json=call.body, params=call.query, headers=headers
            )
        except (TypeError, ValueError, httpx.InvalidURL) as error:
            raise HeartsError("invalid_request", f"It cannot be sent: {error}") from error

    async def _exchange(self, request: httpx.Request) -> Any:
        try:
            response = await self._http.send(request)
        except (httpx.RequestError, OSError) as error:
            raise _no_answer(request, error) from error
        if not response.is_success:
            raise _problem(response)
        try:
            return response.json() if response.content else None
        except (ValueError, RecursionError) as error:
            kind = response.headers.get("content-type", "something else")
            detail = f"{request.url.host} answered {response.status_code} with {kind}, not JSON."
            raise BadAnswerError(detail) from error


def api_url(url: str) -> str:
    """Where the routes are, for a server's address with or without a base path."""
    advice = "Give the server's address, such as https://example.org/games/hearts."
    try:
        parsed = httpx.URL(url)
        parsed.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, ValueError) as error:
        raise NetworkError.like(httpx.InvalidURL, "bad_url", f"{error}. {advice}") from error
    is_http = parsed.scheme in ("http", "https") and parsed.raw_host
    if not is_http or not 0 <= (parsed.port or 0) < 65536 or "?" in url or "#" in url:
        detail = f"{url!r} will not do. {advice}"
        raise NetworkError.like(httpx.UnsupportedProtocol, "bad_url", detail)
    return f"{str(parsed).rstrip('/')}/api/v1"


def read_as(model: type[T], answer: object) -> T:
    try:
        return msgspec.convert(answer, model)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadAnswerError(f"That is no {model.__name__.lstrip('_')}: {error}.") from error


def _is_lost(error: HeartsError) -> bool:
    """Whether the server may have done it, with no word of that coming back."""
    if isinstance(error, ApiError):
        return error.code == "http_error" and error.status in _FROM_A_PROXY
    return error.code in ("connection_lost", "timeout") and not isinstance(error, _NOT_SENT)


def _no_answer(request: httpx.Request, cause: Exception) -> NetworkError:
    match cause:
        case httpx.ConnectError():
            code = "bad_certificate" if is_untrusted(cause) else "unreachable"
        case httpx.TimeoutException():
            code = "timeout"
        case httpx.LocalProtocolError():
            code = "invalid_request"
        case httpx.DecodingError():
            code = "bad_answer"
        case _:
            code = "connection_lost"
    # httpx lets some errors of TLS through as they are.
    kind = type(cause) if isinstance(cause, httpx.RequestError) else httpx.ReadError
    error = NetworkError.like(kind, code, f"{request.url.netloc.decode()}: {describe(cause)}")
    if isinstance(error, httpx.RequestError):
        error.request = request
    return error


def _problem(response: httpx.Response) -> ApiError:
    wait = response.headers.get("retry-after", "")
    seconds = int(wait) if wait.isdecimal() and len(wait) < 10 else None
    problem = _Problem("http_error", response.reason_phrase)
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        with suppress(ValueError, RecursionError, msgspec.DecodeError):
            problem = msgspec.json.decode(response.content, type=_Problem)
    return ApiError(response.status_code, problem.code, problem.detail, seconds, problem.reason)
