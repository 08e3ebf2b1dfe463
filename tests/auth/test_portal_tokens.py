"""Which tokens `/auth/portal` takes, under a shared secret and under a provider's keys."""

import hmac
import json
import time
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.utils import base64url_encode

from tests.support.bare_http import Call
from tests.support.key_server import ISSUER, MockKeyServer, SigningKey
from tests.support.portal import (
    ABSENT,
    PORTAL_SECRET,
    new_sub,
    portal_token,
    refusal,
    signed_in,
    signing_in,
)
from tests.support.servers import Server

AUDIENCE = "client-17"
GOOD = {"sub": "one", "aud": "hearts", "iss": ISSUER, "exp": 2**33}


@pytest.fixture(scope="module")
def openid(tmp_path_factory):
    keys = {algorithm: SigningKey(algorithm, algorithm) for algorithm in ("RS256", "ES256")}
    with MockKeyServer() as provider:
        provider.publish(*(key.listed() for key in keys.values()))
        with Server(
            tmp_path_factory.mktemp("openid"),
            portal_jwks_url=provider.url,
            portal_issuer=ISSUER,
            portal_audience=AUDIENCE,
        ) as server:
            yield SimpleNamespace(server=server, keys=keys)


@pytest.fixture(params=["HS256", "RS256", "ES256"])
def portal(request, server, openid):
    if not (key := openid.keys.get(request.param)):
        return SimpleNamespace(server=server, audience="hearts", token=portal_token)
    return SimpleNamespace(
        server=openid.server,
        audience=AUDIENCE,
        token=lambda **claims: key.token(**{"aud": AUDIENCE} | claims),
    )


def by_hand(header, claims=GOOD, secret=PORTAL_SECRET):
    """For what PyJWT would not make. A part that is bytes goes in as it is."""
    parts = [
        each if type(each) is bytes else json.dumps(each).encode() for each in (header, claims)
    ]
    signed = b".".join(map(base64url_encode, parts))
    signature = hmac.digest(secret.encode(), signed, "sha256") if secret else b""
    return f"{signed.decode()}.{base64url_encode(signature).decode()}"


async def assert_refused(server, token, cause):
    answer = await signing_in(token).to(server)
    assert answer.status == 401, (cause, answer)
    assert (answer.body["code"], cause in answer.body["detail"]) == ("bad_portal_token", True), (
        answer
    )


async def test_what_portals_send_is_taken(portal):
    now, sub = int(time.time()), new_sub()
    for claims in (
        {},
        {"aud": ["another", portal.audience]},
        {"exp": now + 300.5},
        {"iat": now + 50, "nbf": now + 50},
        {"kid": None},
        {"jti": 7, "nonce": "n", "groups": ["a group"] * 1000},
    ):
        answer = await signing_in(f"{portal.token(sub=sub, **claims)}\n").to(portal.server)
        assert answer.status == 200, (claims, answer)
        assert answer.body["user"]["portal_id"] == sub


async def test_a_wrong_claim_is_named(portal):
    now = int(time.time())
    wrong = {
        "sub": [ABSENT, None, "", "x" * 256, "a\0b", "\ud800", 7, True, ["one"]],
        "aud": [ABSENT, "", [], 7, portal.audience.upper(), portal.audience[:-1], ["another"]],
        "exp": [ABSENT, None, now * 1000, str(now + 60), [now], float("inf"), float("nan")],
        "iat": [now + 600, now * 1000, "today"],
        "nbf": [now + 600, "today"],
    }
    for claim, values in wrong.items():
        for value in values:
            await assert_refused(portal.server, portal.token(**{claim: value}), f"`{claim}`")
    for exp in (now - 1, now - 3600, 0, -1):
        await assert_refused(portal.server, portal.token(exp=exp), "has expired")
    await assert_refused(portal.server, portal.token(name="x" * 33_000), "longer than 32 KiB")


async def test_a_token_that_was_changed_is_refused(portal):
    header, claims, signature = portal.token().split(".")
    others = portal.token().split(".")[1]
    for token in (f"{header}.{others}.{signature}", f"{header}.{claims}."):
        await assert_refused(portal.server, token, "signed with")


async def test_no_token_chooses_its_own_algorithm(portal):
    claims = GOOD | {"aud": portal.audience}
    for algorithm in ("none", "None", "", None, ["HS256"], {}, "HS512", "PS256"):
        for secret in ("", PORTAL_SECRET):
            token = by_hand({"alg": algorithm}, claims, secret)
            await assert_refused(portal.server, token, "must be signed with")


async def test_what_is_no_token_is_refused(portal):
    headers = (b"{", b"[" * 20_000, b"\xff", [], {"alg": "ES256", "kid": 7}, {"crit": ["x"]})
    for token in ("", "a.b", "a.b.c", "..", "សុខ", "\ud800", "\0", *map(by_hand, headers)):
        await assert_refused(portal.server, token, "no well-formed JWT")
    for body in ({}, {"token": None}, {"token": 7}):
        answer = await Call("POST /auth/portal", body).to(portal.server)
        assert refusal(answer) == (422, "invalid_request")


async def test_only_the_secret_signs_where_one_is_set(server, openid):
    assert (await signing_in(by_hand({"alg": "HS256"})).to(server)).status == 200
    await assert_refused(server, portal_token(PORTAL_SECRET + "!"), "not signed with the portal's")
    await assert_refused(server, openid.keys["RS256"].token(), "must be signed with HS256")
    for claims in (b"{", b"[" * 20_000, ["sub"]):
        await assert_refused(server, by_hand({"alg": "HS256"}, claims), "no well-formed JWT")


async def test_only_a_listed_private_key_signs_for_a_provider(openid):
    claims, stranger = GOOD | {"aud": AUDIENCE}, SigningKey("ES256")
    public = openid.keys["RS256"].private.public_key()
    pem = public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
    for token, cause in (
        (by_hand({"alg": "HS256", "kid": "RS256"}, claims, pem), "with RS256 or ES256"),
        (by_hand({"alg": "RS256", "kid": "RS256"}, claims, pem), "none of the keys"),
        (openid.keys["ES256"].token(kid="RS256", **claims), "none of the keys"),
        (stranger.token(**claims), "none of the keys"),
        (stranger.token(kid=None, **claims), "none of the keys"),
    ):
        await assert_refused(openid.server, token, cause)


async def test_a_providers_token_needs_its_issuer_and_this_sites_audience(openid):
    key = openid.keys["RS256"]
    for issuer in (ABSENT, "", f"{ISSUER}/", ISSUER[:-1]):
        await assert_refused(openid.server, key.token(aud=AUDIENCE, iss=issuer), "`iss`")
    await assert_refused(openid.server, key.token(aud="hearts"), "HEARTS_PORTAL_AUDIENCE")


async def test_a_portals_token_is_no_access_token_and_is_never_logged(server):
    tokens = await signed_in(server, sub="a private sub", name="a private name")
    await assert_refused(server, tokens["access_token"], "not signed with the portal's")
    token = portal_token(sub=tokens["user"]["id"])
    assert refusal(await Call("GET /me", token=token).to(server)) == (401, "not_signed_in")
    assert "private" not in server.log
    assert token.partition(".")[0] not in server.log
