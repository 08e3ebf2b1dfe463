"""What an operator can set, each from a `HEARTS_…` environment variable."""

import ipaddress
import os
import re
import secrets
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from app.base.errors import SetupError

SHORTEST_SECRET = 32
_USUAL_PORT = re.compile(r"^(http://.+):80$|^(https://.+):443$")
_HOST_LIST = re.compile(
    r"(?P<before>postgres[\w+]*://(?:[^@]*@)?)(?P<hosts>[^/?@]+,[^/?@]+)(?P<after>(?:[/?][^@]*)?)"
)
_BUILT_PAGE = Path(__file__).parent / "page" / "built"
_DRIVERS = {
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
    "sqlite": "sqlite",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HEARTS_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("hearts-server", False))
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    secret_key: SecretStr | None = None
    rate_limits: bool = True
    timezone: ZoneInfo = ZoneInfo("Asia/Phnom_Penh")
    allowed_origins: Annotated[list[str], NoDecode] = []
    trusted_proxies: Annotated[list[str], NoDecode] = ["127.0.0.1", "::1"]
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    access_token_seconds: int = Field(900, ge=1, le=86_400)
    quick_wait_seconds: float = Field(15, ge=0, le=600)
    invitation_seconds: float = Field(7200, ge=1, le=30 * 86_400)
    idle_match_seconds: float = Field(14 * 86_400, ge=1, le=3650 * 86_400)
    page_dir: Path = _BUILT_PAGE

    @staticmethod
    def from_environment() -> "Settings":
        try:
            return Settings()
        except ValidationError as error:
            fault = error.errors()[0]
            cause = fault["msg"].removeprefix("Value error, ")
            if fault["type"] == "bool_parsing":
                cause = "write on or off."
            name = "".join(f"HEARTS_{str(field).upper()}: " for field in fault["loc"][:1])
            raise SetupError(" ".join(f"{name}{cause}".split())) from None

    @staticmethod
    def unknown_variables() -> list[str]:
        """Perhaps misspelt. They cannot be refused, since Kubernetes sets some of its own."""
        known = {f"HEARTS_{field.upper()}" for field in Settings.model_fields}
        return sorted({name for name in os.environ if name.startswith("HEARTS_")} - known)

    @field_validator("data_dir", "page_dir")
    @classmethod
    def _make_absolute(cls, folder: Path) -> Path:
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 - an unknown ~user stays

    @field_validator("page_dir")
    @classmethod
    def _check_page(cls, folder: Path) -> Path:
        if folder != _BUILT_PAGE and not os.access(folder / "index.html", os.R_OK):
            raise ValueError(f"there is no index.html in {str(folder)!r}.")
        return folder

    @field_validator("log_level", mode="before")
    @classmethod
    def _ignore_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("timezone", mode="before")
    @classmethod
    def _check_timezone(cls, name: object) -> ZoneInfo:
        try:
            return ZoneInfo(str(name))
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is no time zone; write one like Asia/Phnom_Penh.") from None

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, listed: object) -> object:
        return listed.replace(",", " ").split() if isinstance(listed, str) else listed

    @field_validator("allowed_origins")
    @classmethod
    def _check_origins(cls, origins: list[str]) -> list[str]:
        for origin in origins:
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*://[^/?#*@]+/?", origin):
                raise ValueError(f"{origin!r} is no origin; write one like https://example.org.")
        # A browser leaves the usual port out.
        return [_USUAL_PORT.sub(r"\1\2", origin.lower().rstrip("/")) for origin in origins]

    @field_validator("trusted_proxies")
    @classmethod
    def _check_proxies(cls, proxies: list[str]) -> list[str]:
        for proxy in proxies:
            if proxy != "*":
                ipaddress.ip_network(proxy)
        return ["*"] if "*" in proxies else proxies

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            parse_database_url(url.get_secret_value())
        return url

    @field_validator("redis_url")
    @classmethod
    def _check_redis(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            parts = urlsplit(url.get_secret_value() if url else "redis://")
            is_good = parts.scheme in ("redis", "rediss", "unix") and parts.port != 0
        except ValueError:
            is_good = False
        if not is_good:
            raise ValueError("write a URL like redis://host:6379/0.")
        if url:
            _check_redis_parameters(url.get_secret_value())
        return url

    @field_validator("secret_key")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and len(os.fsencode(secret.get_secret_value())) < SHORTEST_SECRET:
            raise ValueError(f"the secret needs at least {SHORTEST_SECRET} bytes.")
        return secret

    @model_validator(mode="after")
    def _check_cluster(self) -> Self:
        if self.redis_url and self.database.get_backend_name() != "postgresql":
            raise ValueError(
                "HEARTS_REDIS_URL is for several nodes, which cannot share SQLite: "
                "set HEARTS_DATABASE_URL to PostgreSQL."
            )
        if self.redis_url and not self.secret_key:
            raise ValueError(
                "HEARTS_REDIS_URL is for several nodes, which must share a secret: "
                "set the same HEARTS_SECRET_KEY on each."
            )
        return self

    @property
    def idle_time(self) -> timedelta:
        return timedelta(seconds=self.idle_match_seconds)

    @property
    def database(self) -> URL:
        if self.database_url:
            return parse_database_url(self.database_url.get_secret_value())
        return sqlite_url(self.data_dir / "hearts.db")

    def signing_secret(self) -> bytes:
        """The secret that was set, or else the one in the data directory, made on first use."""
        if self.secret_key:
            return os.fsencode(self.secret_key.get_secret_value())
        path = self.data_dir / "secret.key"
        try:
            if not path.exists():
                _write_new_secret(path)
            secret = path.read_bytes().strip()
        except OSError as error:
            raise SetupError(f"Cannot keep the secret in {path}: {error.strerror}.") from None
        if len(secret) < SHORTEST_SECRET:
            raise SetupError(f"The secret in {path} is too short. Delete the file for a new one.")
        return secret


def _check_redis_parameters(url: str) -> None:
    """redis-py would find a wrong one only at its first call."""
    from redis import RedisError
    from redis.asyncio import ConnectionPool

    try:
        pool = ConnectionPool.from_url(url)
        pool.connection_class(**pool.connection_kwargs)
    except (TypeError, RedisError) as error:
        raise ValueError(f"a parameter is wrong: {str(error).rpartition('() ')[2]}.") from None


def _write_new_secret(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Renamed once it is whole, so that a crash cannot leave half a secret.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(secrets.token_hex(SHORTEST_SECRET) + "\n")
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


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
