"""The URLs of the database and of Redis."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_HOST_LIST = re.compile(
    r"(?P<before>postgres[\w+]*://(?:[^@]*@)?)(?P<hosts>[^/?@]+,[^/?@]+)(?P<after>(?:[/?][^@]*)?)"
)
_DRIVERS = {
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
    "sqlite": "sqlite",
}


def sqlite_url(path: Path) -> URL:
    return URL.create(_DRIVERS["sqlite"], database=str(path.absolute()))


def parse_database_url(text: str) -> URL:
    """Raises a `ValueError` that does not repeat the text, which may hold a password."""
    try:
        url = _make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise ValueError("write a URL like postgresql://user@host/db or sqlite:///file.") from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise ValueError("SQLite needs a file, as in sqlite:///hearts.db.")
        return sqlite_url(Path(str(url.database)))
    if "@" in (url.host or ""):
        raise ValueError("write an @ in the password as %40.")
    if url.port is not None and not 0 < url.port < 1 << 16:
        raise ValueError("a port is from 1 to 65535.")
    # SQLAlchemy's name for libpq's `sslmode`, for programs that make an engine of their own.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(query=query)


def _make_url(text: str) -> URL:
    """SQLAlchemy takes a list of hosts only in the query."""
    if listed := _HOST_LIST.fullmatch(text):
        url = make_url(listed["before"] + listed["after"])
        return url.update_query_dict({"host": listed["hosts"]})
    return make_url(text)


def check_redis_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_good = parts.scheme in ("redis", "rediss", "unix") and parts.port != 0
    except ValueError:
        is_good = False
    if not is_good:
        raise ValueError("write a URL like redis://host:6379/0.")
    _check_redis_parameters(url)


def _check_redis_parameters(url: str) -> None:
    """redis-py would find a wrong one only at its first call."""
    from redis import RedisError
    from redis.asyncio import ConnectionPool

    try:
        pool = ConnectionPool.from_url(url)
        pool.connection_class(**pool.connection_kwargs)
    except (TypeError, RedisError) as error:
        raise ValueError(f"a parameter is wrong: {str(error).rpartition('() ')[2]}.") from None
