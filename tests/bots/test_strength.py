"""The levels against their yardsticks, on few deals. `python -m benchmarks strength` plays many."""

import json
from pathlib import Path

import pytest

from app.bots import Level, bot_for
from app.bots.arena.duel import Duel, Estimate
from app.bots.arena.entries import contestant
from app.hearts import read_view
from benchmarks import positions

pytestmark = pytest.mark.slow


def duel(first, second, count, **how):
    return Duel(contestant(first), contestant(second), **how).play(count, "tests")


def test_a_careful_beginner_beats_three_easy_bots():
    wins = duel("beginner", "easy", 20, whole_matches=True, alone=True).sides[0].wins
    assert Estimate.of(wins).mean >= 0.6


def test_normal_is_well_ahead_of_the_beginner():
    assert duel("normal", "beginner", 2000, whole_matches=False).lead.mean >= 2.5


def test_one_expert_beats_three_normals():
    wins = duel("expert", "normal", 40, whole_matches=True, alone=True).sides[0].wins
    share = Estimate.of(wins)
    assert share.mean + 2 * share.error >= 0.7


@pytest.mark.parametrize(
    "judge", [positions.duck_the_queen, positions.drop_the_queen, positions.keep_the_queen]
)
def test_plain_positions_get_the_right_card(judge):
    plain = positions.plain_positions(judge, 200, "tests")
    for level in (Level.NORMAL, Level.EXPERT):
        assert sum(bot_for(level)(view) in right for view, right in plain) >= 0.97 * len(plain)


def test_expert_stops_a_moon_that_is_plain_to_see():
    """They are rare, so the first twenty that the search finds are kept. The judge runs afresh."""
    lines = Path(__file__).with_name("moons.jsonl").read_text().splitlines()
    views = [read_view(json.loads(line)) for line in lines]
    plain = [(view, positions.stop_the_moon(view)) for view in views]
    assert positions.plain_positions(positions.stop_the_moon, 1, "tests") == plain[:1]
    assert all(view.legal - right for view, right in plain)
    assert sum(bot_for(Level.EXPERT)(view) in right for view, right in plain) >= 19
