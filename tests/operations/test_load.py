import asyncio
from types import SimpleNamespace

from prometheus_client import REGISTRY

from app.server import load
from tests.support.services import wait_until


async def test_the_load_is_the_loops_work_over_what_is_planned(monkeypatch):
    async def sleep(_seconds):
        if not turns:
            raise asyncio.CancelledError
        worked, passed = turns.pop()
        clocks["thread_time"] += worked
        clocks["monotonic"] += passed

    async def after(*each):
        turns.extend(each)
        await asyncio.gather(load.measure_load(), return_exceptions=True)
        return REGISTRY.get_sample_value("hearts_load")

    turns, clocks = [], {"thread_time": 0, "monotonic": 0}
    readings = {name: lambda name=name: clocks[name] for name in clocks}
    monkeypatch.setattr(load, "time", SimpleNamespace(**readings))
    monkeypatch.setattr(load, "asyncio", SimpleNamespace(sleep=sleep))
    assert round(await after(*[(0.175, 0.25)] * 400), 2) == 1
    assert round(await after(*[(1, 1)] * 100), 2) == 1.43
    assert REGISTRY.get_sample_value("hearts_loop_lag_seconds_sum") == 75


def test_a_node_publishes_its_load(server):
    wait_until(lambda: 0 < server.metric("hearts_load") < 1.5, "the load")
