"""What an operator can set, each from a `HEARTS_…` environment variable."""

import ipaddress
import os
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL

from app.base.errors import SetupError
from app.settings import addresses, secret_keys
from app.settings.stores import check_redis_url, parse_database_url, sqlite_url

BUILT_PAGE = Path(__file__).parents[1] / "page" / "built"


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
    page_dir: Path = BUILT_PAGE
    base_path: str = ""
    embed_origins: Annotated[list[str], NoDecode] = []
    portal_secret: SecretStr | None = None
    portal_jwks_url: str | None = None
    portal_issuer: str | None = None
    portal_audience: str = Field("hearts", min_length=1)
    registration: bool = True
    operator_key: SecretStr | None = None
    blocked_words_file: Path | None = None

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

    @field_validator("data_dir", "page_dir", "blocked_words_file")
    @classmethod
    def _make_absolute(cls, path: Path | None) -> Path | None:
        # An unknown ~user stays as it is.
        return path and Path(os.path.expanduser(path)).absolute()  # noqa: PTH111

    @field_validator("page_dir")
    @classmethod
    def _check_page(cls, folder: Path) -> Path:
        if folder != BUILT_PAGE and not os.access(folder / "index.html", os.R_OK):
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

    @field_validator("allowed_origins", "embed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, listed: object) -> object:
        return listed.replace(",", " ").split() if isinstance(listed, str) else listed

    @field_validator("allowed_origins")
    @classmethod
    def _check_origins(cls, origins: list[str]) -> list[str]:
        return [addresses.read_origin(origin) for origin in origins]

    @field_validator("embed_origins")
    @classmethod
    def _check_framing_origins(cls, origins: list[str]) -> list[str]:
        return [addresses.read_framing_origin(origin) for origin in origins]

    @field_validator("base_path")
    @classmethod
    def _check_base_path(cls, path: str) -> str:
        return addresses.read_base_path(path)

    @field_validator("portal_jwks_url")
    @classmethod
    def _check_keys_url(cls, url: str | None) -> str | None:
        if url is not None:
            addresses.check_keys_url(url)
        return url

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
        if url:
            check_redis_url(url.get_secret_value())
        return url

    @field_validator("secret_key", "portal_secret", "operator_key")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            secret_keys.check_length(secret.get_secret_value())
        return secret or None

    @field_validator("portal_secret")
    @classmethod
    def _check_portal_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            secret_keys.check_is_no_public_key(secret.get_secret_value())
        return secret

    @field_validator("operator_key")
    @classmethod
    def _check_operator_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key:
            secret_keys.check_fits_a_header(key.get_secret_value())
        return key

    @model_validator(mode="after")
    def _check_portal(self) -> Self:
        if self.portal_secret and self.portal_jwks_url:
            raise ValueError(
                "HEARTS_PORTAL_SECRET and HEARTS_PORTAL_JWKS_URL are two ways to check a "
                "portal's tokens: set only one."
            )
        if self.portal_jwks_url and not self.portal_issuer:
            raise ValueError(
                "HEARTS_PORTAL_JWKS_URL needs HEARTS_PORTAL_ISSUER, the tokens' `iss`, "
                "since a provider's keys may sign for other sites too."
            )
        if self.portal_issuer and not self.has_portal:
            raise ValueError(
                "HEARTS_PORTAL_ISSUER alone checks no token: "
                "set HEARTS_PORTAL_JWKS_URL or HEARTS_PORTAL_SECRET too."
            )
        return self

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
    def has_portal(self) -> bool:
        return bool(self.portal_secret or self.portal_jwks_url)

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
        return secret_keys.kept_secret(self.data_dir / "secret.key")
