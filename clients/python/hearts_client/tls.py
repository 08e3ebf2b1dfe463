"""Whose certificates are trusted. One context serves both REST and the socket."""

import os
import ssl
from functools import cache

import httpx

from hearts_client.errors import HeartsError

Trust = ssl.SSLContext | str | os.PathLike[str] | bool


def tls_context(verify: Trust) -> ssl.SSLContext:
    try:
        if verify is True:
            return _usual(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        if isinstance(verify, ssl.SSLContext | bool):
            return httpx.create_ssl_context(verify)
        return ssl.create_default_context(cafile=verify)
    except OSError as error:
        source = "SSL_CERT_FILE" if verify is True else verify
        detail = f"No certificates can be read from {source}: {error}"
        raise HeartsError("bad_certificate", detail) from error


@cache
def _usual(*_variables: str | None) -> ssl.SSLContext:
    """Loading the certificates takes longer than a hundred requests. httpx reads the variables."""
    return httpx.create_ssl_context()


def is_untrusted(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
