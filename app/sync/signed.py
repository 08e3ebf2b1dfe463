"""A result as a device sends it: a compact JWS, read in the steps that each have their own code."""

import re
from typing import Literal

import jwt
import msgspec

from app.sync.bodies import Refusal, RefusedError
from app.sync.claim import Claim

_COMPACT = re.compile(r"[\w-]+\.[\w-]*\.[\w-]*", re.ASCII)


class _Header(msgspec.Struct):
    alg: Literal["HS256"]
    kid: str


class Signed:
    def __init__(self, result: object) -> None:
        if not isinstance(result, str) or not _COMPACT.fullmatch(result):
            raise RefusedError(Refusal.MALFORMED, "A result is a compact JWS.")
        try:
            # The header alone, since damage to the other two parts is a bad signature.
            header = jwt.get_unverified_header(result.partition(".")[0] + "..")
            self.ticket_id, self._text = msgspec.convert(header, _Header).kid, result
        except (jwt.InvalidTokenError, ValueError) as error:
            raise _unreadable("header", error) from None

    def payload(self, key: str) -> bytes:
        try:
            payload: bytes = jwt.api_jws.decode(self._text, bytes.fromhex(key), ["HS256"])
        except jwt.InvalidTokenError:
            raise RefusedError(
                Refusal.BAD_SIGNATURE, "The ticket's key did not sign this."
            ) from None
        return payload


def read_claim(payload: bytes) -> Claim:
    try:
        return msgspec.json.decode(payload, type=Claim)
    except (ValueError, RecursionError) as error:
        raise _unreadable("payload", error) from None


def _unreadable(part: str, error: Exception) -> RefusedError:
    # The cause can quote the client's text, which may be long, and no valid Unicode.
    cause = ascii(str(error)[:200])[1:-1]
    return RefusedError(Refusal.MALFORMED, f"The {part} cannot be read: {cause}.")
