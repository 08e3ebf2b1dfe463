"""What `Database` needs of SQLite and of PostgreSQL."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from enum import StrEnum
from typing import Protocol

from app.storage.connection import Connection

Lease = AbstractAsyncContextManager[Connection]


class Work(StrEnum):
    """Each kind has a lane, and connections that no other kind can use up."""

    MOVES = "moves"
    AT_ONCE = "prompt_writes"
    CATCH_UPS = "catch_ups"
    LOOK_UPS = "look_ups"
    READS = "reads"
    WRITES = "writes"


class Backend(Protocol):
    widths: dict[Work, int]
    """How many of each kind may run together."""

    def alone(self, work: Work) -> Lease:
        """Each call on the connection stands or falls by itself."""

    def snapshot(self) -> Lease: ...

    def transaction(self, work: Work, locks: Collection[str]) -> Lease: ...

    async def close(self) -> None: ...
