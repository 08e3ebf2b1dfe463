"""A portal's side of signing in."""

import secrets
import time

import jwt

from tests.support.bare_http import Call

PORTAL_SECRET = "a portal's secret, of 32 bytes or more"
ABSENT = object()


def new_sub():
    return f"user-{secrets.token_hex(6)}"


def portal_token(key=PORTAL_SECRET, algorithm="HS256", kid=None, **claims):
    claims = {"sub": new_sub(), "aud": "hearts", "exp": int(time.time()) + 600} | claims
    given = {name: value for name, value in claims.items() if value is not ABSENT}
    return jwt.encode(given, key, algorithm, {"kid": kid} if kid else None)


def signing_in(token, guest=None):
    return Call("POST /auth/portal", {"token": token}, guest and guest.tokens.access_token)


async def signed_in(server, guest=None, **claims):
    """The tokens of a sign-in that must succeed."""
    answer = await signing_in(portal_token(**claims), guest).to(server)
    assert answer.status == 200, answer
    return answer.body


def refusal(answer):
    return answer.status, answer.body["code"]
