"""Hellos that come late, in crowds, or from a socket that has gone."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import psutil
import pytest

from app.base.ids import new_id
from app.live.admission import HELLOS_AT_ONCE
from tests.support.logs import stored_moves
from tests.support.people import eventually, gather_at_table, good_move, wire
from tests.support.servers import Server
from tests.support.services import Redis, wait_until


@pytest.fixture(scope="module")
def postgres_nodes(tmp_path_factory, postgres):
    redis = Redis()
    shared = {"database_url": postgres.new_database(), "redis_url": redis.url}
    nodes = [Server(tmp_path_factory.mktemp("node"), secret_key="s" * 32, **shared) for _ in "12"]
    try:
        for node in nodes:
            node.launch()
        with nodes[0], nodes[1]:
            yield nodes
    finally:
        redis.stop()


@pytest.fixture(params=["server", "postgres_node", "postgres_nodes"])
def nodes(request):
    """Where the first and the second hello go."""
    if request.param == "server":
        return [request.getfixturevalue("server")] * 2
    both = request.getfixturevalue("postgres_nodes")
    return both if request.param == "postgres_nodes" else [both[0]] * 2


@contextmanager
def frozen(node):
    process = psutil.Process(node.process.pid)
    process.suspend()
    try:
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED, "the node to stop")
        yield
    finally:
        process.resume()


@asynccontextmanager
async def greeting(client, match_id, node=None, **fields):
    """A socket whose hello is sent, and whose answer is not yet read."""
    async with wire(client, match_id, hello=False, url=node and node.url) as opened:
        await opened.send({"type": "hello", "token": client.tokens.access_token} | fields)
        yield opened


@pytest.mark.parametrize(
    ("second", "takes_the_seat"),
    [
        ({"page": "ក\0", "attempt": 4}, False),
        ({"page": "ក\0", "attempt": 4.5}, False),
        ({"page": "ក\0", "attempt": 5}, True),
        ({"page": "ក\0", "attempt": 2**40}, True),
        ({"page": "ក\0"}, True),
        ({"page": "another", "attempt": 1}, True),
        ({"attempt": 1}, True),
    ],
)
async def test_only_a_lower_attempt_of_the_same_page_leaves_the_seat_where_it_is(
    nodes, guest, second, takes_the_seat
):
    south = await guest(nodes[0])
    match = await south.create_match("easy")
    async with greeting(south, match.id, nodes[0], page="ក\0", attempt=5) as first:
        await first.receive()
        async with greeting(south, match.id, nodes[1], **second) as other:
            kept, closed = (other, first) if takes_the_seat else (first, other)
            assert await closed.close_code() == 4409
            if takes_the_seat:
                await other.receive()
            assert (await kept.move())["seq"] >= 4
            assert (await south.match(match.id)).players[0].connected


@pytest.mark.parametrize("pings", [0, 2])
async def test_a_hello_whose_socket_has_closed_replaces_nothing(nodes, guest, pings):
    south = await guest(nodes[0])
    match = await south.create_match("easy")
    async with (
        wire(south, match.id, hello=False, url=nodes[1].url) as held_up,
        wire(south, match.id) as good,
    ):
        # So that the hello and the close arrive together, as when a network has held them up.
        with frozen(nodes[1]):
            await held_up.send({"type": "hello", "token": south.tokens.access_token})
            for _ in range(pings):
                await held_up.send({"type": "ping"})
            closing = asyncio.create_task(held_up.socket.close())
            await asyncio.sleep(0.05)
        await closing
        await asyncio.sleep(0.2)
        assert (await good.move())["seq"] >= 4
        assert (await good.move())["type"] == "state"


async def test_a_move_sent_on_the_heels_of_a_hello_is_made(nodes, guest):
    south = await guest(nodes[0])
    match = await south.create_match("easy")
    async with wire(south, match.id) as old, greeting(south, match.id, nodes[1]) as new:
        assert (await new.move(good_move(old.view)))["seq"] >= 4


async def test_a_full_lane_refuses_the_newest_and_holds_up_no_move(postgres_nodes, guest):
    def waiting():
        return node.metric('hearts_lane_waiting{lane="hellos"}')

    async def is_refused():
        async with greeting(south, unopened[0].id) as newest:
            try:
                return await asyncio.wait_for(newest.close_code(), 0.3) == 1013
            except TimeoutError:
                return False

    node = postgres_nodes[0]
    south, friend = await guest(node), await guest(node)
    shared = await gather_at_table(south, friend)
    unopened = [await south.create_match("easy") for _ in range(3)]
    # These take every place in the lane, and are then told that they have no seat.
    strays = [(south, new_id()) for _ in range(HELLOS_AT_ONCE - 1)]
    async with AsyncExitStack() as stack:
        playing = await stack.enter_async_context(wire(south, shared.id))
        async with node.database(patience=None) as database, database.write() as connection:
            # Only a hello reads this table.
            await connection.exec_driver_sql("LOCK TABLE sessions")
            hellos = [(friend, shared.id), *strays, *((south, each.id) for each in unopened[1:])]
            friends, *_, patient, leaving = [
                await stack.enter_async_context(greeting(*each)) for each in hellos
            ]
            await leaving.socket.close()
            await eventually(is_refused)
            assert waiting() >= 2
            assert (await playing.move())["seq"] == 3
        for table in (friends, patient):
            assert (await table.receive())["type"] == "state"
        assert (await friends.until(lambda state: state["seq"] == 3))["view"]["legal"]
    assert waiting() == 0
    # The bots pass as soon as a table is opened.
    assert [len(await stored_moves(node, unopened[n].id)) for n in (0, 1, -1)] == [0, 3, 0]


async def test_seating_replays_no_finished_hand(either_server, guest):
    south = await guest(either_server)
    match = await south.create_match("easy")
    async with wire(south, match.id) as table:
        await table.play_on(lambda state: state["view"]["hand_no"] == 3)
        await table.move()
    # Two hands are 112 moves, and a row holds 8 at most.
    await either_server.execute(f"DELETE FROM moves WHERE match_id = '{match.id}' AND seq < 104")
    async with wire(south, match.id) as again:
        assert (again.state["seq"], again.view) == (table.state["seq"], table.view)


async def test_a_log_without_checkpoints_is_replayed_whole(either_server, guest):
    south = await guest(either_server)
    match = await south.create_match("easy")
    async with wire(south, match.id) as table:
        await table.play_on(lambda state: state["view"]["hand_no"] == 3)
    await either_server.execute(f"UPDATE moves SET checkpoint = NULL WHERE match_id = '{match.id}'")
    async with wire(south, match.id) as again:
        assert (again.state["seq"], again.view) == (table.state["seq"], table.view)


@pytest.mark.parametrize(("hangs_up", "answer"), [(False, b"HTTP/1.1 101"), (True, b"")])
def test_a_phone_that_has_given_up_gets_no_handshake(server, hangs_up, answer):
    request = (
        "GET /api/v1/matches/any/ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), 30) as phone:
        with frozen(server):
            phone.sendall(request.encode())
            if hangs_up:
                phone.shutdown(socket.SHUT_WR)
        assert phone.recv(12) == answer
