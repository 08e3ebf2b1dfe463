import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.hearts import DECK, SEATS, IllegalMoveError, Match, View
from app.hearts.run import Run
from tests.support.games import random_match, seed_of


def broken_rule(make, seat, card):
    try:
        make(seat, card)
    except IllegalMoveError as error:
        return error.rule
    return None


@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_a_run_gives_the_views_refusals_events_and_matches_of_single_moves(label):
    chance, run, told = random.Random(label), Run(Match.start(seed_of(label))), []
    for before, seat, move, events, after in random_match(label):
        view = View.of(before, seat)
        assert run.next_outside(set(SEATS) - {seat}) == (seat, view.legal)
        assert run.next_outside(before.awaited()) is None
        assert run.view(seat, view.legal) == view
        tried = (
            chance.choice([seat, seat, *SEATS]),
            chance.choice([*view.hand, chance.choice(DECK)]),
        )
        if rule := broken_rule(before.after, *tried):
            assert broken_rule(run.make, *tried) == rule
        run.make(seat, move)
        told += events
        if chance.random() < 0.2:
            assert run.match == after
    assert (run.match, run.events, run.next_outside(())) == (after, told, None)
    with pytest.raises(IllegalMoveError, match="over"):
        run.make(seat, move)
