import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.hearts import ImpossibleViewError, View, read_view, view_json
from tests.support.games import random_match

FOLLOWING_CLUBS = {
    "seat": 0,
    "hand_no": 1,
    "phase": "playing",
    "pass_direction": "left",
    "hand": "4C QC 3D 8D JD 2H 7H 9H 2S 4S 6S 9S JS",
    "passed": "KH AH QS",
    "received": "QC JD 9H",
    "tricks": [{"leader": 2, "cards": ["2C", "AC"]}],
    "totals": [0, 0, 0, 0],
}


def view_with(**changes):
    fields = FOLLOWING_CLUBS | changes
    return fields | {name: fields[name].split() for name in ("hand", "passed", "received")}


def tricks(*told):
    return [{"leader": leader, "cards": cards.split()} for leader, cards in told]


@pytest.mark.slow
@settings(max_examples=8)
@given(st.integers(0, 2**32))
def test_every_real_decision_reads_back_as_the_same_view(label):
    for match, seat, *_ in random_match(label):
        assert read_view(view_json(match, seat)) == View.of(match, seat)


def test_the_legal_cards_are_worked_out_and_not_read():
    assert read_view(view_with(legal=["JS"])).legal.texts() == ["4C", "QC"]


def test_other_fields_are_ignored_whatever_their_names():
    assert read_view(view_with() | {"\ud800": 1, 2: 3}) == read_view(view_with())


@pytest.mark.parametrize("name", FOLLOWING_CLUBS)
def test_a_missing_field_is_named(name):
    with pytest.raises(ImpossibleViewError, match=f"`{name}`"):
        read_view({other: value for other, value in view_with().items() if other != name})


AFTER_FIRST_TRICK = "QC 3D 8D JD 2H 7H 9H 2S 4S 6S 9S JS"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seat": 4}, "seat"),
        ({"seat": True}, "seat"),
        ({"hand_no": 0}, "hand_no"),
        ({"hand_no": 1.0}, "hand_no"),
        ({"phase": "bidding"}, "passing.playing.over.*phase"),
        ({"phase": "playing\n"}, "phase"),
        ({"phase": "\ud800"}, "phase"),
        ({"pass_direction": "\ud800"}, "pass_direction"),
        ({"tricks": [{"leader": 2}]}, "cards.*tricks"),
        ({"tricks": [{"\ud800": 2}]}, "surrogate"),
        ({"tricks": tricks((2, ""))}, "length >= 1.*cards"),
        ({"tricks": tricks((2, "2C 3C 5C 6C 7C"))}, "length <= 4.*cards"),
        ({"phase": "passing"}, "during the pass"),
        ({"phase": "over"}, "phase over"),
        ({"pass_direction": "right"}, "pass_direction"),
        ({"totals": [0, 0, 0]}, "four numbers"),
        ({"totals": [0, 0, 0, -1]}, "total"),
        ({"totals": [0, 0, 0, -1], "rules": {"target": 50}}, "no totals below 0"),
        ({"totals": [0, 0, 0, -(10**7)], "rules": {"moon": "subtract"}}, "totals"),
        ({"rules": "short"}, "rules are an object"),
        ({"rules": {"jack": True}}, "'jack' is not a rule"),
        ({"rules": {"\ud800": True}}, "ud800' is not a rule"),
        ({"rules": {"hands": True}}, "hands is a whole number"),
        ({"rules": {"passing": "none"}}, "pass_direction of hand 1 is none"),
        ({"rules": {"passing": "none"}, "pass_direction": "none"}, "0 cards each"),
        ({"rules": {"passing": "none"}, "pass_direction": "none", "phase": "passing"}, "no pass"),
        ({"rules": {"passing": "left"}, "hand_no": 2, "pass_direction": "right"}, "2 is left"),
        ({"hand": "4C QC"}, "13 cards"),
        ({"hand": "4C 4C"}, "twice"),
        ({"hand": "4C ZZ"}, "not a card"),
        ({"passed": "KH AH 4C"}, "passed card"),
        ({"received": "QC JD TH"}, "received card"),
        ({"received": ""}, "3 cards each"),
        ({"tricks": tricks((2, "3C AC"))}, "first lead"),
        ({"tricks": tricks((2, "2C 2C"))}, "played twice"),
        ({"tricks": tricks((2, "2C QC"))}, "held and played"),
        ({"tricks": tricks((2, "2C"), (2, "3C"))}, "before the last is finished"),
        ({"tricks": tricks((2, "2C 3H"))}, "No deal fits"),
        ({"tricks": tricks((2, "2C AC 4C 5C"), (2, "3C"))}, "led by seat 3"),
        ({"tricks": tricks((2, "2C AD 4C 5C"), (1, "6C 7C 8C"))}, "keeping 8C"),
        (
            {"tricks": tricks((2, "2C AC 4C 5C"), (3, "QS")), "hand": AFTER_FIRST_TRICK},
            "not passed",
        ),
    ],
)
def test_an_impossible_view_is_refused_with_its_cause(changes, cause):
    with pytest.raises(ImpossibleViewError, match=cause):
        read_view(view_with(**changes))


@pytest.mark.parametrize("rules", [None, {}, {"target": 100, "hands": None}])
def test_rules_that_change_nothing_read_as_the_standard(rules):
    assert read_view(view_with(rules=rules)) == read_view(view_with())


def test_a_heart_on_the_first_trick_proves_only_a_void_where_it_is_allowed():
    thrown = view_with(tricks=tricks((2, "2C 3H")))
    with pytest.raises(ImpossibleViewError, match="No deal fits"):
        read_view(thrown)
    assert read_view(thrown | {"rules": {"points_on_first_trick": True}}).board.hearts_broken


def test_a_heart_led_after_the_queen_proves_a_hand_of_hearts_where_she_breaks_nothing():
    led = view_with(
        hand="QC 3D 8D JD 2H 7H 9H 4S 6S 9S JS",
        tricks=tricks((2, "2C AC 4C 5C"), (3, "KS 2S QS 3S"), (3, "3H")),
    )
    assert read_view(led).legal.texts() == ["2H", "7H", "9H"]
    with pytest.raises(ImpossibleViewError, match="No deal fits"):
        read_view(led | {"rules": {"queen_breaks_hearts": False}})


def test_the_jack_on_the_first_trick_proves_only_a_void_and_breaks_nothing():
    view = read_view(
        view_with(
            rules={"jack_of_diamonds": True},
            hand="3D 8D 9D QD 2H 7H 9H 2S 4S 6S 9S JS",
            received="3D JD 9H",
            tricks=tricks((2, "2C AC JD 5C")),
            totals=[-10, 3, 0, 23],
        )
    )
    board = view.board
    assert (board.points, board.penalties) == ((0, 0, 0, -10), (0, 0, 0, 0))
    assert (board.jack_taker, board.hearts_broken, view.totals[0]) == (3, False, -10)
