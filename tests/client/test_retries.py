"""How the client comes back, against a server on loopback that closes as a script tells it."""

import asyncio
import json
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.asyncio.server import serve

from hearts_client import ApiError, Client, ClosedError, Table
from hearts_client.backoff import AFTER_LOSS, AFTER_REFUSAL, AFTER_RESTART, Backoff
from tests.support.people import eventually

STATE = json.dumps({"type": "state", "seq": 0, "events": [], "view": None, "players": []})
CROWD = 4000


@asynccontextmanager
async def scripted(*scripts):
    """Each socket in turn gets a script of frames and close codes. Those after are just seated."""
    hellos, left = [], list(scripts)

    async def answer(socket):
        hellos.append(json.loads(await socket.recv()))
        for step in left.pop(0) if left else [STATE]:
            await (socket.send(step) if isinstance(step, str) else socket.close(step))
        await socket.wait_closed()

    async with serve(answer, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", hellos


@pytest.mark.parametrize(
    ("pace", "retry_after", "least", "windows"),
    [
        (AFTER_LOSS, 0, 0, [0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 4, 4]),
        (AFTER_RESTART, 0, 0.5, [4, 4]),
        (AFTER_REFUSAL, 0, 0.5, [2, 4, 8, 8]),
        (AFTER_REFUSAL, 7, 7, [2, 4]),
    ],
)
def test_a_crowd_is_spread_evenly_over_a_window_that_doubles(pace, retry_after, least, windows):
    crowd = [Backoff() for _ in range(CROWD)]
    for window in windows:
        drawn = [each.next_pause(pace, retry_after) for each in crowd]
        quarters = Counter((pause - least) * 4 // window for pause in drawn)
        assert quarters.keys() == {0, 1, 2, 3}
        # Nine standard deviations.
        assert min(quarters.values()) > CROWD / 4 * 0.75


async def test_a_clients_hellos_have_one_page_and_rising_attempts(pauses):
    async with scripted([1013], [1011]) as (host, hellos):
        async with Client(f"http://{host}") as client, client.table("m"), client.table("m"):
            pass
        async with Client(f"http://{host}") as other, other.table("m"):
            pass
    *own, others = hellos
    assert [hello["attempt"] for hello in own] == [1, 2, 3, 4]
    (page,) = {hello["page"] for hello in own}
    assert len(page) <= 64
    assert others["page"] != page


async def test_each_close_has_its_pace(pauses):
    scripts = [STATE, 1012], [1001], [1013], [4429], [1011]
    async with (
        scripted(*scripts) as (host, _),
        Client(f"http://{host}") as client,
        client.table("m") as table,
    ):
        await table.next_state()
    assert [pace for pace, _ in pauses] == [AFTER_RESTART] * 2 + [AFTER_REFUSAL] * 2 + [AFTER_LOSS]


async def test_a_renewal_waits_as_it_is_told_unless_that_outlasts_its_patience(pauses):
    refusals = [ApiError(503, "server_busy", "", 3), ApiError(429, "rate_limited", "", 20)]

    async def token(_renew):
        if refusals:
            raise refusals.pop(0)
        return "token"

    async with scripted() as (host, _):
        async with Table(f"ws://{host}", token, 600):
            assert pauses == [(AFTER_REFUSAL, 3), (AFTER_REFUSAL, 20)]
        for status, kind in ((429, ApiError), (503, ClosedError)):
            refusals.append(ApiError(status, "later", "", 601))
            with pytest.raises(kind, match="later"):
                await Table(f"ws://{host}", token, 600).__aenter__()


async def test_a_caller_with_a_short_time_out_neither_skips_the_pause_nor_begins_it_again(
    monkeypatch,
):
    drawn = []
    monkeypatch.setattr(Backoff, "next_pause", lambda *_: drawn.append(time.monotonic()) or 0.3)
    async with (
        scripted([STATE, 1012]) as (host, hellos),
        Client(f"http://{host}") as client,
        client.table("m") as table,
    ):
        for _ in range(3):
            with suppress(TimeoutError):
                await asyncio.wait_for(table.next_state(), 0.02)
        reading = asyncio.create_task(table.next_state())
        await eventually(lambda: asyncio.sleep(0, len(hellos) > 1))
        reading.cancel()
    (closed_at,) = drawn
    assert time.monotonic() - closed_at >= 0.3
