"""Checks the tokens with which a portal vouches for its users."""

import os
import re
import time
from typing import Any, NamedTuple

import jwt

from app.auth.key_server import ALGORITHMS
from app.auth.portal_keys import PortalKeys
from app.settings import Settings
from app.web.limits import PORTAL_TOKEN_BYTES
from app.web.problems import Fault, ProblemError

LEEWAY_SECONDS = 60
"""How far the portal's clock may be ahead, for `iat` and `nbf`. `exp` gets none."""
LONGEST_SUB = 255
# A database stores neither NUL nor half a surrogate pair.
_SUB = re.compile(rf"[^\x00\ud800-\udfff]{{1,{LONGEST_SUB}}}")
_MILLISECONDS_FROM = 10**12
"""An `exp` from JavaScript's `Date.now()` would never come."""

_BAD_SUB = f"needs a `sub` that is a string of 1 to {LONGEST_SUB} characters"
# In our own words, since PyJWT's may quote the token.
_CAUSES: dict[type[Exception], str] = {
    jwt.InvalidAudienceError: "has another `aud` than HEARTS_PORTAL_AUDIENCE",
    jwt.InvalidIssuerError: "has another `iss` than HEARTS_PORTAL_ISSUER",
    jwt.InvalidSignatureError: "is not signed with the portal's key",
    jwt.exceptions.InvalidSubjectError: _BAD_SUB,
}


class PortalUser(NamedTuple):
    id: str
    name: str
    """As the portal has it, and empty if it gave none."""


class PortalTokens:
    def __init__(self, settings: Settings, keys: PortalKeys | None) -> None:
        """Without `keys`, the settings have a secret."""
        secret = settings.portal_secret
        self._keys = keys or os.fsencode(secret.get_secret_value() if secret else "")
        self._algorithms = ALGORITHMS if keys else ("HS256",)
        self._audience, self._issuer = settings.portal_audience, settings.portal_issuer or None

    async def user_of(self, token: str) -> PortalUser:
        if len(token) > PORTAL_TOKEN_BYTES:
            raise _refusal(f"is longer than {PORTAL_TOKEN_BYTES // 1024} KiB")
        try:
            claims = await self._claims(token.strip().encode("ascii"))
        except jwt.MissingRequiredClaimError as missing:
            raise _refusal(f"has no `{missing.claim}`") from None
        except (jwt.PyJWTError, UnicodeEncodeError) as error:
            raise _refusal(_CAUSES.get(type(error), "is no well-formed JWT")) from None
        _check_times(claims)
        if not _SUB.fullmatch(claims["sub"]):
            raise _refusal(_BAD_SUB)
        name = claims.get("name")
        return PortalUser(claims["sub"], name if isinstance(name, str) else "")

    async def _claims(self, token: bytes) -> dict[str, Any]:
        if jwt.get_unverified_header(token).get("alg") not in self._algorithms:
            raise _refusal(f"must be signed with {' or '.join(self._algorithms)}")
        key = self._keys if isinstance(self._keys, bytes) else await self._keys.signer_of(token)
        if key is None:
            raise _refusal("is signed with none of the keys that the portal lists")
        # An access token must have no `aud`, so neither kind passes for the other.
        return jwt.decode(
            token,
            key,
            self._algorithms,
            {
                "require": ["sub", "aud", "exp"],
                "verify_exp": False,
                "verify_iat": False,
                "verify_nbf": False,
                "verify_jti": False,
            },
            audience=self._audience,
            issuer=self._issuer,
        )


def _check_times(claims: dict[str, Any]) -> None:
    """PyJWT has one leeway for all three, and takes milliseconds for seconds."""
    for claim in ("exp", "iat", "nbf"):
        moment = claims.get(claim, 0)
        if not (isinstance(moment, int | float) and moment < _MILLISECONDS_FROM):
            raise _refusal(f"needs its `{claim}` as a number of seconds, and not milliseconds")
        if claim != "exp" and moment > time.time() + LEEWAY_SECONDS:
            raise _refusal(f"has its `{claim}` in the future: check the clocks")
    if claims["exp"] <= time.time():
        raise _refusal("has expired")


def _refusal(cause: str) -> ProblemError:
    return ProblemError(Fault.BAD_PORTAL_TOKEN, f"The portal's token {cause}.")
