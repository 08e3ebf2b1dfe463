"""Positions in which any good player knows the card."""

import random

import pytest

from app.bots import Level, bot_for
from app.hearts import DECK, Board, CardSet, Phase, Trick, View
from app.hearts.cards import ALL_CARDS, NO_CARDS
from tests.support.games import card, cards

SKILLED = [Level.NORMAL, Level.EXPERT]


def views(hand, trick="", points=(0, 3, 0, 2), left="", gone=""):
    """The bot's view, with the other cards drawn in many ways. Those `gone` have been played."""
    held, on_table = cards(hand), tuple(map(card, trick.split()))
    for seed in range(40):
        chance, seat = random.Random(seed), seed % 4
        spare = list(ALL_CARDS - held - CardSet.of(on_table) - cards(left) - cards(gone))
        wanted = 3 * len(held) - len(on_table) - len(cards(left))
        unseen = cards(left) | CardSet.of(chance.sample(spare, wanted))
        turned = (*points[-seat:], *points[:-seat]) if seat else points
        earlier = (Trick(0, DECK[:4]),) * (13 - len(held))
        board = Board(
            Trick((seat - len(on_table)) % 4, on_table), earlier, ALL_CARDS - held - unseen, turned
        )
        yield View(
            seat, 4, Phase.PLAYING, held, NO_CARDS, NO_CARDS, board, (0,) * 4, board.legal(held)
        )


def choices(level, *position, **more):
    return {bot_for(level)(view).text for view in views(*position, **more)}


@pytest.mark.parametrize("level", Level)
def test_the_queen_is_played_when_it_is_the_only_card(level):
    assert choices(level, "QS") == choices(level, "QS", "4D") == {"QS"}
    board = Board.led_by(0)
    for each in ["2C", "3C", "4C", "5C"]:
        board = board.after(card(each))
    held = cards("2H 3H 4H 5H 6H 7H 8H 9H TH JH QH QS")
    view = View(3, 4, Phase.PLAYING, held, NO_CARDS, NO_CARDS, board, (0,) * 4, board.legal(held))
    assert bot_for(level)(view) is card("QS")


@pytest.mark.parametrize("level", SKILLED)
def test_it_ducks_under_the_queen(level):
    assert choices(level, "3C 7D KD", "9D QS 5D") == {"7D"}


@pytest.mark.parametrize("level", SKILLED)
def test_it_drops_the_queen_under_the_ace(level):
    assert choices(level, "6D QS KS", "4S AS") == {"QS"}


@pytest.mark.parametrize("level", SKILLED)
def test_it_does_not_lead_a_suit_that_only_it_holds(level):
    diamonds = "2D 5D 6D 7D 8D 9D TD JD QD KD AD"
    assert choices(level, "2C 3D 4D", left="9C 5H 8H", gone=diamonds) == {"2C"}


def test_expert_spends_a_heart_to_stop_a_moon():
    gone = "5H 7H 8H 9H JH QH KH AH QS"
    assert choices(Level.EXPERT, "7D 2H TH", "6H 3H 4H", points=(0, 21, 0, 0), gone=gone) == {"TH"}


@pytest.mark.parametrize(
    ("hand", "trick", "taken", "left", "right"),
    [
        ("3D AD", "TD 3C 5D", 24, "2C 2H TH", "AD"),
        ("2D 6D", "5D 8C 4C", 12, "7C 4H QS", "6D"),
        ("TS KS", "QS 4S AH", 11, "JC 8H 3S", "KS"),
    ],
)
def test_expert_takes_the_lead_from_a_shooter_who_would_win_the_last_trick(
    hand, trick, taken, left, right
):
    assert choices(Level.EXPERT, hand, trick, points=(0, taken, 0, 0), left=left) == {right}


@pytest.mark.parametrize("level", SKILLED)
def test_it_drops_the_queen_once_a_heart_that_it_cannot_take_ends_its_own_moon(level):
    gone = "2H 3H 4H 5H 6H"
    assert choices(level, "AC AD QS AS", "7H 9H", points=(5, 0, 0, 0), gone=gone) == {"QS"}
