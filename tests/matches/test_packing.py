import random
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from app.matches.packing import Logged, joined, movers_among, moves_in, pack, unpack
from tests.support.games import card, cards, random_match


def test_the_stored_format_is_the_documented_one():
    log = [Logged(1, cards("2C 3C AS"), True), Logged(0, card("2C")), Logged(3, card("AS"), True)]
    assert list(pack(log)) == [64 + 62, 0, 1, 51, 0, 192 + 51, 255, 0b101]
    assert unpack(pack([])) == []


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.sampled_from([0, 0.5, 1]))
def test_any_run_of_moves_comes_back_whole_from_75_bytes_a_hand(label, bots_share):
    chance, steps = random.Random(label), list(random_match(label))
    log = [Logged(seat, move, chance.random() < bots_share) for _, seat, move, _, _ in steps]
    start, end = sorted(chance.sample(range(len(log)), 2))
    assert unpack(pack(log)) == log
    assert unpack(pack(log[start:end])) == log[start:end]
    assert len(pack(log)) <= 75 * len(steps[-1][4].scored)


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.sampled_from([0.5, 0.995, 1]))
def test_runs_are_joined_and_counted_without_being_unpacked(label, bots_share):
    chance = random.Random(label)
    log = [
        Logged(s, move, chance.random() < bots_share) for _, s, move, _, _ in random_match(label)
    ]
    cuts = sorted(chance.sample(range(len(log)), 60))
    packed = joined([(start, pack(log[start:end])) for start, end in pairwise(cuts)])
    run = log[cuts[0] : cuts[-1]]
    assert (packed, moves_in(packed)) == (pack(run), len(run))
    assert movers_among(packed, {0: 0, 2: 0}) == {each.seat for each in run if not each.by_bot} & {
        0,
        2,
    }
