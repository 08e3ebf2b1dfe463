"""Origins, paths and URLs, read as people type them."""

import re
from urllib.parse import urlsplit

_ORIGIN = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://[^/?#*@]+/?")
_USUAL_PORT = re.compile(r"^(http://.+):80$|^(https://.+):443$")
_POLICY_SOURCE = re.compile(r"[a-z0-9+.-]+://[a-z0-9.-]+(:[0-9]+)?")
_NOT_IN_A_PATH = re.compile(r"[^A-Za-z0-9._~/-]")


def read_origin(typed: str) -> str:
    if not _ORIGIN.fullmatch(typed):
        raise ValueError(f"{typed!r} is no origin; write one like https://example.org.")
    # A browser leaves the usual port out.
    return _USUAL_PORT.sub(r"\1\2", typed.lower().rstrip("/"))


def read_framing_origin(typed: str) -> str:
    """It goes into a Content-Security-Policy, whose grammar is narrower than an origin's."""
    if not _POLICY_SOURCE.fullmatch(origin := read_origin(typed)):
        raise ValueError(
            f"{typed!r} cannot be let frame the page: a host has only a to z, digits, . and -, "
            "as in https://example.org:8443."
        )
    return origin


def read_base_path(typed: str) -> str:
    """With a slash before it and none after, so the root is empty."""
    if "://" in typed:
        raise ValueError(f"{typed!r} is a whole URL; write only its path, like /games/hearts.")
    if odd := _NOT_IN_A_PATH.search(typed := typed.strip()):
        raise ValueError(
            f"{typed!r} has {odd[0]!r}; write a path like /games/hearts, "
            "of A to Z, a to z, digits and - . _ ~."
        )
    parts = [part for part in typed.split("/") if part]
    if {".", ".."} & {*parts}:
        raise ValueError(f"browsers would drop the dots of {typed!r}; write it like /games/hearts.")
    return "".join(f"/{part}" for part in parts)


def check_keys_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        is_good = parts.scheme in ("http", "https") and bool(host) and parts.port != 0
    except ValueError:
        is_good = False
    if not is_good or " " in url or not url.isprintable():
        raise ValueError("write a URL like https://id.example.org/jwks.json.")
