"""Idempotency keys, so that asking again never makes a second match or account."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hearts_client.errors import ApiError
from hearts_client.rest import Call

KEPT_SECONDS = 300


class Keys:
    def __init__(self) -> None:
        self._in_doubt: dict[int, tuple[str, float]] = {}

    @contextmanager
    def lend(self, call: Call) -> Iterator[Call]:
        """A call that may or may not have been carried out leaves its key to the next like it."""
        if call.method.upper() not in ("POST", "DELETE") or call.key is not None:
            yield call
            return
        # A hash, since the body may hold a password.
        likeness, now = hash(repr(call)), time.monotonic()
        self._in_doubt = {like: kept for like, kept in self._in_doubt.items() if kept[1] > now}
        key, _ = self._in_doubt.pop(likeness, (secrets.token_urlsafe(16), now))
        try:
            yield call._replace(key=key)
        except BaseException as error:
            # A 429 is given before the key is looked at, so it settles nothing.
            if not isinstance(error, ApiError) or error.status >= 500 or error.status == 429:
                self._in_doubt[likeness] = key, time.monotonic() + KEPT_SECONDS
            raise
