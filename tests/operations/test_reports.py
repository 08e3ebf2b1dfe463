"""`player` and `stats`."""

import json
import re
from datetime import UTC, datetime, time, timedelta, timezone

import pytest

from app.storage.schema import microseconds_of
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import gather_at_table, lose_a_match, move_once
from tests.support.portal import signed_in
from tests.support.servers import Server

pytestmark = pytest.mark.slow


async def test_player_shows_the_account_and_its_results_newest_first(server, member):
    player = await member(server)
    ticket = await take_ticket(player)
    payload, total = next(wins(ticket))
    await upload(player, sign(ticket, payload))
    left = await lose_a_match(player)
    server.run("void", left).check_returncode()
    user, own = player.tokens.user, (await player.leaderboard()).me
    rating = (await player.call("GET", "/me/rating"))["rating"]
    shown = server.run("player", user.username.upper()).stdout
    for line in (
        f"Name +{user.username}",
        f"Id +{user.id}",
        "Status +listed",
        rf"Rating +{rating}, rated matches 0 \(provisional\)",
        rf"Standing +rank {own.rank} of \d+, points 10, wins 1 \(1 offline\)",
        rf"{left} .* ranked +easy +online +left +0 +void\n\w{{32}} .* offline +won +{total} +10",
    ):
        assert re.search(f"^{line}$", shown, re.MULTILINE), shown


async def test_player_gives_a_terminal_nothing_to_obey(postgres_server):
    sub = "red\x1b[31m\u202e\nId 1"
    tokens = await signed_in(postgres_server, sub=sub, name="ដារា of the portal")
    shown = postgres_server.run("player", tokens["user"]["username"]).stdout
    assert "ដារា of the portal" in shown
    assert r"red\x1b[31m\u202e\nId 1" in shown


async def test_stats_counts_on_postgresql(postgres_server, member):
    await lose_a_match(await member(postgres_server))
    latest = json.loads(postgres_server.run("stats", "--json").stdout)[:2]
    assert all(sum(day[name] for day in latest) for name in ("players", "new_accounts", "matches"))


async def test_stats_counts_each_day_in_the_servers_zone(tmp_path, guest, member):
    # A zone in which it is about noon, so that the day cannot turn during the test.
    hours = 12 - datetime.now(UTC).hour
    zone = timezone(timedelta(hours=hours))
    midnight = datetime.combine(datetime.now(zone), time(), zone)
    with Server(tmp_path, timezone=f"Etc/GMT{-hours:+}") as server:
        regular, visitor, _idle = await member(server), await guest(server), await member(server)
        shared = await gather_at_table(regular, visitor)
        for each in (regular, visitor):
            await move_once(each, shared)
            await each.leave(shared.id)
        await regular.create_match("easy")
        edges = [midnight, midnight - timedelta(29)]
        moments = [microseconds_of(edge) - before for edge in edges for before in (0, 1)]
        for moment in moments:
            match_id = await lose_a_match(regular)
            await server.execute(
                f"UPDATE results SET finished_at = {moment} WHERE match_id = '{match_id}'"
            )
        await server.execute(
            f"UPDATE users SET created_at = {moments[1]} WHERE id = '{regular.tokens.user.id}'"
        )
        days, table = json.loads(server.run("stats", "--json").stdout), server.run("stats").stdout

    counts = {0: (2, 1, 2), 1: (1, 1, 1), 29: (1, 0, 1)}
    fields = ["date", "players", "new_accounts", "matches"]
    rows = [[f"{midnight - timedelta(age):%F}", *counts.get(age, (0, 0, 0))] for age in range(30)]
    assert days == [dict(zip(fields, row, strict=True)) for row in rows]
    assert [line.split() for line in table.splitlines()] == [
        list(map(str, row)) for row in (fields, *rows)
    ]
