"""Every route that changes something may be sent again by a caller who never got its answer.

A case sets the scene, yields its call, and is sent the bodies of all the answers that arrived.
"""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tests.support.bare_http import Call
from tests.support.documents import documents
from tests.support.offline import sign, take_ticket, wins
from tests.support.people import PASSWORD, make_a_move, new_name, play_to_the_end, problem
from tests.support.portal import portal_token, signing_in

NEW_PASSWORD = "another password"
CASES = []


def case(route, status):
    def add(story):
        CASES.append(pytest.param(route, status, story, id=story.__name__))

    return add


def by(client, route, body=None, key=None):
    return Call(route, body, client.tokens.access_token, key)


def same(answers, *fields):
    (values,) = {tuple(answer[field] for field in fields) for answer in answers}
    return values[0] if len(fields) == 1 else values


async def signed_in_by(scene, answers):
    """Whom the tokens of every answer stand for."""
    users = [await Call("GET /me", token=each["access_token"]).to(scene.server) for each in answers]
    assert [each.body for each in users] == [each["user"] for each in answers]
    return [each.body["username"] for each in users]


async def recovers(scene, name, code):
    form = {"username": name, "recovery_code": code, "password": "a third password"}
    return (await Call("POST /auth/recover", form).to(scene.server)).status == 200


async def own_matches(scene, tokens):
    listed = await Call("GET /matches", token=tokens["access_token"]).to(scene.server)
    return [match["id"] for match in listed.body["matches"]]


@case("POST /auth/guest", 201)
async def becoming_a_guest(scene):
    answers = yield Call("POST /auth/guest")
    assert set(await signed_in_by(scene, answers)) == {None}


@case("POST /auth/register", 201)
async def registering_as_a_guest(scene):
    player, name = await scene.guest(), new_name()
    match = await player.create_match("easy")
    answers = yield by(player, "POST /auth/register", {"username": name, "password": PASSWORD})
    assert set(await signed_in_by(scene, answers)) == {name}
    assert same(answers, "guest_joined")
    assert await own_matches(scene, answers[0]) == [match.id]
    assert await recovers(scene, name, same(answers, "recovery_code"))


@case("POST /auth/register", 201)
async def registering_with_a_key(scene):
    form = {"username": new_name(), "password": PASSWORD}
    answers = yield Call("POST /auth/register", form, key="one")
    assert set(await signed_in_by(scene, answers)) == {form["username"]}
    for other in (
        Call("POST /auth/register", form),
        Call("POST /auth/register", form, key="two"),
        Call("POST /auth/register", form | {"password": NEW_PASSWORD}, key="one"),
    ):
        assert (await other.to(scene.server)).body["code"] == "username_taken"
    assert await recovers(scene, form["username"], same(answers, "recovery_code"))


@case("POST /auth/login", 200)
async def logging_in(scene):
    name, player = (await scene.member()).tokens.user.username, await scene.guest()
    match = await player.create_match("easy")
    answers = yield by(player, "POST /auth/login", {"username": name, "password": PASSWORD})
    assert set(await signed_in_by(scene, answers)) == {name}
    assert same(answers, "guest_joined")
    assert await own_matches(scene, answers[0]) == [match.id]


@case("POST /auth/portal", 200)
async def coming_from_a_portal(scene):
    name, player = new_name(), await scene.guest()
    match = await player.create_match("easy")
    answers = yield signing_in(portal_token(name=name), player)
    assert set(await signed_in_by(scene, answers)) == {name}
    assert same(answers, "guest_joined")
    assert await own_matches(scene, answers[0]) == [match.id]


@case("POST /auth/recover", 200)
async def recovering(scene):
    lost_phone, player = await scene.member(), await scene.guest()
    name, code = lost_phone.tokens.user.username, lost_phone.tokens.recovery_code
    form = {"username": name, "recovery_code": code, "password": NEW_PASSWORD}
    answers = yield by(player, "POST /auth/recover", form)
    assert set(await signed_in_by(scene, answers)) == {name}
    assert same(answers, "guest_joined")
    with problem(401, "bad_refresh_token"):
        await lost_phone.me()
    await scene.visitor().login(name, NEW_PASSWORD)
    assert not await recovers(scene, name, code)
    assert await recovers(scene, name, same(answers, "recovery_code"))


@case("POST /auth/refresh", 200)
async def refreshing(scene):
    tokens = (await scene.guest()).tokens
    answers = yield Call("POST /auth/refresh", {"refresh_token": tokens.refresh_token})
    assert set(await signed_in_by(scene, answers)) == {None}
    assert same(answers, "refresh_token") == tokens.refresh_token


@case("POST /auth/logout", 204)
async def logging_out(scene):
    player = await scene.member()
    yield by(player, "POST /auth/logout", {"refresh_token": player.tokens.refresh_token})
    with problem(401, "bad_refresh_token"):
        await player.me()


@case("POST /me/guests", 200)
async def taking_in_a_guest(scene):
    player, waiting = await scene.member(), await scene.guest()
    match = await waiting.create_match("easy")
    answers = yield by(player, "POST /me/guests", {"refresh_token": waiting.tokens.refresh_token})
    assert same(answers, "guest_joined")
    assert [each.id for each in await player.matches()] == [match.id]


@case("POST /me/password", 204)
async def changing_the_password(scene):
    player = await scene.member()
    form = {"password": PASSWORD, "new_password": NEW_PASSWORD}
    yield by(player, "POST /me/password", form)
    await scene.visitor().login((await player.me()).username, NEW_PASSWORD)
    for field in form:
        with problem(403, "wrong_password"):
            await player.call("POST", "/me/password", form | {field: "something else"})


@case("POST /me/recovery-code", 200)
async def asking_for_a_recovery_code(scene):
    player = await scene.member()
    name = player.tokens.user.username
    answers = yield by(player, "POST /me/recovery-code", {"password": PASSWORD}, "one")
    assert not await recovers(scene, name, player.tokens.recovery_code)
    assert await recovers(scene, name, same(answers, "recovery_code"))


@case("POST /me/delete", 204)
async def deleting_the_account(scene):
    player = await scene.member()
    call = by(player, "POST /me/delete", {"password": PASSWORD})
    yield call
    namesake = await scene.member(player.tokens.user.username)
    assert (await call.to(scene.server)).status == 204
    assert (await namesake.me()).id != player.tokens.user.id


@case("POST /me/delete", 204)
async def deleting_a_portals_account(scene):
    token = portal_token()
    before = (await signing_in(token).to(scene.server)).body
    call = Call("POST /me/delete", {"portal_token": token}, before["access_token"])
    yield call
    after = (await signing_in(token).to(scene.server)).body
    assert after["user"]["id"] != before["user"]["id"]
    assert (await call.to(scene.server)).status == 204
    assert await signed_in_by(scene, [after]) == [after["user"]["username"]]


@case("POST /matches", 201)
async def making_a_match(scene):
    player = await scene.guest()
    answers = yield by(player, "POST /matches", {"difficulty": "easy"}, "one")
    assert [each.id for each in await player.matches()] == [same(answers, "id")]


@case("POST /matches/quick", 200)
async def asking_for_a_quick_match(scene):
    player = await scene.guest()
    answers = yield by(player, "POST /matches/quick", key="one")
    (match,) = await player.matches()
    assert same(answers, "id", "seat") == (match.id, match.seat)
    await player.leave(match.id)


@case("POST /matches/join", 200)
async def taking_the_last_seat(scene):
    host, player = await scene.guest(), await scene.guest()
    match = await host.create_match("easy", humans=2)
    answers = yield by(player, "POST /matches/join", {"code": match.code})
    assert same(answers, "id", "seat", "status") == (match.id, 1, "playing")


@case("POST /matches/{match_id}/start", 200)
async def starting_early(scene):
    host = await scene.guest()
    match = await host.create_match("easy", humans=2)
    answers = yield by(host, f"POST /matches/{match.id}/start")
    assert same(answers, "id", "status") == (match.id, "playing")


@case("POST /matches/{match_id}/rematch", 200)
async def asking_for_a_rematch(scene):
    player = await scene.guest()
    match = await player.start((await player.create_match("easy", humans=2)).id)
    await play_to_the_end(player, match.id)
    answers = yield by(player, f"POST /matches/{match.id}/rematch")
    assert [each.id for each in await player.matches()] == [same(answers, "id"), match.id]


@case("DELETE /matches/{match_id}", 204)
async def leaving_a_waiting_table(scene):
    host, player = await scene.guest(), await scene.guest()
    match = await player.join((await host.create_match("easy", humans=3)).code)
    yield by(player, f"DELETE /matches/{match.id}")
    assert (await host.match(match.id)).players[1] is None


@case("DELETE /matches/{match_id}", 204)
async def leaving_in_mid_match(scene):
    player = await scene.guest()
    match = await player.create_match("easy")
    async with player.table(match.id) as table:
        await make_a_move(table)
    yield by(player, f"DELETE /matches/{match.id}")
    history = await player.call("GET", "/me/history")
    assert [each["left"] for each in history["results"]] == [True]


@case("DELETE /matches/{match_id}/seats/{seat}", 204)
async def freeing_a_seat(scene):
    host, player = await scene.guest(), await scene.guest()
    match = await player.join((await host.create_match("easy", humans=3)).code)
    yield by(host, f"DELETE /matches/{match.id}/seats/1")
    assert (await host.match(match.id)).players[1] is None


@case("POST /daily", 200)
async def resuming_the_daily_deal(scene):
    player = await scene.guest()
    match = await player.begin_daily()
    answers = yield by(player, "POST /daily")
    assert [same(answers, "id")] == [each.id for each in await player.matches()] == [match.id]


@case("POST /matches/{match_id}/share", 200)
async def sharing_a_match(scene):
    player = await scene.guest()
    match = await player.create_match("easy", rules={"hands": 1})
    await play_to_the_end(player, match.id)
    answers = yield by(player, f"POST /matches/{match.id}/share")
    assert (await Call(f"GET /replays/{same(answers, 'token')}").to(scene.server)).status == 200


@case("DELETE /matches/{match_id}/share", 204)
async def taking_a_link_back(scene):
    player = await scene.guest()
    match = await player.create_match("easy", rules={"hands": 1})
    await play_to_the_end(player, match.id)
    link = await player.share(match.id)
    yield by(player, f"DELETE /matches/{match.id}/share")
    assert (await Call(f"GET /replays/{link.token}").to(scene.server)).status == 404


@case("POST /sync/tickets", 201)
async def taking_a_ticket(scene):
    player = await scene.guest()
    answers = yield by(player, "POST /sync/tickets", key="one")
    own = f"SELECT id, seed, key FROM tickets WHERE owner_id = '{player.tokens.user.id}'"
    assert await scene.server.execute(own) == [same(answers, "id", "seed", "key")]
    others = await by(await scene.guest(), "POST /sync/tickets", key="one").to(scene.server)
    assert others.body["key"] != answers[0]["key"]


@case("POST /sync/spares", 201)
async def taking_a_spare_ticket(scene):
    answers = yield by(await scene.member(), "POST /sync/spares", key="one")
    owner = f"SELECT owner_id FROM tickets WHERE id = '{same(answers, 'id')}'"
    assert await scene.server.execute(owner) == [(None,)]


@case("POST /sync/results", 200)
async def uploading_a_win(scene):
    player = await scene.member()
    ticket = await take_ticket(player)
    result = sign(ticket, next(wins(ticket))[0])
    answers = yield by(player, "POST /sync/results", {"results": [result]})
    receipts = [answer["results"][0] for answer in answers]
    (entry,) = (await player.call("GET", "/me/history"))["results"]
    assert same(receipts, "match_id") == entry["match_id"]
    assert [each["status"] for each in receipts].count("duplicate") >= len(receipts) - 1
    assert (await player.leaderboard()).me.points == 10


@pytest.mark.parametrize(("route", "status", "story"), CASES)
async def test_a_repeat_ends_where_the_caller_meant_and_tells_the_truth(
    either_server, visitor, guest, member, route, status, story
):
    scene = SimpleNamespace(
        server=either_server,
        visitor=lambda: visitor(either_server),
        guest=lambda: guest(either_server),
        member=lambda name=None: member(either_server, name),
    )
    telling = story(scene)
    call = await anext(telling)
    parts = zip(route.split("/"), call.route.split("/"), strict=True)
    assert all(listed == sent or listed.startswith("{") for listed, sent in parts)
    await call.hang_up_on(either_server)
    answers = await asyncio.gather(call.to(either_server), call.to(either_server))
    answers.append(await call.to(either_server))
    assert [answer.status for answer in answers] == [status] * 3, answers
    with suppress(StopAsyncIteration):
        await telling.asend([answer.body for answer in answers])


def test_every_route_that_changes_something_has_a_case():
    changing = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in documents()["openapi"]["paths"].items()
        for method in methods.keys() - {"get", "head"}
    }
    assert changing == {each.values[0] for each in CASES}
