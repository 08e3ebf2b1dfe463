import asyncio
import os
import threading
from contextlib import closing

import pytest

from app.accounts import hasher as hashing
from app.base.lanes import ClientGoneError, LaneFullError, work_for
from app.web.limits import Limiter


@pytest.fixture
def hashed(monkeypatch):
    """In place of each hash, notes its password and its thread's niceness."""
    done = {}

    def note(password):
        done[password] = os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    monkeypatch.setattr(hashing, "hash_password", note)
    return done


@pytest.fixture
def hash_from():
    async def hash_one(address, password):
        async with hasher.turn(address):
            await hasher.hash(password)

    with closing(hashing.Hasher(Limiter(is_on=True))) as hasher:
        yield hash_one


async def test_a_class_fits_twice_over_and_holds_up_nobody_elsewhere(hashed, hash_from):
    crowd = [hash_from("school", number) for number in range(700)]
    outcomes = await asyncio.gather(*crowd, hash_from("home", "alone"), return_exceptions=True)
    assert outcomes[:600] == [None] * 600
    assert isinstance(outcomes[699], LaneFullError)
    assert list(hashed).index("alone") < 20


async def test_many_addresses_together_are_bounded_too(hashed, hash_from):
    crowd = [hash_from(str(number), number) for number in range(1010)]
    await asyncio.gather(*crowd, return_exceptions=True)
    assert sorted(hashed) == list(range(1000))


async def test_nothing_is_hashed_for_a_client_that_has_gone(hashed, hash_from):
    async def is_gone():
        return True

    work_for(is_gone)
    with pytest.raises(ClientGoneError):
        await hash_from("here", "password")
    assert hashed == {}


async def test_hashing_gives_way_to_the_event_loop(hashed, hash_from):
    own = os.nice(0)
    await hash_from("here", "password")
    assert (hashed["password"], os.nice(0)) == (min(19, own + 5), own)
