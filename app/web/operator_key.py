"""Whether a request comes from the operator's own backend."""

import os
from hmac import compare_digest

from starlette.requests import HTTPConnection

from app.settings import Settings


def bears_operator_key(request: HTTPConnection) -> bool:
    settings: Settings = request.state.settings
    if settings.operator_key is None:
        return False
    # As the bytes that were sent: read as text, the last byte of a Khmer letter can be a space.
    scheme, _, token = request.headers.get("authorization", "").encode("latin-1").partition(b" ")
    key = os.fsencode(settings.operator_key.get_secret_value())
    return scheme.lower() == b"bearer" and compare_digest(token.strip(), key)
