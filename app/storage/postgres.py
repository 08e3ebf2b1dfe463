"""Opens connections to PostgreSQL."""

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

CONNECT_SECONDS = 3
POSTGRES_POOL = 10


def postgres_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url,
        hide_parameters=True,
        pool_size=POSTGRES_POOL,
        max_overflow=0,
        connect_args={"timeout": CONNECT_SECONDS},
    )
