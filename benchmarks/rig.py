"""What a run is given: where its nodes keep their data, and how large it is."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple

import asyncpg
from sqlalchemy import make_url


def scaled(count: int, scale: float) -> int:
    return max(10, round(count * scale))


class Rig(NamedTuple):
    database_url: str | None
    """None for a SQLite file that lasts as long as its node."""
    redis_url: str | None
    scale: float

    @property
    def is_postgres(self) -> bool:
        return str(self.database_url).startswith("postgres")

    @property
    def tempo(self) -> float:
        """Multiplies every pause. It is 1 except in a run that is too small to be judged."""
        return min(1, self.scale * 10)

    def scaled(self, count: int) -> int:
        return scaled(count, self.scale)

    @asynccontextmanager
    async def emptied(self) -> AsyncIterator["Rig"]:
        """The same with a database of its own, which outlives any node."""
        if not self.is_postgres:
            with TemporaryDirectory() as folder:
                yield self._replace(database_url=f"sqlite:///{folder}/hearts.db")
            return
        name = f"hearts_benchmark_{secrets.token_hex(4)}"
        url = make_url(str(self.database_url)).set(database=name)
        async with self.bare_connection() as connection:
            await connection.execute(f"CREATE DATABASE {name}")
            try:
                yield self._replace(database_url=url.render_as_string(hide_password=False))
            finally:
                await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @asynccontextmanager
    async def bare_connection(self) -> AsyncIterator[asyncpg.Connection]:
        connection = await asyncpg.connect(self.database_url)
        try:
            yield connection
        finally:
            await connection.close()
