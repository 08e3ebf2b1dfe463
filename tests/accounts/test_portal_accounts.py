"""The accounts that a portal's tokens make: one for each `sub`, and never anyone else's."""

import asyncio

from tests.support.bare_http import Call
from tests.support.people import PASSWORD, new_name, win_a_match
from tests.support.portal import (
    PORTAL_SECRET,
    new_sub,
    portal_token,
    refusal,
    signed_in,
    signing_in,
)
from tests.support.servers import Server


async def me(server, tokens):
    return await Call("GET /me", token=tokens["access_token"]).to(server)


async def test_a_sub_keeps_its_account_and_its_first_name(either_server):
    sub, name = new_sub(), new_name()
    first = await signed_in(either_server, sub=sub, name=name)
    later = await signed_in(either_server, sub=sub, name=new_name())
    refresh = Call("POST /auth/refresh", {"refresh_token": first["refresh_token"]})
    refreshed = (await refresh.to(either_server)).body
    user = {"id": first["user"]["id"], "username": name, "guest": False, "portal_id": sub}
    for tokens in (first, later, refreshed):
        assert tokens["user"] == (await me(either_server, tokens)).body == user
        assert tokens["recovery_code"] is None


async def test_subs_that_differ_at_all_are_different_people(either_server, member):
    registered, stem = (await member(either_server)).tokens.user, new_sub()
    endings = ["", " ", "\n", "\u200b", "\u00e9", "e\u0301", "%", "' OR ''='", "សុខ"]
    subs = [stem + ending for ending in endings]
    subs += [stem.upper(), stem.ljust(255, "😀"), "0", "00", registered.id, registered.username]
    users = [(await signed_in(either_server, sub=sub))["user"] for sub in subs]
    assert [user["portal_id"] for user in users] == subs
    assert len({registered.id, *(user["id"] for user in users)}) == len(subs) + 1
    assert [(await signed_in(either_server, sub=sub))["user"] for sub in subs] == users


async def test_a_taken_name_or_its_look_alike_gets_a_number(either_server, member, visitor):
    number = new_name()[-6:]
    owner = (await member(either_server, f"ស្ត្រី Dara {number}")).tokens.user
    for name in ("ស្ត្រី Dara", "ស្រ្តី dara", "ស្ត្រី\u200b  \uff24ARA", "ស្ត្រី Da\u200dra"):
        user = (await signed_in(either_server, name=f"{name} {number}"))["user"]
        assert user["id"] != owner.id
        *_, stem, added = user["username"].split()
        assert (stem, added.isdigit()) == (number, True)
    assert await visitor(either_server).login(owner.username, PASSWORD) == owner


async def test_any_name_claim_gives_an_account(either_server):
    for name in (None, "", " \u200b", "\0", "\ud800", "😀", 7, True, ["Dara"], {"km": "ដារា"}):
        user = (await signed_in(either_server, name=name))["user"]
        assert user["username"].startswith("Player "), name
    user = (await signed_in(either_server, name="long\0" * 2000))["user"]
    assert user["username"].startswith("long long ")


async def test_many_first_sign_ins_of_one_sub_make_one_account(either_server):
    sub, names = new_sub(), [new_name() for _ in range(3)]
    answers = await asyncio.gather(*(signed_in(either_server, sub=sub, name=n) for n in names * 10))
    (user_id,) = {each["user"]["id"] for each in answers}
    rows = await either_server.execute(f"SELECT id FROM users WHERE username IN {tuple(names)}")
    assert rows == [(user_id,)]


async def test_namesakes_who_come_at_once_each_get_an_account(either_server):
    name = new_name()
    registering = Call("POST /auth/register", {"username": name, "password": PASSWORD})
    registered, *answers = await asyncio.gather(
        registering.to(either_server), *(signed_in(either_server, name=name) for _ in range(30))
    )
    assert registered.status in (201, 409)
    users = [each["user"] for each in (registered.body, *answers) if "user" in each]
    assert len({user["id"] for user in users}) == len(users)
    assert [user["username"] for user in users].count(name) == 1


async def test_a_guest_brings_its_win_to_an_account_that_is_already_there(server, guest):
    sub, player = new_sub(), await guest(server)
    user = (await signed_in(server, sub=sub))["user"]
    await win_a_match(player)
    tokens = await signed_in(server, player, sub=sub)
    board = await Call("GET /leaderboard", token=tokens["access_token"]).to(server)
    assert (tokens["user"], tokens["guest_joined"], board.body["me"]["points"]) == (user, True, 10)
    ended = await Call("GET /me", token=player.tokens.access_token).to(server)
    assert refusal(ended) == (401, "not_signed_in")


async def test_a_guest_joins_only_one_of_two_people_on_a_phone(either_server, guest):
    player, subs = await guest(either_server), (new_sub(), new_sub())
    calls = [signing_in(portal_token(sub=sub), player) for sub in subs]
    answers = await asyncio.gather(*(call.to(either_server) for call in calls))
    joined, refused = sorted(answers, key=lambda answer: answer.status)
    assert (joined.body["guest_joined"], refusal(refused)) == (True, (401, "not_signed_in"))
    rows = await either_server.execute(f"SELECT id FROM users WHERE portal_id IN {subs}")
    assert rows == [(joined.body["user"]["id"],)]


async def test_neither_a_bad_token_nor_an_accounts_bearer_joins_anyone(server, guest, member):
    player, account = await guest(server), await member(server)
    expired = await signing_in(portal_token(exp=1), player).to(server)
    assert refusal(expired) == (401, "bad_portal_token")
    assert (await player.me()).guest
    tokens = await signed_in(server, account, name=account.tokens.user.username)
    assert (tokens["guest_joined"], tokens["user"]["id"] == account.tokens.user.id) == (False,) * 2
    assert await account.me() == account.tokens.user


async def test_no_password_or_recovery_code_opens_a_portals_account(server, guest):
    player = await guest(server)
    tokens = await signed_in(server, player, name=new_name())
    name, own = tokens["user"]["username"], tokens["access_token"]
    reset = server.run("reset-password", name)
    assert (reset.returncode, reset.stdout) == (1, "")
    assert "signs in through the portal" in reset.stderr
    form = {"username": name, "password": PASSWORD, "new_password": PASSWORD, "recovery_code": ""}
    for call, expected in (
        (Call("POST /me/password", form, own), (403, "no_password")),
        (Call("POST /me/recovery-code", form, own), (403, "no_password")),
        (Call("POST /auth/login", form), (401, "bad_credentials")),
        (Call("POST /auth/login", form | {"password": ""}), (401, "bad_credentials")),
        (Call("POST /auth/recover", form), (401, "bad_recovery_code")),
        (Call("POST /auth/register", form, player.tokens.access_token), (409, "username_taken")),
    ):
        assert refusal(await call.to(server)) == expected, call


async def test_a_portals_account_is_deleted_only_with_its_own_token(either_server):
    sub = new_sub()
    tokens = await signed_in(either_server, sub=sub)

    async def deleting(**form):
        return await Call("POST /me/delete", form, tokens["access_token"]).to(either_server)

    assert refusal(await deleting()) == (403, "no_password")
    assert refusal(await deleting(password="")) == (403, "no_password")
    for token in (portal_token(), portal_token(sub=sub, exp=1), tokens["access_token"], ""):
        assert refusal(await deleting(portal_token=token)) == (401, "bad_portal_token")
    assert (await me(either_server, tokens)).status == 200
    assert (await deleting(portal_token=portal_token(sub=sub))).status == 204
    assert (await me(either_server, tokens)).status == 401
    assert await either_server.execute(f"SELECT id FROM users WHERE portal_id = '{sub}'") == []


async def test_a_portals_token_stands_in_for_nobodys_password(server, member):
    player = await member(server)
    form = {"portal_token": portal_token(sub=player.tokens.user.id)}
    for route in ("POST /me/delete", "POST /me/recovery-code"):
        answer = await Call(route, form, player.tokens.access_token).to(server)
        assert (answer.status, answer.body["detail"]) == (422, "password: Field required.")
    assert await player.me() == player.tokens.user


async def test_accounts_outlast_a_backup_a_move_and_closed_registration(
    tmp_path, postgres, member, visitor
):
    sub, url, file = f"{new_sub()} សុខ", postgres.new_database(), tmp_path / "backup.db"
    with Server(tmp_path / "first", portal_secret=PORTAL_SECRET) as first:
        user, registered = (await signed_in(first, sub=sub))["user"], await member(first)
    first.run("copy-to-postgres", url).check_returncode()
    Server(tmp_path / "second", database_url=url).run("backup", file).check_returncode()
    last = Server(tmp_path / "last", portal_secret=PORTAL_SECRET, registration="off")
    last.run("restore", file).check_returncode()
    with last:
        assert (await signed_in(last, sub=sub))["user"] == user
        assert not (await signed_in(last))["user"]["guest"]
        name = registered.tokens.user.username
        assert await visitor(last).login(name, PASSWORD) == registered.tokens.user
