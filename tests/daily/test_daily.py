import asyncio
from collections import Counter
from datetime import UTC, datetime, time, timedelta
from hashlib import sha256

import httpx
import msgspec
import pytest

from hearts_client import Rules
from tests.support.bare_http import Call
from tests.support.daily import EXPERT, NORMAL, lowest, play_hands, score_today
from tests.support.people import PASSWORD, move_once, new_name, problem, wire
from tests.support.venues import history

# With Experts in every seat, the lowest total after its four hands is shared.
TIED_SEED = sha256(b"tied 28").hexdigest()


def name(client):
    return client.tokens.user.username


def rows(daily):
    return [(each.rank, each.username, each.score) for each in daily.entries]


async def test_a_day_from_its_first_try_to_its_board(calendar, visitor, guest, member):
    with (
        calendar.server(name="one", secret_key="1" * 32) as one,
        calendar.server(name="two", secret_key="2" * 32) as two,
    ):
        stranger, scout = visitor(one), await guest(two)
        expert, twin, careless, quitter = [await member(node) for node in (one, two, one, two)]
        empty = await stranger.daily()
        assert (empty.date, empty.par, empty.players) == (str(calendar.today), None, 0)
        midnight = datetime.combine(calendar.today + timedelta(1), time(), calendar.zone)
        assert empty.ends_at == f"{midnight.astimezone(UTC):%FT%TZ}"
        assert await one.execute("SELECT * FROM deals") == []

        everyone = [expert, twin, careless, quitter, scout]
        matches = await asyncio.gather(*(each.begin_daily() for each in everyone))
        assert len({each.seed_hash for each in matches}) == 1
        match = matches[0]
        assert (match.kind, match.difficulty, match.rules) == ("daily", "expert", Rules(hands=4))
        assert not any([match.ranked, match.rated, match.hints, match.practice, match.seed])
        with problem(403, "hints_not_allowed"):
            await expert.call("GET", f"/matches/{match.id}/hint")

        par = await score_today(expert, EXPERT)
        assert await score_today(twin, EXPERT) == par
        poor, scouted = await score_today(careless, lowest), await score_today(scout)
        await play_hands(quitter, matches[3], NORMAL, hands=3)
        assert (await quitter.daily()).par is None
        await quitter.leave(matches[3].id)

        scores = {name(expert): par, name(twin): par, name(careless): poor}
        ranked = [
            (1 + sum(other < score for other in scores.values()), username, score)
            for username, score in sorted(scores.items(), key=lambda each: each[1])
        ]
        for client, score in (expert, par), (scout, scouted), (quitter, None), (stranger, None):
            daily = await client.daily()
            assert (rows(daily), daily.total, daily.players) == (ranked, 3, 4)
            spread = [(each.score, each.players) for each in daily.spread]
            assert spread == sorted(Counter([par, par, poor, scouted]).items())
            told = (daily.me and daily.me.score, daily.par, daily.streak)
            assert told == ((None, None, 0) if score is None else (score, par, 1))
        assert rows(await stranger.daily(limit=1, offset=1)) == ranked[1:2]

        again = await Call("POST /daily", token=quitter.tokens.access_token).to(two)
        assert (again.status, again.body["id"]) == (200, matches[3].id)
        assert again.body["status"] == "abandoned"
        (result,) = await history(expert)
        assert (result["daily"], result["ranking_points"]) == (str(calendar.today), 0)
        assert (await stranger.leaderboard()).total == 0

        assert one.run("unlist", name(twin)).returncode == 0
        assert one.run("void", match.id).returncode == 0
        daily = await expert.daily()
        assert (rows(daily), daily.players, daily.me) == ([(1, name(careless), poor)], 3, None)
        assert (await expert.begin_daily()).id == match.id

        assert one.run("unlist", name(twin), "--undo").returncode == 0
        assert name(twin) in [each.username for each in (await expert.daily()).entries]
        await scout.login(name(careless), PASSWORD)
        await twin.call("POST", "/me/delete", {"password": PASSWORD})
        daily = await scout.daily()
        assert (rows(daily), daily.total) == ([(1, name(careless), poor)], 1)
        assert {each.score for each in daily.spread} == {par, poor}
        assert daily.players == 2


async def test_a_try_resumes_across_midnight_and_counts_for_its_own_day(calendar, visitor, member):
    with calendar.server() as server:
        owl, lark = await member(server), await member(server)
        par = await score_today(lark, EXPERT)
        begun = await owl.begin_daily()
        await play_hands(owl, begun, NORMAL, hands=2)
    with calendar.server("tomorrow") as server:
        owl, lark = visitor(server, owl.tokens), visitor(server, lark.tokens)
        assert (await visitor(server).daily(date=calendar.today)).par == par
        assert (await lark.daily()).streak == 1
        assert [each.id for each in await owl.matches(status="playing")] == [begun.id]
        late = sum((await play_hands(owl, begun, NORMAL))[:4])
        yesterday, today = await owl.daily(date=calendar.today), await owl.daily()
        assert (yesterday.me.score, yesterday.players) == (late, 2)
        assert (today.me, today.match, today.players) == (None, None, 0)

        fresh = await owl.begin_daily()
        assert fresh.daily == today.date == str(calendar.today + timedelta(1))
        assert fresh.seed_hash != begun.seed_hash
        await play_hands(owl, fresh, lowest)
        streaks = [
            (await owl.daily(date=calendar.today + timedelta(n))).streak for n in range(-1, 4)
        ]
        assert streaks == [0, 1, 2, 2, 0]
        days = [str(calendar.today + timedelta(n)) for n in (-1, 0, 1)]
        assert await server.execute("SELECT day FROM deals ORDER BY day") == [(d,) for d in days]
        unplayed = await lark.daily(date=days[0])
        assert (unplayed.players, unplayed.par in range(4 * 26 + 1)) == (0, True)


async def test_a_hand_that_breaks_a_tie_is_no_part_of_the_score(calendar, member):
    with calendar.server() as server:
        await server.execute(f"INSERT INTO deals VALUES ('{calendar.today}', '{TIED_SEED}', 2, 0)")
        stayer, leaver = await member(server), await member(server)
        hands = await play_hands(stayer, await stayer.begin_daily(), EXPERT)
        assert sum(hands[4:]) > 0
        left = await leaver.begin_daily()
        await play_hands(leaver, left, EXPERT, hands=4)
        await leaver.leave(left.id)
        for client in stayer, leaver:
            daily = await client.daily()
            assert (daily.me.score, daily.match.hands) == (sum(hands[:4]), hands[:4])


async def test_a_guests_try_follows_it_unless_the_account_has_its_own(either_server, guest):
    player, username = await guest(either_server), new_name()
    first = await player.begin_daily()
    await move_once(player, first)
    await player.register(username, PASSWORD)
    scout = await guest(either_server)
    await score_today(scout)
    await scout.login(username, PASSWORD)
    daily = await scout.daily(date=first.daily)
    assert (daily.match.id, daily.me, daily.par) == (first.id, None, None)

    newcomer = await guest(either_server)
    score = await score_today(newcomer)
    await newcomer.register(new_name(), PASSWORD)
    daily = await newcomer.daily(date=first.daily, around="me", limit=1)
    assert rows(daily) == [(daily.me.rank, name(newcomer), score)]


async def test_racing_calls_begin_one_match_and_tell_no_card(either_server, guest):
    player = await guest(either_server)
    call = Call("POST /daily", token=player.tokens.access_token)
    answers = await asyncio.gather(*(call.to(either_server) for _ in range(6)))
    assert sorted(each.status for each in answers) == [200] * 5 + [201]
    (match,) = await player.matches()
    assert {each.body["id"] for each in answers} == {match.id}
    ((seed,),) = await either_server.execute(f"SELECT seed FROM deals WHERE day = '{match.daily}'")
    async with wire(player, match.id) as table:
        await player.leave(match.id)
    told = [answers, table.frames, await player.match(match.id), await player.daily()]
    assert seed not in msgspec.json.encode(told).decode()


@pytest.mark.parametrize(
    ("day", "status"),
    [("0001-01-01", 200), ("9999-12-31", 200), ("2026-02-30", 422), ("1798588800", 422), ("", 422)],
)
def test_any_day_may_be_asked_for_and_nothing_else(server, day, status):
    answer = server.get("/api/v1/daily", params={"date": day})
    assert answer.status_code == status
    assert answer.json()["par"] is None if status == httpx.codes.OK else "date" in answer.text
