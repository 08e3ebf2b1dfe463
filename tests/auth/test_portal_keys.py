"""A provider's keys rotate, and its server may be slow, away or wrong."""

import asyncio
import gzip
from contextlib import suppress
from types import SimpleNamespace

import pytest

from app.auth import key_server, portal_keys
from app.auth.key_server import KeyServer
from app.auth.portal_keys import PortalKeys
from app.web import limits
from app.web.problems import Fault, ProblemError
from tests.support.key_server import ISSUER, MockKeyServer, SigningKey
from tests.support.people import eventually, make_a_move
from tests.support.portal import refusal, signing_in
from tests.support.servers import Server

OLD, NEW = SigningKey("old"), SigningKey("new")


@pytest.fixture
def provider():
    with MockKeyServer() as made:
        made.publish(OLD.listed())
        yield made


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it."""
    stopped = SimpleNamespace(now=10.0**6)
    for module in (portal_keys, limits):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: stopped.now))
    return stopped


@pytest.fixture
async def keys(provider, clock):
    server = KeyServer(provider.url)
    yield PortalKeys(server)
    await server.close()


async def accepts(keys, key, **claims):
    return await keys.signer_of(key.token(**claims).encode()) is not None


async def assert_unavailable(keys, key, cause):
    with pytest.raises(ProblemError, match=cause) as caught:
        await accepts(keys, key)
    assert caught.value.fault is Fault.PORTAL_UNAVAILABLE
    assert caught.value.response().headers["retry-after"] == "5"


async def test_a_crowd_shares_one_fetch_and_later_tokens_need_none(provider, keys):
    assert all(await asyncio.gather(*(accepts(keys, OLD) for _ in range(100))))
    assert await accepts(keys, OLD)
    assert provider.fetches == 1


@pytest.mark.parametrize("kid", ["new", "old", None])
async def test_a_new_key_works_at_once_whatever_it_is_called(provider, keys, kid):
    assert await accepts(keys, OLD)
    provider.publish((new := SigningKey(kid)).listed())
    assert await accepts(keys, new)
    assert not await accepts(keys, OLD)


async def test_a_withdrawn_key_ends_though_no_token_asks_for_a_new_one(provider, keys, monkeypatch):
    async def is_refused():
        return not await accepts(keys, OLD)

    monkeypatch.setattr(portal_keys, "REFRESH_SECONDS", 0.01)
    assert await accepts(keys, OLD)
    provider.publish(NEW.listed())
    refreshing = asyncio.create_task(keys.keep_fresh())
    await eventually(is_refused)
    refreshing.cancel()
    with suppress(asyncio.CancelledError):
        await refreshing


async def test_unknown_kids_cannot_flood_the_provider_or_keep_a_new_key_out(provider, keys, clock):
    for number in range(100):
        assert not await accepts(keys, NEW, kid=f"made up {number}")
    assert (provider.fetches, await accepts(keys, OLD)) == (3, True)
    provider.publish(OLD.listed(), NEW.listed())
    clock.now += 5
    assert not await accepts(keys, NEW, kid="made up")
    assert (await accepts(keys, NEW), provider.fetches) == (True, 4)


async def test_bad_signatures_under_a_known_kid_do_not_hold_up_a_rotation(provider, keys):
    assert await accepts(keys, OLD)
    for _ in range(100):
        assert not await accepts(keys, NEW, kid="old")
    assert provider.fetches == 1 + 3
    provider.publish(NEW.listed())
    assert await accepts(keys, NEW)


async def test_known_keys_outlast_their_server_for_a_day(provider, keys, clock):
    assert await accepts(keys, OLD)
    provider.go_down()
    clock.now += 86_000
    await assert_unavailable(keys, NEW, "cannot be reached")
    assert await accepts(keys, OLD)
    assert not await accepts(keys, NEW, kid="old")
    clock.now += 1000
    await assert_unavailable(keys, OLD, "cannot be reached")


GZIPPED = b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((500, b""), "status 500"),
        ((302, b""), "status 302"),
        ((200, b""), "no JSON Web Key Set"),
        ((200, b"<html>Sign in to this network"), "no JSON Web Key Set"),
        ((200, b'{"keys": [{"kid": "\xff"}]}'), "no JSON Web Key Set"),
        ((200, b'{"keys": null}'), "no JSON Web Key Set"),
        ((200, b'{"keys": [{"a":' + b"[" * 100_000), "no JSON Web Key Set"),
        ((200, b'{"jwks_uri": "/keys"}'), "discovery document"),
        ((200, b" " * 300_000), "more than 256 KiB"),
        ((None, GZIPPED + gzip.compress(b" " * 300_000)), "more than 256 KiB"),
        ((None, GZIPPED + b"not gzip"), "cannot be reached"),
        ((None, b"SSH-2.0\r\n\r\n"), "cannot be reached"),
        ((None, b""), "cannot be reached"),
    ],
    ids=range(13),
)
async def test_rubbish_is_named_loses_no_key_and_is_got_over(provider, keys, answer, cause):
    assert await accepts(keys, OLD)
    provider.answer = answer
    await assert_unavailable(keys, NEW, cause)
    assert await accepts(keys, OLD)
    provider.publish(NEW.listed())
    assert await accepts(keys, NEW)


@pytest.mark.filterwarnings("ignore::jwt.warnings.InsecureKeyLengthWarning")
async def test_keys_that_must_not_sign_are_passed_over(provider, keys):
    weak = SigningKey("weak", "RS256", bits=1024)
    unfit = [weak.listed(), NEW.listed(is_private=True), NEW.listed(use="enc")]
    unfit += [{"kty": "oct", "k": "c2VjcmV0" * 8}, {"kty": "new"}, {}, "a key", None]
    for field in ("kty", "alg", "crv", "x"):
        unfit += [NEW.listed(**{field: value}) for value in (7, ["?"], {"?": 1}, "?", "none")]
    provider.publish(*unfit)
    await assert_unavailable(keys, NEW, "lists no RS256 or ES256 key")
    provider.publish(*unfit, OLD.listed())
    assert [await accepts(keys, key) for key in (OLD, NEW, weak)] == [True, False, False]


async def test_a_server_that_drips_is_given_up_on(provider, keys, monkeypatch):
    monkeypatch.setattr(key_server, "FETCH_SECONDS", 0.2)
    provider.is_quick.clear()
    await assert_unavailable(keys, OLD, "no whole answer in 0.2 seconds")


async def test_one_who_hangs_up_ends_nobody_elses_wait(provider, keys):
    provider.is_quick.clear()
    first, second = (asyncio.create_task(accepts(keys, OLD)) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    provider.is_quick.set()
    assert (await second, provider.fetches) == (True, 1)


PATIENT = """
from app.auth import key_server
key_server.FETCH_SECONDS = 1000
from app.cli import main
main()
"""


@pytest.mark.slow
async def test_a_slow_provider_holds_up_no_player_and_no_shutdown(tmp_path, provider, guest):
    async def is_fetching():
        return provider.fetches == 2

    settings = {"portal_jwks_url": provider.url, "portal_issuer": ISSUER}
    server = Server(tmp_path, **settings)
    server.launch(PATIENT)
    with server:
        assert (await signing_in(OLD.token()).to(server)).status == 200
        provider.is_quick.clear()
        waiting = [asyncio.create_task(signing_in(NEW.token()).to(server)) for _ in range(50)]
        await eventually(is_fetching)

        assert (await signing_in(OLD.token()).to(server)).status == 200
        player = await guest(server)
        async with player.table((await player.create_match("easy")).id) as table:
            await make_a_move(table)
        assert not any(each.done() for each in waiting)

        server.process.terminate()
        answers = await asyncio.gather(*waiting)
        assert set(map(refusal, answers)) == {(503, "portal_unavailable")}
        assert provider.fetches == 2
