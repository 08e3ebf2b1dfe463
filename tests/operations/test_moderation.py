"""`ban`, `unlist`, `rename` and `void`, while the server runs."""

import asyncio
import json

import pytest

from tests.support.bare_http import Call
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import (
    PASSWORD,
    eventually,
    gather_at_table,
    new_name,
    play_to_the_end,
    problem,
    wire,
)
from tests.support.portal import new_sub, portal_token, refusal, signed_in, signing_in

pytestmark = pytest.mark.slow


async def command(server, *arguments):
    run = await asyncio.to_thread(server.run, *arguments)
    assert (run.returncode, run.stderr) == (0, ""), run.stderr
    return run.stdout


def name_of(client):
    return client.tokens.user.username


def names_in(state):
    return [each and each["name"] for each in state["players"]]


async def win_offline(client):
    """Gives the signed result."""
    ticket = await take_ticket(client)
    result = sign(ticket, next(wins(ticket))[0])
    assert await upload(client, result) == [("credited", None, 10)]
    return result


def listed(server):
    path = "/api/v1/leaderboard"
    pages = range(0, server.get(path).json()["total"], 100)
    boards = [server.get(path, params={"limit": 100, "offset": at}).json() for at in pages]
    return {entry["username"] for board in boards for entry in board["entries"]}


async def test_a_ban_closes_every_socket_and_leaves_no_table_waiting(venue, visitor):
    first, last = venue.nodes[0], venue.nodes[-1]
    banned, friend = await venue.guests(2)
    solo, guests_tokens = await banned.create_match("easy"), banned.tokens
    async with wire(banned, solo.id, url=last.url) as opened_as_guest:
        await banned.register(name := new_name(), PASSWORD)
        await win_offline(banned)
        shared = await gather_at_table(banned, friend, turn_seconds=600)
        async with wire(banned, shared.id) as seated, wire(friend, shared.id) as staying:
            assert name in listed(last)
            await visitor(first, guests_tokens).logout()
            await command(first, "ban", name.upper())
            assert name not in listed(last)
            assert [await each.close_code() for each in (opened_as_guest, seated)] == [4401] * 2
            await staying.play_on(lambda state: len(state["view"]["tricks"]) > 1)
            assert staying.state["players"][0]["bot"]
    with problem(401, "bad_refresh_token"):
        await banned.me()
    with problem(403, "banned"):
        await visitor(last).login(name, PASSWORD)

    assert "back on the boards" in await command(first, "ban", name, "--undo")
    assert name in listed(last)
    await banned.login(name, PASSWORD)
    assert (await banned.match(solo.id)).status == "playing"


async def test_only_the_right_secret_is_told_of_a_ban(server, guest, visitor):
    player, other, name, sub = await guest(server), await guest(server), new_name(), new_sub()
    guests_token = player.tokens.access_token
    await player.register(name, PASSWORD)
    code, form = player.tokens.recovery_code, {"username": name, "password": PASSWORD}
    wrong = {"username": name, "password": "another password"}
    async with player.table((await player.create_match("easy")).id) as table:
        await command(server, "ban", name)
        with problem(401, "bad_refresh_token"):
            await asyncio.wait_for(table.next_state(), 30)
    await command(server, "ban", (await signed_in(server, sub=sub))["user"]["username"])
    for call, expected in [
        (Call("POST /auth/login", form, other.tokens.access_token), (403, "banned")),
        (Call("POST /auth/recover", wrong | {"recovery_code": code}), (403, "banned")),
        (Call("POST /auth/register", form, guests_token), (403, "banned")),
        (signing_in(portal_token(sub=sub)), (403, "banned")),
        (Call("POST /auth/login", wrong), (401, "bad_credentials")),
        (
            Call("POST /auth/recover", form | {"recovery_code": "A" * 16}),
            (401, "bad_recovery_code"),
        ),
        (Call("POST /auth/register", wrong, guests_token), (409, "username_taken")),
        (Call("POST /auth/register", form), (409, "username_taken")),
    ]:
        assert refusal(await call.to(server)) == expected
    assert (await other.me()).guest
    await command(server, "ban", name, "--undo")
    await visitor(server).login(name, PASSWORD)
    await visitor(server).recover(name, code, PASSWORD)


async def test_a_ban_and_unlisting_are_undone_apart(server, member):
    await win_offline(player := await member(server))
    name = name_of(player)
    for words in (["unlist"], ["ban"], ["ban", "--undo"], ["ban"], ["unlist", "--undo"]):
        await command(server, *words, name)
        assert name not in listed(server)


@pytest.mark.parametrize("venue", ["postgres_nodes"], indirect=True)
async def test_a_running_table_and_the_board_show_a_new_name(venue):
    player, friend = await venue.member(), await venue.member()
    await win_offline(player)
    match, old, new = await gather_at_table(player, friend), name_of(player), f"ដារា {new_name()}"
    async with wire(player, match.id) as own, wire(friend, match.id) as others:
        assert (
            await command(venue.nodes[0], "rename", old, f" {new}\u200b")
            == f"{old} is now {new}.\n"
        )
        for table in (own, others):
            await table.until(lambda state: names_in(state)[0] == new)
        assert (await own.move())["type"] == "state"
    assert (await player.me()).username == new
    assert listed(venue.nodes[-1]) & {old, new} == {new}
    assert (await friend.login(new, PASSWORD)).id == player.tokens.user.id


@pytest.mark.parametrize("venue", ["server"], indirect=True)
async def test_strangers_are_not_shown_an_unlisted_name(venue):
    early, late, stranger = [await venue.member() for _ in range(3)]
    await command(venue.nodes[0], "unlist", name_of(early))
    friendly = await gather_at_table(early, stranger)
    assert (await stranger.match(friendly.id)).players[0].name == name_of(early)

    async def no_table_waits():
        query = "SELECT id FROM matches WHERE kind = 'quick' AND status = 'waiting'"
        return not list(await venue.nodes[0].execute(query))

    await eventually(no_table_waits)
    joined = await asyncio.gather(*(each.quick_match() for each in (early, late, stranger)))
    (match_id,), seats = {each.id for each in joined}, [each.seat for each in joined]
    async with wire(stranger, match_id) as table:
        assert names_in(table.state)[seats[1]] == name_of(late)
        await command(venue.nodes[0], "unlist", name_of(late))
        await table.until(lambda state: names_in(state)[seats[1]] == "Guest")
    assert table.state["players"][seats[0]]["guest"]
    bodies = json.dumps(await stranger.call("GET", f"/matches/{match_id}"))
    assert name_of(early) not in f"{table.frames} {joined[2]} {bodies}"
    assert name_of(late) not in bodies
    for each in (early, late, stranger):
        await each.leave(match_id)


async def test_an_unlisted_name_stays_hidden_in_a_rematch(server, member, guest):
    unlisted, other = await member(server), await guest(server)
    match = await gather_at_table(unlisted, other, rules={"hands": 1})
    await asyncio.gather(*(play_to_the_end(each, match.id) for each in (unlisted, other)))
    await command(server, "unlist", name_of(unlisted))
    own = await unlisted.rematch(match.id)
    assert (await other.rematch(match.id)).players[own.seat].name == "Guest"


async def test_a_void_result_stays_off_the_board(postgres_server, member):
    player = await member(postgres_server)
    cheated = await win_offline(player)
    (match_id,) = [row["match_id"] for row in (await player.call("GET", "/me/history"))["results"]]
    await win_offline(player)
    for typed in (match_id, f" {match_id.upper()}"):
        assert await command(postgres_server, "void", typed) == "The result is off every board.\n"
        assert await upload(player, cheated) == [("duplicate", None, 0)]
        for period in ("all", "month"):
            own = (await player.leaderboard(period=period)).me
            assert (own.points, own.wins) == (10, 1)


async def test_each_mistake_is_one_line(server, member):
    player, other = await member(server), await member(server)
    name, unfinished = name_of(player), await player.create_match("easy")
    for arguments, cause in [
        (["ban", "no\nbody\x1b[2J"], r"No account is named 'no\nbody\x1b[2J'."),
        (["rename", name, "a\nb"], "A username has letters"),
        (["rename", name, name_of(other).upper()], "already has this name"),
        (["rename", name, name_of(other).replace("l", "1")], "looks like this one"),
        (["void", "0" * 32], "No match has the id"),
        (["void", unfinished.id], "Nobody has a result"),
    ]:
        run = server.run(*arguments)
        (line,) = run.stderr.splitlines()
        assert (run.returncode, run.stdout, cause in line) == (1, "", True), line
    assert (await player.me()).username == name
    await command(server, "rename", name, name.upper())
    assert (await player.me()).username == name.upper()
