"""Fetches a JSON Web Key Set, within a time and a size."""

import asyncio
import ssl
from contextlib import suppress
from typing import Any

import httpx
import jwt
import msgspec

from app import __version__
from app.web.limits import KEY_SET_BYTES

ALGORITHMS = ("RS256", "ES256")
FETCH_SECONDS = 4
_HEADERS = {"accept": "application/json", "user-agent": f"hearts-server/{__version__}"}


class KeyServerError(Exception):
    """Its text says what the server did, and may be shown to anyone."""


class _KeySet(msgspec.Struct):
    keys: list[Any] | None = None
    jwks_uri: Any = None


class KeyServer:
    def __init__(self, url: str) -> None:
        self._url = url
        self._http = httpx.AsyncClient(
            headers=_HEADERS,
            verify=ssl.create_default_context(),
            # Plain HTTP is for one's own network, where a proxy could only change the keys.
            trust_env=url.lower().startswith("https:"),
            # Fetches are minutes apart, and an idle connection may have died unnoticed.
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    async def keys(self) -> list[jwt.PyJWK]:
        """Those that can check a token. A set may hold others, such as keys for encryption."""
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                listed = msgspec.json.decode(await self._download(), type=_KeySet)
        except TimeoutError:
            raise KeyServerError(f"gave no whole answer in {FETCH_SECONDS} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise KeyServerError("cannot be reached") from error
        except (msgspec.DecodeError, ValueError, RecursionError):
            listed = _KeySet()
        if listed.keys is None and listed.jwks_uri:
            raise KeyServerError("sent a discovery document: use its `jwks_uri` as the URL")
        if listed.keys is None:
            raise KeyServerError("answered with no JSON Web Key Set")
        return [key for key in map(_signing_key, listed.keys) if key]

    async def close(self) -> None:
        await self._http.aclose()

    async def _download(self) -> bytearray:
        body = bytearray()
        async with self._http.stream("GET", self._url) as answer:
            if answer.status_code != 200:
                raise KeyServerError(f"answered with status {answer.status_code}")
            async for part in answer.aiter_bytes():
                body += part
                if len(body) > KEY_SET_BYTES:
                    raise KeyServerError(f"sent more than {KEY_SET_BYTES // 1024} KiB")
        return body


def _signing_key(listed: object) -> jwt.PyJWK | None:
    # With `d`, the private half is published too, and anyone could sign.
    if not isinstance(listed, dict) or listed.get("use") not in (None, "sig") or "d" in listed:
        return None
    with suppress(jwt.PyJWTError, TypeError, ValueError, KeyError, NotImplementedError):
        key = jwt.PyJWK(listed)
        if key.algorithm_name in ALGORITHMS and not key.Algorithm.check_key_length(key.key):
            return key
    return None
