"""Turns a URL as a host hands it out, which is written for libpq, into asyncpg's arguments.

asyncpg reads most of libpq's parameters itself, and sends those that it does not know to the
server as settings. This file deals with the ones that the server would not know either.
"""

import math
import os
import ssl
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

from sqlalchemy import URL

from app.base.errors import SetupError

CONNECT_SECONDS = 3

_SYNONYMS = {
    "database": "dbname",
    "fallback_application_name": "application_name",
    "ssl": "sslmode",
}
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}
_IGNORED = {
    # libpq's tuning, which asyncpg lacks. Text always travels as UTF-8.
    *("channel_binding", "client_encoding", "gssdelegation", "gssencmode", "load_balance_hosts"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("sslcompression", "sslsni", "tcp_user_timeout"),
    # What hosts add for other drivers.
    *("connection_limit", "pool_timeout", "supa", "timeout", "workaround"),
}
_SAFEGUARDS = ("require_auth", "requirepeer", "sslcertmode", "sslcrldir")
"""asyncpg lacks these too, and to ignore one would be to lower the operator's guard."""


class Target(NamedTuple):
    arguments: dict[str, Any]
    """For `asyncpg.connect`."""
    is_pooled: bool | None
    """Whether a pooler such as PgBouncer is in between, if the URL says."""


def read_target(url: URL) -> Target:
    given = _parameters(url)
    _refuse_safeguards(given)
    arguments = {
        "timeout": _number(given, "connect_timeout") or CONNECT_SECONDS,
        "command_timeout": _number(given, "command_timeout") or None,
        "direct_tls": _switch(given, "direct_tls"),
        "servicefile": given.pop("servicefile", None),
        "ssl": _tls_context(given),
    }
    caches = [_number(given, f"{kind}statement_cache_size") for kind in ("", "prepared_")]
    is_pooled = _switch(given, "pgbouncer")
    if schema := given.pop("schema", None):
        given |= {} if schema == "public" else {"search_path": schema}
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    dsn = f"postgresql://?{urlencode(kept)}"
    return Target(arguments | {"dsn": dsn}, True if 0 in caches else is_pooled)


def lacks_channel_binding(url: URL) -> bool:
    """Whether the URL counts on channel binding, which asyncpg lacks, to identify the server."""
    given = _parameters(url)
    is_verified = "sslrootcert" in given or given.get("sslmode", "").startswith("verify")
    return given.get("channel_binding") == "require" and not is_verified


def _parameters(url: URL) -> dict[str, str]:
    """All of the URL, with its query overriding the rest, as in libpq."""
    parts = {
        "host": unquote(url.host or ""),
        "port": url.port,
        "user": url.username,
        "password": url.password,
        "dbname": url.database,
    }
    given = {name: str(value) for name, value in parts.items() if value}
    for name, values in url.normalized_query.items():
        value = ",".join(values) if name in ("host", "port") else values[-1]
        if name != "fallback_application_name" or "application_name" not in given:
            given[_SYNONYMS.get(name, name)] = value
    if hosts := given.pop("hostaddr", given.get("host")):
        given["host"] = ",".join(map(_bracketed, hosts.split(",")))
    if given.get("sslmode") in _SWITCHES:
        given["sslmode"] = "require" if _SWITCHES[given["sslmode"]] else "disable"
    return given


def _bracketed(host: str) -> str:
    is_bare_ipv6 = host.count(":") > 1 and not host.startswith(("[", "/"))
    return f"[{host}]" if is_bare_ipv6 else host


def _refuse_safeguards(given: dict[str, str]) -> None:
    for name in given:
        if name in _SAFEGUARDS or (name, given[name]) == ("gssencmode", "require"):
            raise _wrong(name, "is not supported: take it out, and use sslmode=verify-full")


def _tls_context(given: dict[str, str]) -> ssl.SSLContext | None:
    """None leaves it to asyncpg, which cannot use the system's authorities and names no file."""
    mode, roots = given.get("sslmode", "prefer"), given.get("sslrootcert")
    if mode == "disable":
        return None
    has_usual_roots = "PGSSLROOTCERT" in os.environ or _usual_roots().exists()
    trusts_system = roots == "system" or (mode == "verify-full" and not (roots or has_usual_roots))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for name in ("sslrootcert", "sslcrl", "sslkey", "sslcert"):
        try:
            if name not in given or given[name] == "system":
                continue
            if name == "sslkey":
                Path(given[name]).read_bytes()
            elif name == "sslcert":
                key = given.get("sslkey") or os.environ.get("PGSSLKEY")
                context.load_cert_chain(given[name], key, given.get("sslpassword", ""))
            elif mode not in ("allow", "prefer"):
                context.load_verify_locations(given[name])
        except OSError as error:
            raise _wrong(name, f"cannot be used: {error.strerror}") from None
    if not trusts_system:
        return None
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    if "sslcrl" in given:
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    return context


def _usual_roots() -> Path:
    return Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 - there may be no home


def _number(given: dict[str, str], name: str) -> float | None:
    if name not in given:
        return None
    try:
        number = float(given.pop(name))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise _wrong(name, "must be a number, 0 or more")
    return number


def _switch(given: dict[str, str], name: str) -> bool | None:
    try:
        return _SWITCHES[given.pop(name).lower()] if name in given else None
    except KeyError:
        raise _wrong(name, "must be true or false") from None


def _wrong(name: str, cause: str) -> SetupError:
    return SetupError(f"Cannot open the database: {name} in its URL {cause}.")
