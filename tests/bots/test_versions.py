"""A released bot never changes, since offline results are replayed against it."""

import struct
from functools import partial

import pytest

from app.bots import BOTS_VERSION, Level
from tests.support import choices
from tests.support.choices import cards_chosen, cards_kept, chunks, fingerprint, parts_of, recorded
from tests.support.mutants import mutants, source_of, version_with
from tests.support.positions import positions

pytestmark = pytest.mark.slow

# The line that these change only saves work, so no position can tell them apart.
HARMLESS = {
    "if False and (view.phase is Phase.PASSING or len(legal) == 1):",
    "if len(legal) == 1:",
    "if view.phase is Phase.PASSING:",
    "if view.phase is Phase.PASSING or len(legal) == 0:",
}
EARLIER_MOON_GUARD = """
def _moon_stoppers(view):
    trick, points = view.board.trick, view.board.points
    if len(trick.cards) < 3 or len(view.hand) > _LAST_TRICKS or not trick.points:
        return NO_CARDS
    shooter = trick.winner
    can_shoot = points[shooter] == sum(points) and QUEEN_OF_SPADES not in view.hand
    if not can_shoot or _moon_wins_match(view, shooter):
        return NO_CARDS
    if QUEEN_OF_SPADES in trick.cards and points[shooter] + trick.points < ALL_POINTS:
        return NO_CARDS
    return view.legal.above(trick.winning_card)
"""


def is_noticed(part, answer):
    """Whether some chunk differs from version 1's recording. The kinds are tried in turn."""
    prints = recorded(1)[part]
    due = [(n, kind, views) for kind in prints for n, views in enumerate(chunks(kind))]
    try:
        return any(fingerprint(answer(views)) != prints[kind][n] for n, kind, views in sorted(due))
    except (LookupError, ValueError, struct.error):
        # The recorded bots answer every position.
        return True


def chosen_by(bot, views):
    return cards_chosen(map(bot, views))


def test_there_are_20_000_different_positions_with_a_choice():
    views = {view for kind in positions().values() for view in kind}
    assert sum(len(view.legal) > 1 for view in views) >= 20_000


@pytest.mark.parametrize(
    ("version", "part"), [(n, part) for n in range(1, BOTS_VERSION + 1) for part in parts_of(n)]
)
def test_each_version_is_as_it_was_recorded(version, part):
    assert parts_of(version)[part](version) == recorded(version)[part]


def test_every_change_to_a_guard_is_noticed():
    unnoticed = {
        line
        for line, source in mutants("expert.guards")
        if not is_noticed(
            "guards", partial(cards_kept, version_with("expert.guards", source).EXPERT)
        )
    }
    assert unnoticed == HARMLESS


def test_every_change_to_the_rules_that_it_knows_is_noticed():
    for line, source in mutants("rules"):
        expert = version_with("rules", source).EXPERT
        if "pass" in line.lower():
            assert is_noticed("expert", partial(chosen_by, expert)), line
        else:
            assert is_noticed("guards", partial(cards_kept, expert)), line


def test_a_moon_guard_that_ducks_tricks_with_no_points_is_noticed_in_the_choices():
    expert = version_with("expert.guards", source_of("expert.guards") + EARLIER_MOON_GUARD).EXPERT
    assert is_noticed("expert", partial(chosen_by, expert))


@pytest.mark.parametrize(
    ("module", "level"), [("easy", Level.EASY), ("chance", Level.EASY), ("normal", Level.NORMAL)]
)
def test_every_change_to_a_named_constant_is_noticed(module, level):
    changes = [(line, source) for line, source in mutants(module) if line.split()[0].isupper()]
    assert changes
    for line, source in changes:
        assert is_noticed(level, partial(chosen_by, version_with(module, source).BOTS[level])), line


def test_a_recording_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr(choices, "RECORDINGS", tmp_path)
    (tmp_path / "1.json").write_text("kept")
    with pytest.raises(SystemExit, match="already recorded"):
        choices.record(1)
    assert (tmp_path / "1.json").read_text() == "kept"
