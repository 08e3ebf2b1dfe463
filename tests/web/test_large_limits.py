"""The limits that take too long to reach, on a real server whose numbers have been lowered."""

import asyncio
import itertools
import sys
from contextlib import AsyncExitStack

import httpx
import pytest

from tests.support.offline import play_offline, sign, take_ticket, upload, wins
from tests.support.operators import AS_OPERATOR, OPERATOR_KEY
from tests.support.people import PASSWORD, new_name, problem, wire
from tests.support.servers import Server

pytestmark = pytest.mark.slow

LOWERED = """
from app.web import limits
limits.WINDOW_SECONDS = 10**10
limits.HEADER_SECONDS = limits.BODY_SECONDS = 1
limits.SOCKETS_AN_ADDRESS = limits.WAITING_HASHES = limits.WAITING_REPLAYS = 2
limits.SLOW_GUESS_SECONDS = 0.5
for name, count in dict(
    REQUESTS_AN_ADDRESS=40, REQUESTS_A_USER=20, GUESTS_AN_ADDRESS=6, SIGN_INS_AN_ADDRESS=12,
    FAILED_SIGN_INS_AN_ADDRESS=8, ACCOUNTS_AN_ADDRESS=9, WRONG_CODES_AN_ADDRESS=3,
    RESULTS_A_USER=4, GUESSES_BY_STRANGERS=0,
).items():
    setattr(limits, name, getattr(limits, name)._replace(a_minute=count))
from app.cli import main
main()
"""
ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def lowered(tmp_path_factory):
    command = [sys.executable, "-c", LOWERED]
    with Server(
        tmp_path_factory.mktemp("lowered"), command, rate_limits="on", operator_key=OPERATOR_KEY
    ) as made:
        yield made


@pytest.fixture
async def newcomer(lowered):
    """Makes a client at an address of its own."""
    async with AsyncExitStack() as stack:

        async def make(signed_in_as=None):
            headers = {"X-Forwarded-For": next(ADDRESSES)}
            if signed_in_as:
                headers["Authorization"] = f"Bearer {signed_in_as.tokens.access_token}"
            url = f"{lowered.url}/api/v1"
            return await stack.enter_async_context(
                httpx.AsyncClient(
                    base_url=url, headers=headers, trust_env=False, verify=False, timeout=60
                )
            )

        yield make


@pytest.mark.parametrize(
    ("method", "path", "body", "is_signed_in", "allowed"),
    [
        ("GET", "/info", None, False, 40),
        ("GET", "/me", None, True, 20),
        ("POST", "/auth/guest", None, False, 6),
        (
            "POST",
            "/auth/recover",
            {"username": "ab", "password": PASSWORD, "recovery_code": "x"},
            False,
            8,
        ),
        ("POST", "/matches/join", {"code": "00000000"}, True, 3),
        ("POST", "/me/recovery-code", {"password": PASSWORD}, True, 11),
    ],
)
async def test_each_rate_is_refused_with_a_time_to_wait(
    newcomer, method, path, body, is_signed_in, allowed
):
    http = await newcomer()
    if is_signed_in:
        form = {"username": new_name(), "password": PASSWORD}
        token = (await http.post("/auth/register", json=form)).json()["access_token"]
        http.headers["Authorization"] = f"Bearer {token}"
    answers = [await http.request(method, path, json=body) for _ in range(allowed + 1)]
    assert [answer.status_code == 429 for answer in answers] == [False] * allowed + [True]
    assert int(answers[-1].headers["retry-after"]) > 0


async def test_full_queues_of_hashes_and_replays_say_that_the_server_is_busy(
    lowered, newcomer, member
):
    player = await member(lowered)
    ticket, http = await take_ticket(player), await newcomer(player)
    results = {"results": [sign(ticket, next(wins(ticket))[0])]}
    forms = [{"username": new_name(), "password": PASSWORD} for _ in range(8)]
    for path, bodies in (("/sync/results", [results] * 4), ("/auth/register", forms)):
        answers = await asyncio.gather(*(http.post(path, json=body) for body in bodies))
        refused = [answer for answer in answers if not answer.is_success]
        assert 0 < len(refused) <= len(answers) - 2
        assert {(each.status_code, each.json()["code"]) for each in refused} == {
            (503, "server_busy")
        }


async def test_only_accounts_that_are_made_count_against_an_address(newcomer):
    async def register(name):
        form = {"username": name, "password": PASSWORD}
        return (await http.post("/auth/register", json=form)).status_code

    http, names = await newcomer(), [new_name() for _ in range(10)]
    statuses = await asyncio.gather(*map(register, names[:8]))
    assert 503 in statuses
    statuses += [await register(name) for name in names]
    assert (statuses.count(201), statuses.count(429), statuses[-1]) == (9, 1, 429)


async def test_replays_count_by_the_result_and_an_upload_past_the_limit_records_none(
    lowered, member
):
    player = await member(lowered)
    ticket = await take_ticket(player)
    one, two, three, four = (sign(ticket, play_offline(ticket, index)[0]) for index in range(4))
    unfinished = sign(ticket, {"index": 9, "difficulty": "easy", "bots": 1, "moves": []})

    async def statuses(*results):
        return [status for status, _, _ in await upload(player, *results)]

    assert await statuses(one, one, unfinished) == ["credited", "duplicate", "rejected"]
    with problem(429, "rate_limited"):
        await upload(player, two, three, four)
    assert await statuses("x", one, two, three) == ["rejected", "duplicate", *["credited"] * 2]
    assert await statuses(one, two, three) == ["duplicate"] * 3
    with problem(429, "rate_limited"):
        await upload(player, four)


async def test_an_owner_gets_in_at_a_new_address_beside_a_guesser(lowered, newcomer):
    home, away, guesser = await newcomer(), await newcomer(), await newcomer()
    form = {"username": new_name(), "password": PASSWORD}
    await home.post("/auth/register", json=form)
    form["password"] = lowered.run("reset-password", form["username"]).stdout.strip()
    wrong = form | {"password": "a wrong guess"}
    guesses = [asyncio.create_task(guesser.post("/auth/login", json=wrong)) for _ in range(2)]
    # One is refused at once, because the other is in the slow lane.
    await asyncio.wait(guesses, return_when=asyncio.FIRST_COMPLETED)
    assert (await away.post("/auth/login", json=form)).status_code == 200
    assert [(await guess).status_code for guess in guesses] == [429, 429]
    # A stranger's wrong guess gets 429, so the reset has not made the owner one.
    assert (await home.post("/auth/login", json=wrong)).status_code == 401


async def test_an_address_has_only_so_many_sockets(lowered, guest):
    player = await guest(lowered)
    ids = [(await player.create_match("easy")).id for _ in range(3)]
    async with wire(player, ids[0]) as first, wire(player, ids[1]):
        async with wire(player, ids[2], hello=False) as third:
            assert await third.close_code() == 4429
        # Longer than headers may take, which must not count against a socket.
        await asyncio.sleep(1.2)
        assert await first.ask({"type": "ping"}) == {"type": "pong"}


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHost:", b""),
        (b"GET /api/v1/info HTTP/1.1\r\nHost: x\r\n\r\nGET /", b"HTTP/1.1 200"),
        (
            b"POST /api/v1/auth/login HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
            b"HTTP/1.1 408",
        ),
    ],
    ids=["silence", "headers", "second request", "body"],
)
async def test_a_request_that_never_ends_loses_its_connection(lowered, sent, answer):
    reader, writer = await asyncio.open_connection("127.0.0.1", lowered.port)
    writer.write(sent)
    assert (await asyncio.wait_for(reader.read(), 30))[:12] == answer
    writer.close()


async def test_an_address_past_its_limit_still_lets_the_operator_in(newcomer):
    http, path = await newcomer(), "/operator/results"
    guesses = [await http.get(path, headers={"Authorization": "Bearer guess"}) for _ in range(41)]
    assert [each.status_code for each in guesses] == [401] * 40 + [429]
    assert {(await http.get(path, headers=AS_OPERATOR)).status_code for _ in range(50)} == {200}
