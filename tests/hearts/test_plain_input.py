"""What a person would type at a prompt either works as the rules' own types do, or is explained."""

import copy
import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest

from app.bots import UnknownBotsError, bot_for
from app.hearts import (
    DECK,
    Board,
    Card,
    CardSet,
    Hand,
    IllegalMoveError,
    NotACardError,
    Rule,
    Rules,
    Trick,
    View,
    seed_hash,
    view_json,
)
from tests.support.games import after, card, cards, dealt, random_match

PASSING = dealt("2C 3C 4C 5C", "6C", "7C", "8C", hand_no=1)
PLAYING = dealt("2C 3C 4C 5C", "6C", "7C", "8C")
WAYS = [
    ["2C", "3C", "4C"],
    ("4c", "3c", "2c"),
    {"2C", "3C", "4C"},
    "2C 3C  4C",
    [DECK[0], "3C", DECK[2]],
    DECK[:3],
]


@pytest.mark.parametrize("way", WAYS)
def test_three_cards_are_a_pass_however_they_are_written(way):
    match, _ = PASSING.after(0, way)
    assert view_json(match, 0)["passed"] == ["2C", "3C", "4C"]
    assert PASSING.after(0, iter(way.split() if isinstance(way, str) else way))[0] == match
    assert PASSING.hand.after_pass(0, way) == match.hand
    assert (PASSING.was_made(0, 1, way), match.was_made(0, 1, way)) == (False, True)


def test_a_whole_match_in_text_is_the_same_match():
    for before, seat, move, events, match in random_match("text"):
        assert before.after(seat, str(move).lower()) == (match, events)
        assert match.was_made(seat, before.hand.number, str(move))
        assert not before.was_made(seat, before.hand.number, str(move))


@pytest.mark.parametrize("way", WAYS)
def test_a_set_takes_cards_however_they_are_written(way):
    held = cards("4C 5C")
    assert {str(read(way)) for read in (CardSet, CardSet.of, CardSet.parse)} == {"2C 3C 4C"}
    assert [str(each) for each in (held | way, held & way, held - way)] == [
        "2C 3C 4C 5C",
        "4C",
        "5C",
    ]
    assert (held.meets(way), cards("5C").meets(way)) == (True, False)
    opening, led = Board.led_by(0), Board.led_by(0).after("5c")
    assert (str(opening.legal(way)), str(led.legal(way))) == ("2C", "2C 3C 4C")
    assert str(Board(Trick(0), (Trick(0),), cards("QS")).legal(way)) == "2C 3C 4C"
    assert [opening.broken_rule(way, each) for each in ("2C", "3C", "5C")] == [
        None,
        Rule.MUST_LEAD_TWO_OF_CLUBS,
        Rule.CARD_NOT_HELD,
    ]


@pytest.mark.parametrize("queen", ["qs", card("QS")])
def test_one_card_is_never_taken_for_its_number(queen):
    held = cards("2C 3C 2S QS AS")
    assert (queen in held, queen in cards("2C"), held.meets(queen)) == (True, False, True)
    assert str(held - queen) == str(held.without_card(queen)) == "2C 3C 2S AS"
    assert str(cards("2C") | queen) == str(cards("2C").with_card(queen)) == "2C QS"
    assert str(held & queen) == str(CardSet(queen)) == "QS"
    assert (str(held.below(queen)), str(held.above(queen))) == ("2S", "AS")
    assert held.around(queen) == (1, 1)
    assert (Card(queen).points, Card.parse(queen).points) == (13, 13)


def test_a_set_is_indexed_in_deck_order_and_is_still_one_number_to_numpy():
    held = cards("AS 2C 9H 3D")
    assert (str(held[0]), str(held[-1]), str(held[1:])) == ("2C", "AS", "3D 9H AS")
    assert {str(random.Random(seed).choice(held)) for seed in range(40)} == set(held.texts())
    assert np.array([cards("2C 4C"), cards("3C 4C")]).tolist() == [0b101, 0b110]
    assert np.array([cards("2C 4C")], dtype=np.int64).tolist() == [0b101]


def test_a_hand_is_dealt_and_played_in_text():
    hand = Hand.dealt(4, [held.texts() for held in PLAYING.hand.held])
    assert hand == PLAYING.hand
    assert hand.after_play(0, "2C") == after(PLAYING, "2C").hand


@pytest.mark.parametrize("way", ["3d JD qs 10H", ["3D", "jd", card("QS"), "TH"]])
def test_a_trick_is_told_in_text(way):
    trick = Trick(3, way)
    assert (trick.winner, str(trick.winning_card), trick.points) == (0, "JD", 14)
    assert Rules(jack_of_diamonds=True).trick_points(trick) == 4
    assert Rules(jack_of_diamonds=True).trick_points(way) == 4
    assert Board(Trick(0), (trick,)).taker_of("qs") == 0


def test_a_lead_alone_is_a_trick():
    assert Trick(1, card("QS")) == Trick(1, "QS") == Trick(1, ["QS"])


def test_numbers_and_copies_still_make_cards_and_sets():
    assert (str(Card(49)), str(Card(np.int64(0)))) == ("QS", "2C")
    assert str(CardSet(5)) == str(CardSet(np.int64(5))) == str(cards("2C 4C AS") & 7) == "2C 4C"
    for twin in (pickle.loads(pickle.dumps(PASSING)), copy.deepcopy(PASSING)):
        assert view_json(twin, 0) == view_json(PASSING, 0)
    assert pickle.loads(pickle.dumps(card("QS"))).points == 13


@pytest.mark.parametrize("move", [[], ["2C"], ["2C", "2c", "3C"], "2C 2C 3C 4C", "2C 3C 4C 5C"])
def test_any_other_number_of_cards_is_a_bad_pass(move):
    with pytest.raises(IllegalMoveError, match="three different cards"):
        PASSING.after(0, move)


@pytest.mark.parametrize("move", ["", "1C", "2C,3C,4C", None, 0, 7, 1.5, b"2C", ["2C", "3C", 2]])
@pytest.mark.parametrize("match", [PASSING, PLAYING])
def test_what_is_no_card_is_named(match, move):
    with pytest.raises(NotACardError, match="is not a card"):
        match.after(0, move)


@pytest.mark.parametrize("seat", [-1, 4, "0", "south", None])
def test_what_is_no_seat_is_named(seat):
    for attempt in (
        lambda: PASSING.after(seat, "2C 3C 4C"),
        lambda: PLAYING.after(seat, "2C"),
        lambda: PASSING.was_made(seat, 1, "2C 3C 4C"),
        lambda: View.of(PASSING, seat),
        lambda: view_json(PLAYING, seat),
        lambda: Trick(seat, "2C"),
    ):
        with pytest.raises(ValueError, match=f"{seat!r} is not a seat"):
            attempt()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Card(52), "52 is not a card"),
        (lambda: Card("12"), "'12' is not a card"),
        (lambda: CardSet(None), "None is not a card"),
        (lambda: CardSet.of([0, 1]), "0 is not a card"),
        (lambda: "ZZ" in cards("2C"), "'ZZ' is not a card"),
        (lambda: cards("2C").in_suit("C"), "'C' is not a suit"),
        (lambda: Trick(0, ("KC", "1C")), "'1C' is not a card"),
        (lambda: Trick(0, None), "None is not a card"),
        (lambda: Trick(0, "2C KC kc"), "KC is played twice"),
        (lambda: Trick(0, "2C 3C 4C 5C 6C"), "at most four cards"),
        (lambda: Rules().trick_points(["QS", "1H"]), "'1H' is not a card"),
        (lambda: Rules().hand_scores((26, 0, 0, 0), -1, (0, 0, 0, 0), 1), "-1 is not a seat"),
        (lambda: Board.led_by(0).taker_of("queen"), "'queen' is not a card"),
        (lambda: Board.led_by(-1), "-1 is not a seat"),
        (lambda: Hand.dealt(4, ["2C QS", "3C", "4C", "qs"]), "two seats: QS"),
        (lambda: Hand.dealt(4, ["2C", "3C", "4C", "5X"]), "'5X' is not a card"),
        (lambda: Trick(0).winner, "no cards"),
        (lambda: Hand.dealt(4, ["2C", "3C"]), "four seats"),
        (lambda: Hand.dealt(4, ["3C", "4C", "5C", "6C"]), "two of clubs"),
        (lambda: seed_hash(None), "A seed is text"),
    ],
)
def test_other_mistakes_name_their_cause(attempt, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        attempt()


def test_a_bots_level_is_not_blamed_on_its_version():
    with pytest.raises(UnknownBotsError, match="'hard' is not a level: they are easy, normal"):
        bot_for("hard")
    with pytest.raises(UnknownBotsError, match="no bots of version 0"):
        bot_for("easy", 0)


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text()
    playing, house, sets = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(sets, {})
    exec(house, {})
    exec(playing, names := {})
    assert max(names["match"].totals) >= 100
