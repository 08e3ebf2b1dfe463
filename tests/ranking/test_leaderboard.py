"""Every query, held against a count made by hand from the same results."""

import random
from datetime import UTC, datetime, timedelta
from itertools import product
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import insert

from app.auth.schema import users
from app.auth.sessions import Caller
from app.base.calendar import Period, day_of
from app.base.ids import new_id
from app.bots import Level
from app.ranking import leaderboard, rebuild, results
from app.ranking.leaderboard import BoardQuery, read_leaderboard
from app.ranking.rebuild import rebuild_boards_if_due
from app.ranking.results import Outcome, Result, record_all
from app.ranking.statistics import read_statistics
from tests.support.people import problem

ZONE = ZoneInfo("Asia/Phnom_Penh")
# A Wednesday, at half past midnight in Phnom Penh, where the week began in the month before.
NOW = datetime(2026, 9, 1, 17, 30, tzinfo=UTC)
STARTS = {
    "all": datetime(2000, 1, 1, tzinfo=ZONE),
    "month": datetime(2026, 9, 1, tzinfo=ZONE),
    "week": datetime(2026, 8, 31, tzinfo=ZONE),
    "day": datetime(2026, 9, 2, tzinfo=ZONE),
}
POINTS = {"easy": 10, "normal": 30, "expert": 100}


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=NOW)
    for module in (leaderboard, results):
        monkeypatch.setattr(module, "now", lambda: clock.now)
    return clock


@pytest.fixture
async def database(database):
    await rebuild_boards_if_due(database, ZONE)
    return database


async def record(connection, match_id, user_id, outcome, offline=False):
    await record_all(connection, [Result(match_id, user_id, outcome, offline)])


async def add_user(connection, name):
    user_id = new_id()
    row = {"id": user_id, "username": name, "name_key": name, "created_at": NOW}
    await connection.execute(insert(users), row)
    return Caller(user_id, name, "")


def by_hand(played, difficulty, period, sort, source):
    wins = {}
    for game in played:
        is_counted = game.who.username and game.won and game.ranked and game.at >= STARTS[period]
        if (
            is_counted
            and difficulty in (None, game.level)
            and not (game.offline and source == "online")
        ):
            wins.setdefault(game.who, []).append(game)
    entries = [
        {
            "user_id": who.id,
            "username": who.username,
            "points": sum(POINTS[game.level] for game in own),
            "wins": len(own),
            "offline_wins": sum(game.offline for game in own),
            "best": min(game.total for game in own),
        }
        for who, own in sorted(wins.items())
    ]
    value = (lambda e: -e["points"]) if sort == "points" else (lambda e: e["best"])
    ranked = [e | {"rank": 1 + sum(value(other) < value(e) for other in entries)} for e in entries]
    return sorted(ranked, key=value)


async def test_every_parameter_agrees_with_a_count_by_hand(database, clock):
    chance = random.Random(1)
    async with database.write() as connection:
        people = [await add_user(connection, f"p{n}" if n else None) for n in range(14)]
        edges = [
            STARTS[p] + timedelta(seconds=s) for p in ("month", "week", "day") for s in (-1, 0)
        ]
        moments = sorted(chance.choice([*edges, NOW, NOW - timedelta(40)]) for _ in range(160))
        played = []
        for clock.now in moments:
            game = SimpleNamespace(
                who=chance.choice(people),
                level=chance.choice(["easy", "easy", "normal", "expert"]),
                won=chance.random() < 0.7,
                ranked=chance.random() < 0.9,
                offline=chance.random() < 0.4,
                total=chance.randrange(20, 28),
                at=clock.now,
            )
            outcome = Outcome(
                0, Level(game.level), game.ranked, game.won, False, game.total, 9, 0, 0
            )
            await record(connection, new_id(), game.who.id, outcome, offline=game.offline)
            played.append(game)
    clock.now, ties = NOW, 0
    async with database.snapshot() as connection:
        for choice in product([None, *POINTS], STARTS, ["points", "best"], ["all", "online"]):
            expected, me = by_hand(played, *choice), chance.choice(people)
            query = dict(zip(["difficulty", "period", "sort", "source"], choice, strict=True))
            own = next((e for e in expected if e["username"] == me.username), None)
            ties += len(expected) - len({entry["rank"] for entry in expected})

            async def read(me=me, query=query, **more):
                board = await read_leaderboard(connection, BoardQuery(**query, **more), me, ZONE)
                return board.model_dump()

            assert await read() == {"entries": expected, "total": len(expected), "me": own}
            offset = chance.randrange(14)
            assert (await read(limit=3, offset=offset))["entries"] == expected[offset : offset + 3]
            first = max(0, min(expected.index(own) - 1, len(expected) - 3)) if own else 0
            assert (await read(limit=3, around="me"))["entries"] == expected[first : first + 3]
    assert ties > 50


async def test_past_boards_stay_whole_through_later_wins_and_a_recount(
    database, clock, monkeypatch
):
    chance, played = random.Random(3), []
    async with database.write() as connection:
        people = [await add_user(connection, f"p{n}") for n in range(5)]
        for hours in sorted(chance.sample(range(24 * 45), 70)):
            clock.now = NOW + timedelta(hours=hours)
            who, total = chance.choice(people), chance.randrange(20, 28)
            outcome = Outcome(0, Level.EASY, True, True, False, total, 9, 0, 0)
            await record(connection, new_id(), who.id, outcome)
            played.append((who.username, clock.now, total))

    async def check(zone):
        for period, label in (("day", "%F"), ("week", "%G %V"), ("month", "%Y %m")):
            for _, moment, _ in played[::5]:
                day, totals = moment.astimezone(zone).date(), {}
                for name, at, total in played:
                    if at.astimezone(zone).strftime(label) == day.strftime(label):
                        totals.setdefault(name, []).append(total)
                async with database.read() as connection:
                    query = BoardQuery(period=period, date=day)
                    board = await read_leaderboard(connection, query, None, zone)
                assert board.total == len(totals)
                assert {e.username: (e.points, e.best) for e in board.entries} == {
                    name: (10 * len(own), min(own)) for name, own in totals.items()
                }

    await check(ZONE)
    monkeypatch.setattr(rebuild, "WINS_AT_ONCE", 4)
    await rebuild_boards_if_due(database, ZoneInfo("America/Lima"))
    await check(ZoneInfo("America/Lima"))


async def test_every_page_of_a_board_with_long_ties_is_a_slice_of_the_whole(database, clock):
    totals = [7] * 5 + [8] + [10] * 7
    random.Random(2).shuffle(totals)
    async with database.write() as connection:
        people = [await add_user(connection, f"p{n}") for n in range(len(totals))]
        for who, total in zip(people, totals, strict=True):
            outcome = Outcome(0, Level.EASY, True, True, False, total, 9, 0, 0)
            await record(connection, new_id(), who.id, outcome)
    whole = [who for _, who in sorted(zip(totals, people, strict=True))]
    names = [who.username for who in whole]
    async with database.snapshot() as connection:

        async def page(me, **query):
            board = await read_leaderboard(connection, BoardQuery(sort="best", **query), me, ZONE)
            return [entry.username for entry in board.entries]

        for (place, me), limit in product(enumerate(whole), [1, 2, 5, 12, 20]):
            assert await page(None, limit=limit, offset=place) == names[place : place + limit]
            first = max(0, min(place - limit // 2, len(whole) - limit))
            assert await page(me, limit=limit, around="me") == names[first : first + limit]


async def test_statistics_sum_up_the_ranked_matches(database, clock):
    games = [(True, 40, 10), (True, 20, 8), (True, 35, 9), (False, 100, 9), (True, 30, 9)]
    async with database.write() as connection:
        player = await add_user(connection, "dara")
        for won, total, hands in games:
            clock.now += timedelta(hours=1)
            outcome = Outcome(0, Level.NORMAL, True, won, False, total, hands, queens=2, moons=won)
            await record(connection, new_id(), player.id, outcome)
        await record(connection, new_id(), player.id, outcome._replace(ranked=False))
        statistics = await read_statistics(connection, player.id)
    assert statistics.normal.model_dump() == {
        "played": 5,
        "won": 4,
        "best": 20,
        "points_per_hand": 5.0,
        "queens": 10,
        "moons": 4,
        "streak": 1,
        "best_streak": 3,
        "ranking_points": 120,
    }
    assert (statistics.easy.played, statistics.easy.best) == (0, None)


async def test_a_change_of_time_zone_recounts_the_periods(database, clock):
    clock.now = NOW - timedelta(hours=1)
    async with database.write() as connection:
        player = await add_user(connection, "dara")
        await record(
            connection,
            new_id(),
            player.id,
            Outcome(0, Level.EASY, True, True, False, 5, 9, 0, 0),
        )
    clock.now = NOW
    for zone, listed in [(ZONE, 0), (ZoneInfo("UTC"), 1), (ZoneInfo("America/Lima"), 1), (ZONE, 0)]:
        await rebuild_boards_if_due(database, zone)
        async with database.read() as connection:
            assert (
                await read_leaderboard(connection, BoardQuery(period="day"), None, zone)
            ).total == listed


def test_periods_are_calendar_ones_in_the_zone():
    for period in ("month", "week", "day"):
        assert Period(period).first_day(day_of(NOW, ZONE)) == STARTS[period].date()


@pytest.mark.parametrize(
    "query",
    [
        {"limit": 0},
        {"limit": 101},
        {"offset": -1},
        {"offset": 10**30},
        {"period": "year"},
        {"date": "2026-02-30"},
        {"date": "0"},
        {"date": "2026-02-03T00:00:00-07:00"},
        {"sort": "1;--"},
        {"around": "you"},
        {"difficulty": "hard"},
        {"source": "offline"},
    ],
)
async def test_a_parameter_out_of_range_is_refused_by_name(server, visitor, query):
    with problem(422, "invalid_request") as refusal:
        await visitor(server).leaderboard(**query)
    assert next(iter(query)) in refusal.value.detail
