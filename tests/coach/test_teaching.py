"""Where several claims tell two moves apart, the reason is the one that matters."""

import pytest

from app.coach.explain import reason_for
from app.hearts import Hand, Match, Rules, View
from app.hearts.cards import read_move
from tests.support.games import after, card, dealt

JACK = Rules(jack_of_diamonds=True)
DEAL = (
    "3C 7C KC 2D 9D JD AD 4H AH 3S 8S TS KS",
    "2C 4C 5C 6C 3D 4D 2H 3H 5H 2S 4S 5S 6S",
    "8C 9C TC 5D 6D 7D 8D 6H 7H 8H 9H 7S 9S",
    "JC QC AC TD QD KD TH JH QH KH JS QS AS",
)


def reason(seat, plays, better, played, rules=Rules(), totals=(0, 0, 0, 0)):  # noqa: B008
    start = dealt(*DEAL)
    match = Match(start.seed, Hand.dealt(4 if plays else 1, start.hand.held, rules), totals=totals)
    view = View.of(after(match, plays), seat)
    moves = read_move(better), read_move(played)
    assert not any(view.legal & move != view.hand & move for move in moves)
    return reason_for(view, *moves)


@pytest.mark.parametrize(
    ("seat", "plays", "better", "played", "expected"),
    [
        (0, "2C TC JC", "7C", "3C", "duck_high"),
        (0, "2C TC JC", "KC", "7C", "take_safe"),
        (0, "2C TC AC 3C  JS", "TS", "KS", "avoid_queen"),
        (0, "2C TC AC 3C  AS", "KS", "3S", "shed_top_spade"),
        (3, "2C TC JC KC  3S 2S 7S", "JS", "QS", "hold_queen"),
        (3, "2C TC JC KC  KS 2S 7S", "QS", "JS", "drop_queen"),
        (0, "2C TC JC KC", "3C", "7C", "lead_loser"),
        (0, "", "KC AD AH", "3S 8S TS", "keep_guards"),
        (0, "", "KS AD AH", "3C 7C KC", "pass_danger"),
    ],
)
def test_the_standard_game(seat, plays, better, played, expected):
    assert reason(seat, plays, better, played) == expected


@pytest.mark.parametrize(
    ("seat", "plays", "better", "played", "with_jack", "without"),
    [
        (3, "2C TC JC KC  JD 3D 5D", "QD", "TD", "take_jack", "take_safe"),
        (0, "2C TC AC 3C  QD", "9D", "JD", "keep_jack", "keep_strength"),
        (3, "2C TC JC KC  9D 3D 5D", "TD", "KD", "keep_catcher", "keep_strength"),
        (0, "", "3C 7C KC", "JD AD AH", "keep_jack", "pass_void"),
    ],
)
def test_the_jack_is_named_only_where_it_scores(seat, plays, better, played, with_jack, without):
    assert reason(seat, plays, better, played, JACK) == with_jack
    assert reason(seat, plays, better, played) == without


@pytest.mark.parametrize(
    ("totals", "rules", "better", "played", "expected"),
    [
        ((90, 10, 50, 60), Rules(), "JS", "QS", "match_alive"),
        ((90, 60, 50, 10), Rules(), "QS", "JS", "end_match"),
        ((80, 60, 50, 10), Rules(), "QS", "JS", "drop_queen"),
        ((90, 60, 50, 45), Rules(), "QS", "JS", "drop_queen"),
        ((90, 60, 50, 10), Rules(hands=9), "QS", "JS", "drop_queen"),
        ((90, 60, 50, 10), JACK, "QS", "JS", "drop_queen"),
    ],
)
def test_the_end_of_the_match_is_named_only_when_it_is_sure(
    totals, rules, better, played, expected
):
    plays = (
        "2C TC AC 3C  KD 2D 3D 5D  QD 9D 4D 6D  TD AD 2H 7D  7C 4C 8C QC  TH 4H 3H 6H  JC KC 5C 9C"
    )
    assert reason(3, f"{plays}  KS 2S 7S", better, played, rules, totals) == expected


def test_with_only_the_jack_left_high_cards_are_for_keeping():
    start = dealt(
        "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC",
        "2H 3H 4H 5H 6H 2D 3D 4D 5D 2S 3S 4S AS",
        "7H 8H 9H TH JH 6D 7D 8D 9D 5S 6S 7S 8S",
        "QH KH AH QS",
    )
    rules = Rules(jack_of_diamonds=True, points_on_first_trick=True)
    match = Match(start.seed, Hand.dealt(4, start.hand.held, rules))
    plays = "2C 2H 7H QH  3C 3H 8H KH  4C 4H 9H AH  5C 5H TH QS  6C 6H JH 9S  7C"
    view = View.of(after(match, plays), 1)
    assert reason_for(view, card("2S"), card("AS")) == "keep_winner"
    assert reason_for(view, card("AS"), card("2S")) == "best_odds"
