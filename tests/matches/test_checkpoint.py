from hypothesis import given, settings
from hypothesis import strategies as st

from app.hearts import STANDARD_RULES, Match
from app.hearts.match import ScoredHand
from app.matches.checkpoint import checkpoint_between, match_at
from tests.support.games import cards, random_match, seed_of


def test_the_stored_format_is_the_documented_one():
    start, passes = Match.start(seed_of(1)), tuple(map(cards, ["2C 3C 4C", "", "", "AS"]))
    after = start._replace(scored=(ScoredHand((3, 13, 10, 0), None, 1, passes),))
    sets = b"".join(bits.to_bytes(8, "little") for bits in (0b111, 0, 0, 1 << 51))
    assert checkpoint_between(start, after) == bytes([3, 13, 10, 0, 255, 1]) + sets


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_a_checkpoint_gives_the_match_that_a_replay_would(label):
    assert match_at(seed_of(label), STANDARD_RULES, None) == Match.start(seed_of(label))
    for before, _, _, _, after in random_match(label):
        checkpoint = checkpoint_between(before, after)
        if after.hand.number > before.hand.number:
            assert match_at(after.seed, after.rules, checkpoint) == after
        elif after.winner is None:
            assert checkpoint is None
