"""A portal's public keys: when to ask for them again, and what to do without an answer.

PyJWT's own `PyJWKClient` blocks a thread, which a server that drips bytes can hold for ever.
"""

import asyncio
import time
from collections.abc import Sequence

import jwt

from app.auth.key_server import ALGORITHMS, KeyServer, KeyServerError
from app.base.logs import log
from app.web.limits import KEY_FETCH_BURST, KEY_FETCH_EVERY_SECONDS, Bucket
from app.web.problems import Fault, ProblemError

REFRESH_SECONDS = 120
"""So long a withdrawn key goes on working."""
UNCONFIRMED_SECONDS = 86_400
"""So long the known keys outlast their server."""


class PortalKeys:
    def __init__(self, server: KeyServer) -> None:
        self._server = server
        self._keys: Sequence[jwt.PyJWK] = ()
        self._confirmed_at = 0.0
        self._fault: str | None = None
        self._fetch: asyncio.Task[None] | None = None
        # Apart, so that bad signatures under a known `kid` do not keep a new one out.
        self._for_known_kids = Bucket(KEY_FETCH_BURST, 1 / KEY_FETCH_EVERY_SECONDS)
        self._for_new_kids = Bucket(KEY_FETCH_BURST, 1 / KEY_FETCH_EVERY_SECONDS)
        self._is_stopping = False

    async def signer_of(self, token: bytes) -> jwt.PyJWK | None:
        """A token that a known key has signed never waits."""
        header = jwt.get_unverified_header(token)
        key, is_named = self._find(token, header)
        # Also for a known `kid`: a small portal may give its new key the old name.
        if not key:
            await self._ask(may=self._for_known_kids if is_named else self._for_new_kids)
            key, _ = self._find(token, header)
            if not key and not is_named and self._fault:
                detail = f"The portal's key server {self._fault}. Try again."
                raise ProblemError(Fault.PORTAL_UNAVAILABLE, detail, KEY_FETCH_EVERY_SECONDS)
        return key

    async def keep_fresh(self) -> None:
        try:
            while True:
                await asyncio.sleep(REFRESH_SECONDS)
                if self._keys:
                    await self._ask()
        finally:
            self.stop()

    def stop(self) -> None:
        """Answers those who wait, so that they do not hold up a shutdown."""
        self._is_stopping, self._fault = True, "was not waited for, as this server is stopping"
        if self._fetch:
            self._fetch.cancel()

    def _find(self, token: bytes, header: dict[str, object]) -> tuple[jwt.PyJWK | None, bool]:
        """The key that signed it, and whether its `kid` is known."""
        if time.monotonic() - self._confirmed_at > UNCONFIRMED_SECONDS:
            return None, False
        kid = header.get("kid")
        named = [key for key in self._keys if kid and key.key_id == kid]
        fitting = named or [key for key in self._keys if not kid or not key.key_id]
        return next((key for key in fitting if _has_signed(key, token)), None), bool(named)

    async def _ask(self, may: Bucket | None = None) -> None:
        """Everyone shares the fetch that is under way."""
        if not self._fetch and not self._is_stopping and (not may or may.take()):
            self._fetch = asyncio.create_task(self._replace_keys())
        if self._fetch:
            await asyncio.wait([self._fetch])

    async def _replace_keys(self) -> None:
        try:
            self._keys, self._confirmed_at = await self._server.keys(), time.monotonic()
            self._note(None if self._keys else f"lists no {' or '.join(ALGORITHMS)} key")
        except KeyServerError as fault:
            self._note(str(fault), fault.__cause__)
        finally:
            self._fetch = None

    def _note(self, fault: str | None, error: BaseException | None = None) -> None:
        if fault and fault != self._fault:
            log.warning("portal_keys_unavailable", cause=fault, error=str(error or ""))
        elif self._fault and not fault:
            log.info("portal_keys_available")
        self._fault = fault


def _has_signed(key: jwt.PyJWK, token: bytes) -> bool:
    try:
        jwt.PyJWS().decode(token, key, options={"verify_signature": True})
    except jwt.PyJWTError:
        return False
    return True
