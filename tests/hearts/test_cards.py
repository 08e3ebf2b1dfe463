from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.hearts import DECK, Card, CardSet, NotACardError

some_cards = st.sets(st.sampled_from(DECK))


def test_deck_order_is_clubs_diamonds_hearts_spades_from_two_to_ace():
    assert [str(card) for card in DECK] == [r + s for s in "CDHS" for r in "23456789TJQKA"]


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10h", "tH"])
def test_input_takes_lower_case_and_ten(text):
    assert str(Card.parse(text)) == "TH"


@pytest.mark.parametrize("text", ["", "1H", "11H", "QX", " QS", "Q\u017f", "QSS", 7, None, ["QS"]])
def test_anything_else_is_no_card(text):
    with pytest.raises(NotACardError):
        Card.parse(text)


@given(some_cards, some_cards, st.sampled_from(DECK))
def test_a_card_set_behaves_as_a_set(left, right, card):
    ours, theirs = CardSet.of(left), CardSet.of(right)
    assert list(ours) == sorted(left)
    assert (len(ours), card in ours) == (len(left), card in left)
    assert set(ours & theirs) == left & right
    assert set(ours | theirs) == left | right
    assert set(ours - theirs) == left - right
    assert set(ours.above(card)) == {c for c in left if c.suit == card.suit and c.rank > card.rank}
    assert set(ours.below(card)) == {c for c in left if c.suit == card.suit and c.rank < card.rank}
    assert ours.around(card) == (len(ours.below(card)), len(ours.above(card)))
    assert ours.meets(theirs) == bool(left & right)
    assert set(ours.with_card(card)) == left | {card}
    assert set(ours.without_card(card)) == left - {card}
    assert ours.by_suit() == [tuple(suit) for _, suit in groupby(sorted(left), lambda c: c.suit)]
    assert CardSet.parse(str(ours)) == ours
    if left:
        assert (ours.lowest, ours.highest) == (min(left), max(left))
