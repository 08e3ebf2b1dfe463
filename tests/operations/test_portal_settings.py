"""A wrong portal setting stops the start with one line, which names it and shows no secret."""

import json

import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from app.auth.portal_tokens import PortalTokens
from app.base.errors import SetupError
from app.settings import Settings
from app.web.problems import ProblemError
from tests.support.key_server import ISSUER, SigningKey
from tests.support.portal import PORTAL_SECRET, portal_token

SECRET, KEYS = "hunter2 " * 4 + "!", "https://id.example/keys"
KEY = SigningKey("one")
PEM = KEY.private.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
WRONG = {
    "base_path": {
        "https://example.org/games": "write only its path",
        "/my games": "has ' '",
        "/games?x=1": "has '?'",
        "/{games}": "has '{'",
        "/ល្បែង": "has 'ល'",
        "/a\nb": r"has '\n'",
        "/games/../hearts": "drop the dots",
    },
    "embed_origins": {
        "*": "no origin",
        "portal.example": "no origin",
        "https://*.portal.example": "no origin",
        "https://portal.example/games": "no origin",
        "https://portal.example;script-src": "a host has only",
        "https://ល្បែង.example": "a host has only",
    },
    "portal_secret": {
        "hunter2": "at least 32 bytes",
        "x" * 31: "at least 32 bytes",
        PEM.decode(): "set HEARTS_PORTAL_JWKS_URL",
        json.dumps(KEY.listed()): "set HEARTS_PORTAL_JWKS_URL",
    },
    "portal_jwks_url": dict.fromkeys(
        [
            "id.example/keys",
            "file:///keys",
            "https://",
            "https://a:99999",
            "https://me:hunter2@a b",
        ],
        "write a URL like",
    ),
    "portal_issuer": {ISSUER: "alone checks no token"},
    "registration": {"closed": "write on or off"},
    "operator_key": {"hunter2": "at least 32 bytes", f"{SECRET}\n": "no line break"},
}
CASES = [({name: value}, cause) for name in WRONG for value, cause in WRONG[name].items()] + [
    ({"portal_jwks_url": KEYS}, "needs HEARTS_PORTAL_ISSUER"),
    ({"portal_secret": SECRET, "portal_jwks_url": KEYS, "portal_issuer": ISSUER}, "set only one"),
]


@pytest.fixture
def read(monkeypatch):
    def with_variables(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"HEARTS_{name.upper()}", value)
        return Settings.from_environment()

    return with_variables


@pytest.mark.parametrize(("settings", "cause"), CASES, ids=range(len(CASES)))
def test_a_wrong_setting_is_named_with_its_cause(read, settings, cause):
    with pytest.raises(SetupError) as caught:
        read(**settings)
    (line,) = str(caught.value).splitlines()
    assert line.startswith(f"HEARTS_{next(iter(settings)).upper()}")
    assert cause in line
    assert "hunter2" not in line


def test_empty_settings_change_nothing(read):
    unset = read()
    assert read(**dict.fromkeys([*WRONG, "portal_audience"], "")) == unset
    assert (unset.has_portal, unset.registration, unset.portal_audience) == (False, True, "hearts")


@pytest.mark.parametrize(("typed", "path"), [("/", ""), ("a/b/", "/a/b"), (" //a//b ", "/a/b")])
def test_a_base_paths_slashes_are_forgiven(read, typed, path):
    assert read(base_path=typed).base_path == path


async def test_a_secret_is_counted_in_bytes_and_used_as_utf_8(read):
    tokens = PortalTokens(read(portal_secret="ក" * 11), None)
    assert (await tokens.user_of(portal_token(("ក" * 11).encode(), sub="one"))).id == "one"


async def test_an_issuer_binds_a_secrets_tokens_too(read):
    tokens = PortalTokens(read(portal_secret=PORTAL_SECRET, portal_issuer=ISSUER), None)
    assert (await tokens.user_of(portal_token(sub="one", iss=ISSUER))).id == "one"
    with pytest.raises(ProblemError, match="another `iss`"):
        await tokens.user_of(portal_token(iss="https://other.example"))
