"""A socket ends with the session that opened it."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from app.auth import notices, users
from app.auth.sessions import Sessions, end_sessions
from app.live import notice_reader
from app.live.frames import Close
from app.live.notice_reader import NoticeReader
from app.live.outbox import RefusedError
from app.live.sign_outs import SignOuts
from tests.support.people import PASSWORD, wire

NEW_PASSWORD = "another password"


@pytest.mark.parametrize("venue", ["postgres_nodes"], indirect=True)
async def test_only_the_sockets_of_sessions_that_end_are_closed(venue, visitor):
    owner, server = await venue.member(), venue.nodes[-1]
    name, code = owner.tokens.user.username, owner.tokens.recovery_code
    async with AsyncExitStack() as stack:

        async def seated(client):
            match = await client.create_match("easy")
            return await stack.enter_async_context(wire(client, match.id, url=server.url))

        async def device():
            client = visitor(venue.nodes[0])
            await client.login(name, PASSWORD)
            return client, await seated(client)

        own, (leaving, left), (_, other) = await seated(owner), await device(), await device()
        await leaving.logout()
        assert [(await each.move())["type"] for each in (other, left)] == ["state"] * 2

        form = {"password": PASSWORD, "new_password": NEW_PASSWORD}
        await owner.call("POST", "/me/password", form)
        assert [await each.close_code() for each in (other, left)] == [4401] * 2
        assert (await own.move())["type"] == "state"

        await leaving.recover(name, code, PASSWORD)
        recovered = await seated(leaving)
        assert await own.close_code() == 4401
        assert (await recovered.move())["type"] == "state"

        (await asyncio.to_thread(server.run, "reset-password", name)).check_returncode()
        assert await recovered.close_code() == 4401


async def test_an_erased_account_is_put_out_of_a_match_that_is_over(server, member, guest):
    player, friend = await member(server), await guest(server)
    match = await player.create_match("easy", humans=2, rules={"hands": 1})
    await friend.join(match.code)
    async with wire(player, match.id) as own, wire(friend, match.id) as others:
        await asyncio.gather(own.play_on(), others.play_on())
        await player.call("POST", "/me/delete", {"password": PASSWORD})
        assert await own.close_code() == 4404
        await others.until(lambda state: state["players"][0]["bot"])


async def test_a_node_that_missed_a_notice_still_finds_the_ended_session(database, monkeypatch):
    sessions, sign_outs = Sessions(database, b"s" * 32, 60), SignOuts(database)
    async with AsyncExitStack() as stack:
        stays = []
        for user_id in ("ending", "staying"):
            async with database.write() as connection:
                await users.add_user(connection, user_id)
                tokens = await sessions.open(connection, user_id, None, "")
            session_id = sessions.session_id(tokens.access_token)
            stays.append(await stack.enter_async_context(sign_outs.watching(session_id)))
        silent, other = (
            NoticeReader(database, SimpleNamespace(sign_outs=each, hear=lambda _: None))
            for each in (sign_outs, SignOuts(database))
        )
        async with database.write() as connection:
            await end_sessions(connection, "ending")
        await other.read()
        await other.take_down_old()
        async with database.read() as connection:
            assert len(await notices.read_all(connection)) == 1

        monkeypatch.setattr(notice_reader, "KEPT_SECONDS", 0)
        await other.take_down_old()
        async with database.read() as connection:
            assert await notices.read_all(connection) == {}
        await silent.read()
        assert [each.has_ended for each in stays] == [True, False]
        with pytest.raises(RefusedError):
            stays[0].sit(table=None, outbox=None)


@pytest.mark.parametrize(("is_posted", "code"), [(True, 4401), (False, 4404)])
async def test_a_seat_lost_with_its_session_is_told_as_a_sign_out(database, is_posted, code):
    async def lose_seat():
        async with SignOuts(database).watching("own") as stay:
            stay.sit(table=None, outbox=None)
            raise RefusedError(Close.NO_SEAT)

    async with database.write() as connection:
        await notices.post(connection, ["own" if is_posted else "another"])
    with pytest.raises(RefusedError) as refusal:
        await lose_seat()
    assert refusal.value.code == code
