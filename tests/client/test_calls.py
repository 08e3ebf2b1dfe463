"""REST calls: lost answers, errors, and the ways in."""

import asyncio
import copy
import pickle
import re
from datetime import UTC, date, datetime, timedelta

import httpx
import msgspec
import numpy as np
import pytest

from hearts_client import (
    ApiError,
    BadAnswerError,
    Client,
    ClosedError,
    HeartsError,
    NetworkError,
    RefusedError,
    Rules,
)
from hearts_client.rest import MOST_REPEATS
from tests.support.people import PASSWORD, eventually, new_name, problem, win_a_match
from tests.support.portal import new_sub, portal_token
from tests.support.services import free_port

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n"
WIFI_PAGE = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n<p>Sign in"
OTHER_API = b'HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{"hello": 1}'


def keys_in(relay):
    return re.findall(rb"Idempotency-Key: (\S+)", relay.sent)


@pytest.mark.parametrize("instead", [b"", BAD_GATEWAY])
async def test_lost_answers_make_one_account_and_one_match_for_each_call(
    relay, visitor, pauses, instead
):
    client, name = visitor(relay), new_name()
    relay.in_place_of_answers, relay.answers_to_lose = instead, 2
    assert (await client.register(name, PASSWORD)).username == name
    made = []
    for _ in range(2):
        relay.answers_to_lose = 2
        made.insert(0, (await client.create_match("easy")).id)
    assert [each.id for each in await client.matches()] == made
    assert (len(keys_in(relay)), len({*keys_in(relay)})) == (9, 3)


async def test_a_program_that_asks_again_after_an_error_gets_the_match_that_was_made(
    relay, guest, pauses
):
    client = await guest(relay)
    relay.answers_to_lose = MOST_REPEATS + 1
    with pytest.raises(httpx.TransportError) as caught:
        await client.create_match("easy")
    assert caught.value.code == "connection_lost"
    (unseen,) = await client.matches()
    assert (await client.create_match("easy")).id == unseen.id
    assert (await client.create_match("easy")).id != unseen.id


async def test_a_callers_own_key_is_the_one_sent(relay, guest):
    client = await guest(relay)
    first, again = [await client.create_match("easy", idempotency_key="mine") for _ in range(2)]
    assert (first.id, keys_in(relay)[-2:]) == (again.id, [b"mine", b"mine"])


@pytest.mark.parametrize(
    ("url", "kind", "code"),
    [
        ("http://127.0.0.1:{port}", httpx.ConnectError, "unreachable"),
        ("127.0.0.1:{port}", httpx.UnsupportedProtocol, "bad_url"),
        ("ws://127.0.0.1:{port}", httpx.UnsupportedProtocol, "bad_url"),
        ("http://127.0.0.1:{port}/#/join", httpx.UnsupportedProtocol, "bad_url"),
        ("http://127.0.0.1:port", httpx.InvalidURL, "bad_url"),
    ],
)
async def test_an_error_of_the_network_is_both_ours_and_httpxs(url, kind, code, pauses):
    async with Client(url.format(port=free_port())) as client:
        with pytest.raises(NetworkError) as caught:
            await client.guest()
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert isinstance(error, kind)
        assert (error.code, str(error)) == (code, f"{code}: {caught.value.detail}")
    assert pauses == []


async def test_no_answer_in_time_is_a_time_out(relay):
    relay.is_passing.clear()
    async with Client(relay.url, timeout=0.1) as client:
        with pytest.raises(httpx.TimeoutException) as caught:
            await client.leaderboard()
    assert (caught.value.code, caught.value.request.method) == ("timeout", "GET")


@pytest.mark.parametrize(("answer", "cause"), [(WIFI_PAGE, "text/html"), (OTHER_API, "no Tokens")])
async def test_an_answer_from_something_else_is_named(relay, visitor, answer, cause):
    relay.in_place_of_answers, relay.answers_to_lose = answer, 1
    with pytest.raises(BadAnswerError, match=cause):
        await visitor(relay).guest()


async def test_a_refused_name_has_its_reason(server, visitor):
    with problem(422, "bad_username") as refusal:
        await visitor(server).register("Guest", PASSWORD)
    assert refusal.value.reason == "reserved"


async def test_a_newer_servers_code_passes_through(relay, visitor):
    head = b"HTTP/1.1 409 Conflict\r\nContent-Type: application/problem+json\r\n\r\n"
    relay.in_place_of_answers, relay.answers_to_lose = head + b'{"code": "next_year"}', 1
    with problem(409, "next_year"):
        await visitor(relay).guest()


async def test_what_cannot_be_sent_is_named(server, guest):
    client = await guest(server)
    with pytest.raises(HeartsError, match=r"invalid_request.*set"):
        await client.call("POST", "/matches", {"difficulty": {"easy"}})
    with pytest.raises(HeartsError, match="invalid_request"):
        await client.create_match("easy", idempotency_key="two\nlines")
    for rules in (Rules(hands=np.int64(4)), {"hands": np.int64(4)}, Rules):
        with pytest.raises(HeartsError, match=r"invalid_request.*(int64|Meta)"):
            await client.create_match("easy", rules=rules)


@pytest.mark.parametrize(
    "error",
    [ApiError(429, "a", "b", 3), RefusedError("a", "b"), ClosedError(1, "b"), BadAnswerError("b")],
)
def test_an_error_can_cross_between_processes(error):
    for twin in (pickle.loads(pickle.dumps(error)), copy.copy(error)):
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


async def test_a_slow_renewal_does_not_bring_back_whoever_was_signed_in(server, relay, guest):
    client, other = await guest(relay), await guest(server)
    client.tokens = msgspec.structs.replace(client.tokens, access_token="stale")
    relay.hold_answers_to = b"/auth/refresh"
    asking = asyncio.create_task(client.leaderboard())
    await eventually(lambda: asyncio.sleep(0, not relay.is_passing.is_set()))
    client.tokens = other.tokens
    relay.is_passing.set()
    await asking
    assert await client.me() == other.tokens.user


async def test_a_portals_user_takes_in_a_guests_win_and_is_found_on_the_board(server, guest):
    client, sub = await guest(server), new_sub()
    await win_a_match(client)
    with problem(401, "bad_portal_token"):
        await client.portal(portal_token(aud="another game"))
    user = await client.portal(portal_token(sub=sub))
    assert (user.portal_id, user.guest) == (sub, False)
    # The server's zone, and the time of the win, may put it a day to either side.
    days = [datetime.now(UTC).date() + timedelta(shift) for shift in (-1, 0, 1)]
    boards = [await client.leaderboard(period="day", date=day) for day in days]
    assert [board.me.user_id for board in boards if board.me] == [user.id]
    for day in (date(2020, 2, 29), "2020-02-29"):
        assert (await client.leaderboard(period="week", date=day)).entries == []
