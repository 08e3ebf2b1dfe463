"""The operator's routes, on a real server."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
import pytest

from app.base.ids import new_id
from app.bots import Level
from app.ranking import results
from app.ranking.results import Outcome, Result, record_all
from hearts_client.models import Tokens
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.operators import AS_OPERATOR, OPERATOR_KEY, FeedReader, history_as_fed
from tests.support.people import (
    PASSWORD,
    gather_at_table,
    lose_a_match,
    move_once,
    new_name,
    play_to_the_end,
)
from tests.support.portal import PORTAL_SECRET, portal_token
from tests.support.servers import Server

RESULTS = "/api/v1/operator/results"
WIN = Outcome(0, Level.EXPERT, True, True, False, 20, 9, 0, 0)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    with Server(folder, operator_key=OPERATOR_KEY, portal_secret=PORTAL_SECRET) as made:
        yield made


@pytest.fixture
def reader(game):
    return FeedReader(game).caught_up()


async def through_portal(client, sub):
    answer = await client.call("POST", "/auth/portal", {"token": portal_token(sub=sub)})
    client.tokens = msgspec.convert(answer, Tokens)
    return client


async def record_wins(game, client, how_many):
    won = [Result(new_id(), client.tokens.user.id, WIN) for _ in range(how_many)]
    async with game.database() as database, database.write() as connection:
        await record_all(connection, won)
    return [each.match_id for each in won]


@pytest.mark.parametrize("path", [f"{RESULTS}?limit=0", f"/api/v1/operator/users/{'0' * 32}"])
async def test_only_the_key_opens_a_route_and_without_one_there_is_none(game, server, member, path):
    players = (await member(game)).tokens.access_token
    wrong = [players, "", "ស" * 40, OPERATOR_KEY[:-1], f"{OPERATOR_KEY}x", OPERATOR_KEY.upper()]
    values = [f"Bearer {each}".strip().encode() for each in wrong]
    values += [b"Bearer \xff\xfe", f"Basic {OPERATOR_KEY}".encode(), OPERATOR_KEY.encode()]
    for headers in [{}, *({"Authorization": each} for each in values)]:
        refusal = game.get(path, headers=headers)
        assert (refusal.status_code, refusal.json()["code"]) == (401, "not_signed_in")
    for headers in ({}, AS_OPERATOR):
        absent = server.get(path, headers=headers)
        assert (absent.status_code, absent.json()) == (404, server.get("/api/v1/nothing").json())


@pytest.mark.parametrize(
    "query",
    [
        *({"limit": each} for each in (0, 1001, "all")),
        *({"after": each} for each in ("-1", "1.5", "null", "១", "1\n", "9" * 18, "9" * 5000)),
    ],
    ids=lambda query: repr(query)[:30],
)
def test_a_bad_cursor_or_limit_is_refused_by_name(game, query):
    refusal = game.get(RESULTS, params=query, headers=AS_OPERATOR)
    assert (refusal.status_code, refusal.json()["code"]) == (422, "invalid_request")
    assert refusal.json()["detail"].startswith(f"{next(iter(query))}: ")


async def test_a_result_is_a_row_of_the_history_with_whose_it_is(game, reader, visitor, member):
    sub = "<portal's> user ១"
    dara, sokha = await through_portal(visitor(game), sub), await member(game)
    ticket = await take_ticket(dara)
    await upload(dara, sign(ticket, next(wins(ticket))[0] | {"played_at": "2020-02-03T04:05:06Z"}))
    await lose_a_match(sokha)

    page = reader.page()
    assert page == await history_as_fed(dara, sub) + await history_as_fed(sokha)
    assert [(each["source"], each["left"], each["ranking_points"]) for each in page] == [
        ("offline", False, 10),
        ("online", True, 0),
    ]
    assert reader.page() == reader.page() == []
    later = await lose_a_match(dara)
    assert [each["match_id"] for each in reader.page()] == [later]


async def test_a_page_has_a_hundred_results_unless_told(game, reader, member):
    ids = await record_wins(game, await member(game), 1150)
    pages = [reader.page(), reader.page(limit=1000), reader.page(), reader.page()]
    assert [len(page) for page in pages] == [100, 1000, 50, 0]
    assert sorted(each["match_id"] for page in pages for each in page) == sorted(ids)


@pytest.mark.parametrize("way", ["register", "login", "portal"])
async def test_a_guests_results_appear_when_it_joins_an_account(game, reader, guest, member, way):
    visitor, account, sub = await guest(game), await member(game), new_name()
    early = [await lose_a_match(visitor) for _ in range(2)]
    later = await lose_a_match(account)
    assert [each["match_id"] for each in reader.page()] == [later]

    as_guest = visitor.tokens
    name = account.tokens.user.username if way == "login" else new_name()
    for expected in (early, []):  # The second time, the first answer was lost.
        visitor.tokens = as_guest
        await (
            through_portal(visitor, sub)
            if way == "portal"
            else getattr(visitor, way)(name, PASSWORD)
        )
        owner = visitor.tokens.user.id, sub if way == "portal" else None
        assert [
            (each["match_id"], each["user_id"], each["portal_id"]) for each in reader.page()
        ] == [(match_id, *owner) for match_id in expected]


@pytest.mark.parametrize("leavers", [[], ["account"], ["guest"], ["account", "guest"]], ids=str)
async def test_one_who_sat_as_account_and_as_guest_has_one_result_for_every_reader(
    game, guest, member, leavers
):
    """One reads before the guest joins, one only between that and the end, and one only after."""
    readers = [FeedReader(game).caught_up() for _ in range(3)]
    people = {"account": await member(game), "guest": await guest(game)}
    match = await gather_at_table(people["guest"], people["account"])
    for person in people.values():
        await move_once(person, match)
    for name in leavers:
        await people[name].leave(match.id)
    account, seen = people["account"], [readers[0].page(), [], []]

    await people["guest"].login(account.tokens.user.username, PASSWORD)
    await lose_a_match(await member(game))
    seen[1] += readers[1].page()
    if len(leavers) < 2:
        await play_to_the_end(account, match.id)

    (result,) = await history_as_fed(account)
    assert result["left"] == (len(leavers) == 2)
    for reader, before in zip(readers, seen, strict=True):
        rows = [each for each in before + reader.page() if each["match_id"] == match.id]
        assert [each["user_id"] for each in rows] == [result["user_id"]]
    assert rows == [result]


async def test_a_backend_finds_its_own_user_in_last_weeks_winner_and_the_public_cannot(
    game, visitor, guest, monkeypatch
):
    subs = [f"secret {new_name()}" for _ in range(2)]
    champion, newcomer = [await through_portal(visitor(game), sub) for sub in subs]
    await record_wins(game, newcomer, 3)
    last_week = datetime.now(ZoneInfo("Asia/Phnom_Penh")) - timedelta(7)
    monkeypatch.setattr(results, "now", lambda: last_week)
    await record_wins(game, champion, 2)

    board = game.get("/api/v1/leaderboard", params={"period": "week", "date": last_week.date()})
    (entry,) = board.json()["entries"]
    assert (entry["user_id"], entry["points"]) == (champion.tokens.user.id, 200)
    assert "secret" not in board.text
    assert game.get(f"/api/v1/operator/users/{entry['user_id']}", headers=AS_OPERATOR).json() == {
        "user_id": entry["user_id"],
        "username": entry["username"],
        "portal_id": subs[0],
    }
    for nobody in ((await guest(game)).tokens.user.id, new_id(), "%00"):
        assert game.get(f"/api/v1/operator/users/{nobody}", headers=AS_OPERATOR).status_code == 404
