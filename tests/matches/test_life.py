"""A match from its making to its end, on a real server."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import (
    PASSWORD,
    eventually,
    gather_at_table,
    move_once,
    play_to_the_end,
    win_a_match,
    wire,
)
from tests.support.servers import Server

DAY = 86_400_000_000
"""In the database's microseconds."""


async def history(client):
    return (await client.call("GET", "/me/history"))["results"]


async def expiry_of(client, match):
    return datetime.fromisoformat((await client.match(match.id)).expires_at)


async def age(server, match, days):
    """Moves all that has happened in the match so many days into the past."""
    for table, column in (("open_logs", "opened_at"), ("moves", "person_moved_at")):
        earlier = f"{column} = {column} - {days * DAY}"
        await server.execute(f"UPDATE {table} SET {earlier} WHERE match_id = '{match.id}'")


async def test_each_kind_says_what_it_allows(server, guest):
    player = await guest(server)
    made = [
        await player.create_match("easy"),
        await player.create_match("normal"),
        await player.create_match("expert", practice=True),
        await player.create_match("easy", humans=2, practice=True),
        await player.quick_match(),
    ]
    await player.leave(made[-1].id)
    assert [(m.kind, m.ranked, m.hints, bool(m.code), bool(m.expires_at)) for m in made] == [
        ("ranked", True, True, False, True),
        ("ranked", True, False, False, True),
        ("practice", False, True, False, True),
        ("friends", False, False, True, True),
        ("quick", False, False, False, False),
    ]


async def test_a_person_who_never_moved_has_no_result(either_server, guest):
    player, absent, leaver = [await guest(either_server) for _ in range(3)]
    unseen, seen = await player.create_match("easy"), await player.create_match("easy")
    async with wire(player, seen.id):
        await player.leave(seen.id)
    await player.leave(unseen.id)
    assert [match.status for match in await player.matches()] == ["abandoned"] * 2

    shared = await gather_at_table(player, absent, leaver, turn_seconds=1)
    await leaver.leave(shared.id)
    await play_to_the_end(player, shared.id)
    assert [each["match_id"] for each in await history(player)] == [shared.id]
    assert await history(absent) == await history(leaver) == []
    assert (await player.call("GET", "/me/stats"))["easy"]["played"] == 0


async def test_every_ending_folds_the_log_into_the_matchs_row(either_server, member):
    player = await member(either_server)
    await win_a_match(player)
    left, ticket = await player.create_match("easy"), await take_ticket(player)
    await move_once(player, left)
    await player.leave(left.id)
    await upload(player, sign(ticket, next(wins(ticket))[0]))
    for result in await history(player):
        own = f"'{result['match_id']}'"
        rows = f"(SELECT count(*) FROM moves WHERE match_id = {own})"
        ((size, unfolded),) = await either_server.execute(
            f"SELECT length(log), {rows} FROM matches WHERE id = {own}"
        )
        assert (52 * result["hands"] < size <= 1500, unfolded) == (True, 0)
    assert (await history(player))[0]["source"] == "offline"
    assert len(await player.matches()) == len(await history(player)) - 1


async def test_only_a_persons_move_puts_the_expiry_off(either_server, guest):
    player, friend = await guest(either_server), await guest(either_server)
    before = datetime.now(UTC)
    match = await gather_at_table(player, friend, turn_seconds=1)
    first = await expiry_of(player, match)
    assert before <= first - timedelta(14) <= datetime.now(UTC)
    async with wire(player, match.id) as table:
        await table.until(lambda state: state["view"]["tricks"])
    assert await expiry_of(player, match) == first

    solo = await player.create_match("easy")
    await age(either_server, solo, 13)
    before = datetime.now(UTC)
    assert await expiry_of(player, solo) <= before + timedelta(1)
    await move_once(player, solo)
    assert before <= await expiry_of(player, solo) - timedelta(14) <= datetime.now(UTC)
    await player.leave(solo.id)
    assert (await player.match(solo.id)).expires_at is None


async def test_an_idle_match_ends_as_if_all_had_left_it(tmp_path, new_database_url, guest):
    with Server(tmp_path, database_url=new_database_url) as server:
        player, friend = await guest(server), await guest(server)
        losing, unplayed, recent = [await player.create_match("easy") for _ in range(3)]
        shared = await gather_at_table(player, friend, rules={"passing": "left", "hands": 3})
        await age(server, recent, 20)
        for match in (losing, recent, shared):
            await move_once(player, match)
        for match, days in ((losing, 14), (unplayed, 14), (shared, 14), (recent, 13)):
            await age(server, match, days)
        server.kill()
        server.start()

        async def only_one_is_left():
            return [match.id for match in await player.matches(status="playing")] == [recent.id]

        await eventually(only_one_is_left)
        assert len(await player.matches(status="abandoned")) == 3
        assert {
            (r["match_id"], r["ranked"], r["won"], r["left"]) for r in await history(player)
        } == {
            (losing.id, True, False, True),
            (shared.id, False, False, True),
        }
        assert await history(friend) == []


async def test_an_idle_matchs_open_socket_is_closed_when_it_expires(tmp_path, guest):
    with Server(tmp_path, idle_match_seconds=5) as server:
        player = await guest(server)
        match = await player.create_match("easy")
        async with wire(player, match.id) as table:
            assert await table.close_code() == 4404
        assert datetime.now(UTC) >= datetime.fromisoformat(match.expires_at)
        assert (await player.match(match.id)).status == "abandoned"


async def test_an_erased_account_leaves_only_the_matches_that_others_sat_in(
    tmp_path, new_database_url, guest, member
):
    with Server(tmp_path, database_url=new_database_url) as server:
        player, friend = await guest(server), await member(server)
        await win_a_match(player)
        await player.register("erased", PASSWORD)
        ticket, shared = await take_ticket(player), await gather_at_table(player, friend)
        await upload(player, sign(ticket, next(wins(ticket))[0]))
        await player.create_match("easy", humans=2, idempotency_key="waiting")
        async with wire(player, (await player.create_match("easy")).id) as table:
            await table.move()
            await player.call("POST", "/me/delete", {"password": PASSWORD})
            assert await table.close_code() == 4404
        assert await server.execute("SELECT id, starter_id FROM matches") == [(shared.id, None)]
        await play_to_the_end(friend, shared.id)

        await friend.call("POST", "/me/delete", {"password": PASSWORD})
        assert await server.filled_tables() == {"alembic_version", "facts", "account_changes"}
        assert (
            await server.execute("SELECT user_id, value FROM account_changes") == [(None, "")] * 2
        )


async def test_a_sweep_removes_what_has_had_its_day(tmp_path, new_database_url, guest, member):
    with Server(tmp_path, database_url=new_database_url) as server:
        lasting = await guest(server)
        for name in ("old", "new"):
            player = await guest(server)
            await player.create_match("easy", idempotency_key=name)
            await player.register(name, PASSWORD)
            if name == "old":
                await server.execute(
                    f"UPDATE request_keys SET created_at = created_at - {DAY}",
                    f"UPDATE account_changes SET created_at = created_at - {DAY}",
                    f"UPDATE users SET joined_at = joined_at - {30 * DAY}",
                    f"UPDATE sessions SET used_at = used_at - {180 * DAY}",
                )
        server.kill()
        server.start()

        async def counts_are(**expected):
            counts = [await server.execute(f"SELECT count(*) FROM {table}") for table in expected]
            return counts == [[(count,)] for count in expected.values()]

        # Left are the lasting guest, both accounts and the newer guest, and all but one's session.
        await eventually(lambda: counts_are(request_keys=1, users=4, sessions=3, matches=2))
        await eventually(lambda: counts_are(account_changes=1))
        assert (await lasting.me()).guest
        assert not (await player.me()).guest


@pytest.mark.parametrize("moves_first", [True, False])
async def test_leaves_that_race_end_a_match_once(either_server, guest, moves_first):
    people = [await guest(either_server) for _ in range(3)]
    match = await gather_at_table(*people)
    for person in people if moves_first else ():
        await move_once(person, match)
    await asyncio.gather(*(person.leave(match.id) for person in people * 2))
    assert (await people[0].match(match.id)).status == "abandoned"
    assert [len(await history(person)) for person in people] == [int(moves_first)] * 3


@pytest.mark.parametrize("signs_in", ["in mid-match", "after the end"])
async def test_one_who_sat_as_account_and_as_guest_keeps_the_seat_that_played(
    either_server, guest, member, signs_in
):
    account, visitor = await member(either_server), await guest(either_server)
    match = await gather_at_table(account, visitor, turn_seconds=1)
    async with wire(visitor, match.id) as table:
        await table.play_on(lambda state: state["seq"] > 60)
        if signs_in == "after the end":
            await table.play_on()
        await visitor.login(account.tokens.user.username, PASSWORD)
        await table.play_on()
    assert (await account.match(match.id)).seat == 1
    assert [(each["total"], each["left"]) for each in await history(account)] == [
        (table.view["totals"][1], False)
    ]
