import asyncio
import time

import httpx
import jwt
from sqlalchemy import select

from app.auth.schema import sessions, users
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import (
    PASSWORD,
    new_name,
    play_to_the_end,
    problem,
    win_a_match,
    wire,
)
from tests.support.servers import Server


async def post(server, path, body=None, token=None, **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        return await http.post(f"{server.url}/api/v1{path}", json=body, headers=headers)


async def test_a_guests_matches_wins_and_tickets_go_into_the_account(either_server, guest, visitor):
    player, name = await guest(either_server), new_name()
    assert (await player.me()).username is None
    won, view = await win_a_match(player)
    unfinished, ticket, as_guest = (
        await player.create_match("easy"),
        await take_ticket(player),
        player.tokens,
    )
    assert (await player.leaderboard()).me is None

    assert (await player.register(name, PASSWORD)).username == name
    me = (await player.leaderboard()).me
    assert (me.username, me.points, me.wins, me.best) == (name, 10, 1, view.totals[0])
    assert (await player.match(won.id)).ranking_points == 10
    assert (await player.match(unfinished.id)).players[0].name == name
    assert await upload(player, sign(ticket, next(wins(ticket))[0])) == [("credited", None, 10)]
    with problem(401, "bad_refresh_token"):
        await visitor(either_server, as_guest).me()


async def test_a_win_on_a_socket_opened_as_a_guest_counts_for_the_account(server, guest):
    while True:
        player = await guest(server)
        async with wire(player, (await player.create_match("easy")).id) as table:
            await player.register(new_name(), PASSWORD)
            await table.play_on()
        if table.view["winner"] == 0:
            break
    assert (await player.leaderboard()).me.points == 10


async def test_names_are_taken_and_found_however_they_are_typed(either_server, member, visitor):
    await member(either_server, " ស្ត្រី\u200b Dara ")
    other = visitor(either_server)
    with problem(409, "username_taken"):
        await other.register("ស្រ្តី dara", PASSWORD)
    assert (await other.login("ស្រ្តី DARA", PASSWORD)).username == "ស្ត្រី Dara"
    for name, password in [("ស្ត្រី Dara", "wrong password"), ("nobody", PASSWORD), ("\0", "")]:
        with problem(401, "bad_credentials"):
            await other.login(name, password)


async def test_a_bad_name_or_password_is_refused_without_being_repeated(server, visitor):
    for name, password, code in [
        ("x", PASSWORD, "bad_username"),
        (new_name(), "seven77", "bad_password"),
        (new_name(), "long" * 65, "bad_password"),
    ]:
        with problem(422, code) as refusal:
            await visitor(server).register(name, password)
        assert password not in refusal.value.detail
    name, password = new_name(), "\0 ពាក្យ😀" * 32
    await visitor(server).register(name, password)
    assert (await visitor(server).login(name, password)).username == name


async def test_only_hashes_are_stored_and_nothing_secret_is_logged(server, member):
    player = await member(server)
    async with server.database() as database, database.read() as connection:
        row = (
            await connection.execute(
                select(users, sessions).join(sessions).where(users.c.id == player.tokens.user.id)
            )
        ).one()
    assert row.password_hash.startswith("$argon2id$")
    for secret in (PASSWORD, player.tokens.refresh_token, player.tokens.recovery_code):
        assert secret not in f"{tuple(row)} {server.log}"


async def test_a_refresh_can_be_repeated_until_logout_revokes_it(server, member, visitor):
    player = await member(server)
    tokens = player.tokens
    for _ in range(2):
        answer = await post(server, "/auth/refresh", {"refresh_token": tokens.refresh_token})
        assert answer.json()["user"]["id"] == tokens.user.id
    await player.logout()
    with problem(401, "bad_refresh_token"):
        await visitor(server, tokens).me()


async def test_forged_tokens_are_refused(server, member):
    real = (await member(server)).tokens.access_token
    claims = jwt.decode(real, options={"verify_signature": False})
    secret = (server.settings["data_dir"] / "secret.key").read_text().strip()
    for token in (
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, "another secret, of the right length"),
        jwt.encode({key: claims[key] for key in claims if key != "exp"}, secret),
        real[:-4],
    ):
        assert (await post(server, "/sync/tickets", token=token)).json()["code"] == "not_signed_in"
    assert (
        await post(server, "/sync/tickets", token=jwt.encode(claims, secret))
    ).status_code == 201


async def test_an_expired_token_is_a_401_but_its_socket_lives_on(tmp_path, guest):
    with Server(tmp_path, access_token_seconds=3) as server:
        player = await guest(server)
        match = await player.create_match("easy")
        async with wire(player, match.id) as table:
            token = player.tokens.access_token
            expiry = jwt.decode(token, options={"verify_signature": False})["exp"]
            await asyncio.sleep(expiry - time.time() + 0.1)
            form = {"username": new_name(), "password": PASSWORD}
            assert (await post(server, "/auth/register", form, token)).status_code == 401
            assert (await table.move())["type"] == "state"
        assert (await play_to_the_end(player, match.id)).phase == "over"
        await player.register(**form)
        assert [each.id for each in await player.matches()] == [match.id]


async def test_the_cookie_counts_only_for_the_pages_own_origin(server):
    assert "set-cookie" not in (await post(server, "/auth/guest")).headers
    cookie = (await post(server, "/auth/guest", Origin=server.url)).headers.get_list("set-cookie")[
        0
    ]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    for origin, status in [("https://elsewhere.example", 403), ("null", 403), (server.url, 200)]:
        answer = await post(server, "/auth/refresh", {}, Origin=origin, Cookie=cookie.split(";")[0])
        assert answer.status_code == status


async def test_a_new_password_signs_other_devices_out(server, member, visitor):
    name = new_name()
    here, there = await member(server, name), visitor(server)
    await there.login(name, PASSWORD)
    with problem(403, "wrong_password"):
        await here.call("POST", "/me/password", {"password": "a guess", "new_password": "12345678"})
    await here.call("POST", "/me/password", {"password": PASSWORD, "new_password": "12345678"})
    assert (await here.me()).username == name
    with problem(401, "bad_refresh_token"):
        await there.me()
    assert (await visitor(server).login(name, "12345678")).username == name


async def test_a_recovery_code_works_once_and_may_be_repeated_for_ten_minutes(
    server, member, visitor
):
    player = await member(server)
    user, code = player.tokens.user, player.tokens.recovery_code
    form = {"username": user.username, "recovery_code": code.lower(), "password": "a new password"}

    async def recover_after(seconds):
        earlier = f"created_at = created_at - {seconds * 1_000_000}"
        await server.execute(f"UPDATE account_changes SET {earlier} WHERE user_id = '{user.id}'")
        return (await visitor(server).call("POST", "/auth/recover", form))["recovery_code"]

    assert await recover_after(0) == await recover_after(540) != code
    with problem(401, "bad_recovery_code"):
        await recover_after(60)
    await visitor(server).login(user.username, "a new password")


async def test_a_new_recovery_code_ends_the_old_one_and_its_repeats(server, guest, visitor):
    player, name = visitor(server), new_name()
    await player.register(name, PASSWORD)
    first = player.tokens.recovery_code
    await player.recover(name, first, PASSWORD)
    second = player.tokens.recovery_code
    with problem(403, "wrong_password"):
        await player.new_recovery_code("a guess")
    with problem(403, "sign_in_required"):
        await (await guest(server)).new_recovery_code(PASSWORD)
    third = await player.new_recovery_code(PASSWORD, idempotency_key="key")
    fourth = await player.new_recovery_code(PASSWORD)
    with problem(422, "key_reused"):
        await player.new_recovery_code(PASSWORD, idempotency_key="key")
    for ended in (first, second, third):
        with problem(401, "bad_recovery_code"):
            await visitor(server).recover(name, ended, PASSWORD)
    assert (await visitor(server).recover(name, fourth, PASSWORD)).username == name


async def test_a_signed_out_device_is_not_told_that_it_deleted_the_account(server, member):
    player = await member(server)
    token = player.tokens.access_token
    await player.logout()
    assert (await post(server, "/me/delete", {"password": PASSWORD}, token)).status_code == 401


async def test_a_deleted_account_leaves_the_board_and_its_tables(either_server, member, guest):
    name = new_name()
    player, friend = await member(either_server, name), await guest(either_server)
    ticket = await take_ticket(player)
    await upload(player, sign(ticket, next(wins(ticket))[0]))
    shared = await friend.join((await player.create_match("easy", humans=2)).code)
    listed = (await friend.leaderboard()).total
    await player.call("POST", "/me/delete", {"password": PASSWORD})
    assert (await friend.leaderboard()).total == listed - 1
    assert (await friend.match(shared.id)).players[0].bot
    assert (await (await member(either_server, name)).leaderboard()).me is None
