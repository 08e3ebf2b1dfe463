"""Opens connections to PostgreSQL, directly or through a pooler such as PgBouncer."""

from typing import Any

import asyncpg
from sqlalchemy import URL, NullPool
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from app.storage.postgres_url import read_target


def postgres_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=_Connector(url).connect,
        hide_parameters=True,
        poolclass=NullPool,
    )


class _Connector:
    def __init__(self, url: URL) -> None:
        self._arguments, self._is_pooled = read_target(url)

    async def connect(self) -> Any:
        if self._is_pooled is None:
            self._is_pooled = await self._meets_pooler()
        if self._is_pooled:
            return await self._connect_unprepared()
        return await asyncpg.connect(**self._arguments)

    async def _connect_unprepared(self) -> Any:
        """A pooler may give each transaction another session, which lacks the last one's names.

        With no cache, asyncpg names no statement, not even for SQLAlchemy.
        """
        return await asyncpg.connect(**self._arguments, statement_cache_size=0)

    async def _meets_pooler(self) -> bool:
        """A pooler greets its client with a process id of its own making."""
        connection = await self._connect_unprepared()
        try:
            serving = await connection.fetchval(
                "SELECT pg_backend_pid()", timeout=self._arguments["timeout"]
            )
            is_pooled: bool = serving != connection.get_server_pid()
            await connection.close(timeout=self._arguments["timeout"])
        finally:
            connection.terminate()
        return is_pooled
