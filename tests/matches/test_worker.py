"""The second process, with real signals."""

import asyncio
import os
import sys
from contextlib import suppress

import psutil
import pytest

from app.base.lanes import ClientGoneError, LaneFullError, work_for
from app.matches import worker as worker_module
from app.matches.worker import Worker
from app.web.limits import Limiter
from app.web.problems import Fault, ProblemError
from tests.support.offline import play_offline, sign, take_ticket, upload
from tests.support.people import eventually
from tests.support.servers import Server

pytestmark = pytest.mark.slow

# With no `if __name__ == "__main__"`, as a program that embeds the server may be written.
EMBEDDING = """
import asyncio, sys, uvicorn
from app.main import create_app
from app.settings import Settings
from app.storage.migrate import migrate

settings = Settings.from_environment()
asyncio.run(migrate(settings.database))
uvicorn.run(create_app(settings), port=int(sys.argv[-1]))
"""


def worker_of(server):
    (child,) = psutil.Process(server.process.pid).children()
    return child


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def freeze():
    frozen = []

    def stop(process):
        process.suspend()
        frozen.append(process)
        return process

    yield stop
    for process in frozen:
        with suppress(psutil.NoSuchProcess):
            process.kill()


async def upload_and_review(player, ticket, index):
    payload, match = play_offline(ticket, index)
    ((status, _, _),) = await upload(player, sign(ticket, payload))
    assert status == "credited"
    newest = (await player.call("GET", "/me/history"))["results"][0]
    review = await player.call("GET", f"/matches/{newest['match_id']}/review")
    assert sum(hand["scores"][0] for hand in review["hands"]) == match.totals[0]


async def test_a_frozen_or_dead_worker_is_replaced_and_its_work_is_done(tmp_path, member, freeze):
    with Server(tmp_path) as server:
        first = worker_of(server)
        assert first.net_connections("all") == []
        player = await member(server)
        ticket = await take_ticket(player)
        await upload_and_review(player, ticket, 0)
        assert worker_of(server) == first

        freeze(first)
        await upload_and_review(player, ticket, 1)
        assert not first.is_running()
        assert f'"cause": "silent", "pid": {first.pid}, "event": "worker_lost"' in server.log

        second = worker_of(server)
        second.kill()
        # No request is needed for the loss to be noticed.
        noticed = f'"cause": "died", "pid": {second.pid}, "event": "worker_lost"'
        await eventually(lambda: asyncio.to_thread(lambda: noticed in server.log))
        await upload_and_review(player, ticket, 2)
        assert (await player.call("GET", "/me/history"))["total"] == 3


def test_sigterm_ends_the_server_and_its_frozen_worker(tmp_path, freeze):
    with Server(tmp_path) as server:
        frozen = freeze(worker_of(server))
        server.process.terminate()
        assert server.process.wait(60) is not None
        assert not frozen.is_running()


async def test_under_another_uvicorn_the_worker_is_ready_and_ends_with_its_parent(tmp_path, member):
    script = tmp_path / "embedding.py"
    script.write_text(EMBEDDING)
    # The child must not take this for the server's package.
    (tmp_path / "cwd" / "app").mkdir(parents=True)
    (tmp_path / "cwd" / "app" / "__init__.py").touch()
    with Server(tmp_path / "cwd", [sys.executable, script]) as server:
        child, player = worker_of(server), await member(server)
        await upload_and_review(player, await take_ticket(player), 0)
        assert worker_of(server) == child
    await eventually(lambda: asyncio.to_thread(has_ended, child))


async def test_an_error_is_passed_on_and_work_that_kills_each_process_is_given_up():
    async with Worker(Limiter(is_on=True), []) as worker:
        pid = await worker.run(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.run(int, "queen")
        assert await worker.run(os.getpid) == pid != os.getpid()
        with pytest.raises(ProblemError) as caught:
            await worker.run(os._exit, 1)
        assert caught.value.fault is Fault.SERVER_BUSY
        assert await worker.run(abs, -13) == 13


async def test_the_queue_is_bounded_and_drops_the_work_of_a_client_that_has_gone(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(worker_module, "WAITING_REPLAYS", 4)

    async def ask(name):
        async def is_gone():
            return name == "gone"

        work_for(is_gone)
        await worker.run(os.mkdir, tmp_path / name)

    async with Worker(Limiter(is_on=True), []) as worker:
        names = ["first", "second", "gone", "fourth", "too many"]
        outcomes = await asyncio.gather(*map(ask, names), return_exceptions=True)
    errors = {name: type(error) for name, error in zip(names, outcomes, strict=True) if error}
    assert errors == {"gone": ClientGoneError, "too many": LaneFullError}
    assert {path.name for path in tmp_path.iterdir()} == {"first", "second", "fourth"}
