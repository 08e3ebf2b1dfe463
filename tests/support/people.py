"""People at a server: they sign in, sit down and play, through the Python client."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager, contextmanager

import msgspec
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from app.bots import Level, bot_for
from app.hearts import CardSet, read_view
from hearts_client import ApiError

PASSWORD = "correct horse"


def new_name():
    return f"player {secrets.token_hex(5)}"


@contextmanager
def problem(status, code):
    with pytest.raises(ApiError) as caught:
        yield caught
    assert (caught.value.status, caught.value.code) == (status, code)


def good_move(view):
    """Normal's choice, as a message. `view` is JSON or the client's own type."""
    view = msgspec.to_builtins(view)
    move = bot_for(Level.NORMAL)(read_view(view))
    if isinstance(move, CardSet):
        return {"type": "pass", "hand_no": view["hand_no"], "cards": move.texts()}
    return {"type": "play", "hand_no": view["hand_no"], "card": move.text}


async def make_a_move(table):
    move = good_move(await table.next_decision())
    return await (table.pass_cards(move["cards"]) if "cards" in move else table.play(move["card"]))


async def play_to_the_end(client, match_id):
    async with client.table(match_id) as table:
        while await table.next_decision():
            await make_a_move(table)
        return table.view


async def win_a_match(client, **options):
    while True:
        match = await client.create_match("easy", **options)
        view = await play_to_the_end(client, match.id)
        if view.winner == 0:
            return match, view


async def move_once(client, match):
    async with wire(client, match.id) as table:
        assert (await table.move())["type"] == "state"


async def lose_a_match(client, level="easy", **options):
    """The quickest way to a result. Gives the match's id."""
    match = await client.create_match(level, **options)
    await move_once(client, match)
    await client.leave(match.id)
    return match.id


async def gather_at_table(*clients, **options):
    options = {"humans": len(clients)} | options
    match = await clients[0].create_match("easy", **options)
    for client in clients[1:]:
        await client.join(match.code)
    return match


async def eventually(check, seconds=30):
    """Wait for an async `check` to give something true."""
    async with asyncio.timeout(seconds):
        while not (found := await check()):  # noqa: ASYNC110 - it polls another process
            await asyncio.sleep(0.05)
    return found


class Wire:
    """A bare socket that keeps every frame, for tests of the protocol itself."""

    def __init__(self, socket):
        self.socket, self.frames, self.state = socket, [], None

    @property
    def view(self):
        return self.state["view"]

    async def send(self, message):
        await self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    async def receive(self):
        self.frames.append(await asyncio.wait_for(self.socket.recv(), 30))
        message = json.loads(self.frames[-1])
        if message["type"] == "state":
            self.state = message
        return message

    async def ask(self, message):
        await self.send(message)
        return await self.receive()

    async def until(self, is_wanted):
        while not is_wanted(self.state):
            await self.receive()
        return self.state

    async def move(self, message=None):
        """The answer to a move, which is found by its id among other people's news."""
        request = (message or good_move(self.view)) | {"id": secrets.token_hex(4)}
        await self.send(request)
        while (answer := await self.receive()).get("id") != request["id"]:
            pass
        return answer

    async def play_on(self, is_done=lambda state: state["view"]["phase"] == "over"):
        while not (self.view and is_done(self.state)):
            await (self.move() if self.view and self.view["legal"] else self.receive())

    async def close_code(self):
        try:
            while True:
                await self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


@asynccontextmanager
async def wire(client, match_id, *, hello=True, url=None, **options):
    address = f"ws{(url or client.url)[4:]}/api/v1/matches/{match_id}/ws"
    async with connect(
        address, proxy=None, close_timeout=1, **{"max_queue": None} | options
    ) as socket:
        opened = Wire(socket)
        if hello:
            await opened.ask({"type": "hello", "token": client.tokens.access_token})
        yield opened
