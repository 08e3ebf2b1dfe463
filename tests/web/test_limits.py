import asyncio
import time
from contextlib import AsyncExitStack, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from hearts_client import ApiError
from tests.support.offline import take_ticket
from tests.support.people import PASSWORD, new_name, play_to_the_end, problem, win_a_match, wire
from tests.support.servers import Server

pytestmark = pytest.mark.slow

OWN_CLIENT = "https://cards.example"


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("limited"), rate_limits="on", allowed_origins=OWN_CLIENT
    ) as made:
        yield made


@pytest.fixture
async def http(limited):
    async with httpx.AsyncClient(
        base_url=f"{limited.url}/api/v1", trust_env=False, timeout=60
    ) as made:
        yield made


async def within_one_window(seconds):
    """Rates count by the clock's minute, so a test must not straddle two."""
    left = 60 - time.time() % 60
    await asyncio.sleep(left if left < seconds else 0)


async def test_a_body_may_be_256_kib_however_it_is_sent(http):
    async def in_chunks(body):
        yield body[:1000]
        yield body[1000:]

    headers = {"content-type": "application/json"}
    for size, status in [(256 * 1024, 401), (256 * 1024 + 1, 413)]:
        body = b'{"refresh_token": "x"}'.ljust(size)
        for content in (body, in_chunks(body)):
            assert (
                await http.post("/auth/refresh", content=content, headers=headers)
            ).status_code == status


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[" * 100_000, "nest"),
        (b"{", "not JSON"),
        (b'{"username": "\xff"}', "UTF-8"),
        (b"[]", "JSON object"),
        (b'{"username": 1' + b"0" * 5000 + b"}", "JSON"),
        (b'{"username": NaN, "password": "hunter2"}', "username"),
        (b'{"username": "a\\ud800", "password": "hunter2 hunter2"}', "username"),
    ],
    ids=range(7),
)
async def test_a_bad_body_is_a_problem_that_names_its_cause(http, body, cause):
    answer = await http.post(
        "/auth/register", content=body, headers={"content-type": "application/json"}
    )
    assert (answer.status_code, answer.headers["content-type"]) == (422, "application/problem+json")
    assert cause in answer.json()["detail"]
    assert "hunter2" not in answer.text


async def test_unknown_routes_and_methods_are_problems_too(http):
    assert (await http.get("/nowhere")).json()["code"] == "not_found"
    assert (await http.put("/info")).json()["code"] == "method_not_allowed"


async def test_guessing_is_slowed_without_locking_the_owner_out(http):
    def login(password, address):
        form = {"username": name, "password": password}
        return http.post("/auth/login", json=form, headers={"X-Forwarded-For": address})

    name, home = new_name(), "203.0.113.1"
    await http.post(
        "/auth/register",
        json={"username": name, "password": PASSWORD},
        headers={"X-Forwarded-For": home},
    )
    await within_one_window(15)
    from_one = await asyncio.gather(*(login("a wrong guess", "198.51.100.1") for _ in range(12)))
    assert sorted(answer.status_code for answer in from_one) == [401] * 10 + [429] * 2
    from_many = await asyncio.gather(*(login("a wrong guess", f"192.0.2.{n}") for n in range(25)))
    refused = [answer for answer in from_many if answer.status_code == 429]
    assert len(refused) == 5
    assert 1 <= int(refused[0].headers["retry-after"]) <= 60
    assert (await login(PASSWORD, home)).status_code == 200
    assert (await login("a wrong guess", "198.51.100.1")).status_code == 429
    assert (await login(PASSWORD, "198.51.100.1")).status_code == 200


async def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(tmp_path):
    with Server(tmp_path, rate_limits="on", trusted_proxies="10.0.0.0/8") as server:
        await within_one_window(6)
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            form = {"username": "somebody", "password": PASSWORD}
            answers = [
                await http.post(
                    "/api/v1/auth/login", json=form, headers={"X-Forwarded-For": f"192.0.2.{n}"}
                )
                for n in range(11)
            ]
    assert [answer.status_code for answer in answers] == [401] * 10 + [429]


async def test_codes_cannot_be_guessed_at_speed(limited, guest):
    guesser = await guest(limited)
    await within_one_window(3)
    for attempt in range(10):
        with problem(404, "unknown_code"):
            await guesser.join(f"{attempt:08}")
    with problem(429, "rate_limited") as refusal:
        await guesser.join("00000011")
    assert 1 <= refusal.value.retry_after <= 60


async def test_of_codes_sent_at_once_only_the_wrong_ones_count(limited, guest):
    host, friend, guesser = [await guest(limited) for _ in range(3)]
    live, dead = [await host.create_match("easy", humans=3) for _ in range(2)]
    await host.leave(dead.id)

    async def statuses(client, codes):
        answers = await asyncio.gather(*map(client.join, codes), return_exceptions=True)
        return sorted(each.status if isinstance(each, ApiError) else 200 for each in answers)

    await within_one_window(10)
    assert await statuses(friend, [live.code, dead.code] * 20) == [200] * 20 + [404] * 20
    assert await statuses(guesser, [f"{n:08}" for n in range(30)]) == [404] * 10 + [429] * 20
    assert await statuses(guesser, [live.code]) == [429]


async def test_thirty_unfinished_matches_and_a_hundred_ranked_ones_a_day(limited, guest):
    player = await guest(limited)
    made = [await player.create_match("easy", idempotency_key=str(n)) for n in range(30)]
    with problem(429, "too_many_matches"):
        await player.create_match("easy")
    assert (await player.create_match("easy", idempotency_key="29")).id == made[-1].id
    for _ in range(70):
        await player.leave(made.pop().id)
        made.append(await player.create_match("easy"))
    await player.leave(made.pop().id)
    with problem(429, "daily_match_limit"):
        await player.create_match("normal")
    assert not (await player.create_match("easy", practice=True)).ranked


async def test_a_guest_brings_no_more_ranked_matches_than_the_account_could_have_started(
    limited, member, guest
):
    account, visitor = await member(limited), await guest(limited)
    within, _ = await win_a_match(visitor)
    started = len(await visitor.matches())
    beyond, _ = await win_a_match(visitor)
    unfinished = await visitor.create_match("normal")
    for _ in range(100 - started):
        await account.leave((await account.create_match("easy")).id)

    await visitor.login(account.tokens.user.username, PASSWORD)
    kinds = [await account.match(each.id) for each in (within, beyond, unfinished)]
    assert [(each.kind, each.ranking_points) for each in kinds] == [
        ("ranked", 10),
        ("practice", 0),
        ("practice", None),
    ]
    assert (await account.leaderboard()).me.points == 10
    assert (await account.call("GET", "/me/stats"))["easy"]["played"] == started


async def test_sixty_pricings_a_minute_and_any_number_of_looks_at_what_is_stored(limited, guest):
    player = await guest(limited)
    await play_to_the_end(player, (await player.create_match("easy", rules={"hands": 1})).id)
    await within_one_window(20)
    async with limited.database() as database:

        async def unprice():
            async with database.write() as connection:
                await connection.exec_driver_sql("DELETE FROM prices")

        for _ in range(60):
            await unprice()
            priced = await player.call("GET", "/me/progress")
        assert await player.call("GET", "/me/progress") == priced
        await unprice()
    with problem(429, "rate_limited"):
        await player.call("GET", "/me/progress")


async def test_twenty_tickets_a_day(limited, guest):
    player = await guest(limited)
    assert len({(await take_ticket(player))["seed"] for _ in range(20)}) == 20
    with problem(429, "daily_ticket_limit"):
        await take_ticket(player)


async def test_the_sixth_guest_of_a_day_keeps_its_wins(limited, member, guest, visitor):
    name = new_name()
    await member(limited, name)
    for _ in range(5):
        earlier = await guest(limited)
        await earlier.create_match("easy")
        await earlier.login(name, PASSWORD)
    sixth = await guest(limited)
    await win_a_match(sixth)
    as_guest = visitor(limited, sixth.tokens)
    await sixth.login(name, PASSWORD)
    assert (await sixth.leaderboard()).me is None
    await as_guest.register(new_name(), PASSWORD)
    assert (await as_guest.leaderboard()).me.points == 10


async def test_only_guests_with_matches_count_and_one_that_waited_is_taken_in_later(
    limited, member, guest
):
    account = await member(limited)

    async def joins(has_played):
        player = await guest(limited)
        if has_played:
            await player.create_match("easy")
        waiting = {"refresh_token": player.tokens.refresh_token}
        await player.login(account.tokens.user.username, PASSWORD)
        return player.tokens.guest_joined, waiting

    assert [(await joins(has_played))[0] for has_played in (False, True) * 5] == [True] * 10
    assert (await joins(False))[0]
    has_joined, waiting = await joins(True)
    assert not has_joined
    assert await account.call("POST", "/me/guests", waiting) == {"guest_joined": False}
    await limited.execute(f"DELETE FROM account_changes WHERE user_id = '{account.tokens.user.id}'")
    assert await account.call("POST", "/me/guests", waiting) == {"guest_joined": True}
    assert len(await account.matches()) == 6
    other = await member(limited)
    for refused in (waiting, {"refresh_token": account.tokens.refresh_token}):
        with problem(401, "bad_refresh_token"):
            await other.call("POST", "/me/guests", refused)


async def test_a_flood_of_frames_or_of_sockets_is_closed_with_4429(limited, guest):
    player = await guest(limited)
    ids = [(await player.create_match("easy")).id for _ in range(21)]
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(wire(player, each)) for each in ids[:20]]
        async with wire(player, ids[20], hello=False) as one_more:
            await one_more.send({"type": "hello", "token": player.tokens.access_token})
            assert await one_more.close_code() == 4429
        with suppress(ConnectionClosed):
            for _ in range(1000):
                await tables[0].send({"type": "ping"})
        assert await tables[0].close_code() == 4429


async def test_a_move_is_answered_ahead_of_a_flood_of_sign_ins(limited, guest, visitor):
    async def sign_in(number):
        with suppress(ApiError):
            await flooder.login(f"nobody {number}", PASSWORD)

    player, flooder = await guest(limited), visitor(limited)
    async with wire(player, (await player.create_match("easy")).id) as table:
        flood = [asyncio.create_task(sign_in(number)) for number in range(60)]
        await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
        assert (await table.move())["type"] == "state"
        assert not all(task.done() for task in flood)
        await asyncio.gather(*flood)


async def test_a_listed_origin_may_call_from_a_browser_and_no_other(http):
    for origin, is_allowed in [(OWN_CLIENT, True), ("https://elsewhere.example", False)]:
        answer = await http.post("/auth/guest", headers={"Origin": origin})
        assert (answer.headers.get("access-control-allow-origin") == origin) == is_allowed
        assert ("set-cookie" in answer.headers) == is_allowed
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        asking["Access-Control-Request-Headers"] = "authorization, content-type, idempotency-key"
        assert (await http.options("/matches", headers=asking)).is_success == is_allowed
