import gc
import weakref

import pytest

from app.server.collector import BLOCKS_A_SOCKET, SPARE_BLOCKS, STEPS_A_COUNT, Collector


class Cycle:
    def __init__(self, blocks=0):
        self.itself, self.load = self, [object() for _ in range(blocks)]


@pytest.fixture
def collector():
    yield Collector()
    gc.unfreeze()
    gc.enable()


def old_garbage(collector, blocks):
    cycle = Cycle(blocks)
    collector.step(sockets=10_000)
    return weakref.ref(cycle)


def wait_for_a_count(collector, sockets):
    for _ in range(STEPS_A_COUNT):
        collector.step(sockets)


@pytest.mark.parametrize(("sockets", "others"), [(10_000, 0), (0, 100_000)])
def test_a_young_cycle_goes_before_the_walk_grows_long(collector, sockets, others):
    cycle = weakref.ref(Cycle())
    for _ in range(others):
        Cycle()
    assert cycle()
    collector.step(sockets)
    assert not cycle()


def test_a_quiet_node_walks_its_young_objects_only_at_a_count(collector):
    cycle = weakref.ref(Cycle())
    collector.step(sockets=100)
    assert cycle()
    wait_for_a_count(collector, sockets=100)
    assert not cycle()


def test_old_objects_are_walked_only_when_the_sockets_cannot_explain_them(collector):
    blocks = 20 * SPARE_BLOCKS
    cycle = old_garbage(collector, blocks)
    wait_for_a_count(collector, sockets=blocks // BLOCKS_A_SOCKET)
    assert cycle()
    wait_for_a_count(collector, sockets=0)
    assert not cycle()


def test_memory_in_real_use_is_not_walked_again_and_again(collector):
    in_use = Cycle(20 * SPARE_BLOCKS)
    wait_for_a_count(collector, sockets=0)
    cycle = old_garbage(collector, blocks=1)
    wait_for_a_count(collector, sockets=0)
    assert cycle()
    del in_use
