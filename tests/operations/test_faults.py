"""Kills, lost frames and failing storage, on a real server."""

import asyncio
import json
import random
import resource
import signal
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import psutil
import pytest
from websockets.exceptions import WebSocketException

from app.hearts import Match, view_json
from tests.support.logs import stored_moves
from tests.support.people import eventually, gather_at_table, good_move, problem, wire
from tests.support.servers import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.slow


async def play_through_anything(client, match_id, chance):
    """Drops and repeats frames at random. Returns each answered view by its `seq`."""
    answered, unanswered = {}, None
    while True:
        with suppress(OSError, WebSocketException):
            async with wire(client, match_id) as table:
                assert table.state["seq"] >= max(answered, default=0)
                while table.view["phase"] != "over":
                    unanswered = unanswered or good_move(table.view)
                    if chance.random() < 0.03:
                        if chance.random() < 0.7:
                            await table.send(unanswered)
                        table.socket.transport.abort()
                        break
                    if chance.random() < 0.1:
                        await table.send(unanswered)
                    answer = await table.move(unanswered)
                    assert answer["type"] == "state", answer
                    answered[answer["seq"]], unanswered = answer["view"], None
                    await asyncio.sleep(chance.random() / 50)
                else:
                    return answered | {table.state["seq"]: table.view}
        await asyncio.sleep(0.1)


async def test_random_kills_lose_no_answered_move_and_count_each_win_once(
    tmp_path, new_database_url, member
):
    chance = random.Random(7)
    with Server(tmp_path, database_url=new_database_url) as server:
        people = [await member(server) for _ in range(6)]
        seats = [(each, (await each.create_match("easy")).id) for each in people * 2]
        playing = asyncio.gather(
            *(play_through_anything(*seat, random.Random(n)) for n, seat in enumerate(seats))
        )
        kills = 0
        while (
            kills < 4 and not (await asyncio.wait([playing], timeout=0.2 + chance.random() / 2))[0]
        ):
            server.kill()
            kills += 1
            await asyncio.to_thread(server.start)
        histories, wins = await playing, Counter()
        assert kills >= 2
        for (client, match_id), answered in zip(seats, histories, strict=True):
            match, stored = Match.start((await client.match(match_id)).seed), {}
            for seat, move in await stored_moves(server, match_id):
                match, _ = match.after(seat, move)
                if match.seq in answered:
                    stored[match.seq] = view_json(match, 0)
            assert answered == stored
            wins[client] += match.winner == 0
        for client in people:
            me = (await client.leaderboard()).me
            assert (me.points if me else 0) == 10 * wins[client]


def locked(server):
    holder = sqlite3.connect(server.file, isolation_level=None)
    holder.execute("BEGIN EXCLUSIVE")
    return holder.close


def absent(server):
    elsewhere = server.file.rename(server.file.with_suffix(".moved"))
    return lambda: elsewhere.rename(server.file)


def full(server):
    """No file may grow past its first byte, as on a disk with no room."""
    process, unlimited = psutil.Process(server.process.pid), resource.RLIM_INFINITY
    process.rlimit(resource.RLIMIT_FSIZE, (1, unlimited))
    return lambda: process.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))


@pytest.mark.parametrize("fault", [locked, absent, full])
async def test_failing_storage_answers_no_move_and_service_returns(tmp_path, guest, fault):
    with Server(tmp_path) as server:
        south = await guest(server)
        match, unopened = await south.create_match("easy"), await south.create_match("easy")
        async with wire(south, match.id) as table:
            await table.move()
            move, mend = good_move(table.view), fault(server)
            assert (await table.ask(move))["code"] == "storage_unavailable"
            with problem(503, "storage_unavailable"):
                await south.create_match("easy")
            assert server.metric("hearts_storage_faults_total") >= 2
            assert (server.metric("hearts_sockets"), server.metric("hearts_tables")) == (1, 1)
            health = server.get("/healthz")
            assert (health.status_code, health.headers["retry-after"]) == (503, "1")
            async with wire(south, unopened.id, hello=False) as late:
                await late.send({"type": "hello", "token": south.tokens.access_token})
                assert await late.close_code() == 1013
            mend()
            wait_until(server.is_healthy, "health")
            answer = await table.ask(move)
            assert answer["events"][0]["card"] == move["card"]
        server.kill()
        server.start()
        async with wire(south, match.id) as table:
            assert table.view == answer["view"]


async def test_sigterm_closes_with_1012_and_keeps_every_answered_move(tmp_path, guest):
    async def play_until_closed(table):
        with suppress(WebSocketException):
            await table.play_on()
        return await table.close_code()

    with Server(tmp_path) as server:
        south = await guest(server)
        ids = [(await south.create_match("expert")).id for _ in range(10)]
        async with AsyncExitStack() as stack:
            tables = [await stack.enter_async_context(wire(south, each)) for each in ids]
            playing = asyncio.gather(*map(play_until_closed, tables[1:]))
            await asyncio.sleep(0.2)
            server.process.terminate()
            assert await tables[0].close_code() == 1012
            # A socket that is written to as it closes can be reset before its code is read.
            assert set(await playing) <= {1012, None}
        assert server.process.wait(30) in (0, -signal.SIGTERM)
        server.kill()
        server.start()
        for match_id, table in zip(ids, tables, strict=True):
            async with wire(south, match_id) as again:
                assert again.state["seq"] >= table.state["seq"]


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(server, guest):
    people = [await guest(server) for _ in range(2)]
    match = await gather_at_table(*people, turn_seconds=1)
    async with wire(people[0], match.id) as reader, wire(people[1], match.id) as deaf:
        deaf.socket.transport.pause_reading()
        ping, sent = json.dumps({"type": "ping", "id": "x" * 16_000}), 0
        with suppress(TimeoutError):
            while sent < 10_000:
                await asyncio.wait_for(deaf.send(ping), 1)
                sent += 1
        # The server has stopped reading too, instead of queueing 160 MB of answers.
        assert sent < 10_000
        playing = asyncio.create_task(reader.play_on())
        for _ in range(140):
            await reader.send({"type": "say", "phrase": "hurry"})

        async def is_dropped():
            return not (await people[0].match(match.id)).players[1].connected

        await eventually(is_dropped)
        deaf.socket.transport.resume_reading()
        assert await deaf.close_code() == 1013
        await playing


async def test_sqlite_waits_for_the_disk_at_every_commit(server):
    async with server.database() as database, database.write() as connection:
        assert await connection.exec_driver_sql("PRAGMA synchronous") == [(2,)]


@asynccontextmanager
async def mistake_in_sql(server, match_id):
    """Every insert of this match's moves fails, and no other's."""
    chosen = f"BEFORE INSERT ON moves FOR EACH ROW WHEN (NEW.match_id = '{match_id}')"
    statements = [f"CREATE TRIGGER broken {chosen} BEGIN SELECT json('{{'); END"]
    mend = "DROP TRIGGER broken"
    if server.settings["database_url"].startswith("postgresql"):
        function = "broken() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM 1 / 0; END'"
        trigger = f"CREATE TRIGGER broken {chosen} EXECUTE FUNCTION broken()"
        statements, mend = [f"CREATE FUNCTION {function}", trigger], f"{mend} ON moves"
    server.expects_tracebacks = True
    await server.execute(*statements)
    yield
    await server.execute(mend)


async def test_a_table_whose_first_commit_failed_starts_by_itself(tmp_path, guest):
    with Server(tmp_path, database_url=f"sqlite:///{tmp_path}/hearts.db") as server:
        host, friend = await guest(server), await guest(server)
        match = await host.create_match("easy", humans=2)
        async with wire(host, match.id) as table:
            async with mistake_in_sql(server, match.id):
                await friend.join(match.code)
                wait_until(lambda: "table_failed" in server.log, "the commit to fail")
                assert await stored_moves(server, match.id) == []
            assert (await table.until(lambda state: state["view"]))["seq"] == 2


async def test_a_mistake_in_sql_is_no_outage_and_fails_only_its_own_move(
    tmp_path, new_database_url, guest
):
    with Server(tmp_path, database_url=new_database_url) as server:
        south = await guest(server)
        ids = [(await south.create_match("easy")).id for _ in range(8)]
        async with AsyncExitStack() as stack:
            tables = [await stack.enter_async_context(wire(south, each)) for each in ids]
            async with mistake_in_sql(server, ids[0]):
                answers = await asyncio.gather(*(table.move() for table in tables))
            assert [each.get("code") for each in answers] == ["internal_error", *[None] * 7]
            assert (await tables[0].move())["type"] == "state"
        await server.execute("ALTER TABLE tickets RENAME TO misplaced")
        with problem(500, "internal_error"):
            await south.call("POST", "/sync/tickets")
        wait_until(lambda: "tickets" in server.log, "the mistake to be logged")
        await server.execute("ALTER TABLE sessions RENAME TO mislaid")
        async with wire(south, ids[0], hello=False) as table:
            await table.send({"type": "hello", "token": south.tokens.access_token})
            assert await table.close_code() == 1011
        assert server.is_healthy()
        assert server.metric("hearts_storage_faults_total") == 0
