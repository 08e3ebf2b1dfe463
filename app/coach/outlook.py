"""What a seat can tell of a hand from its own view, whichever move it then makes."""

from typing import NamedTuple

from app.hearts import DECK, SEATS, CardSet, Seat, Suit, View
from app.hearts.cards import (
    DIAMONDS,
    JACK_OF_DIAMONDS,
    NO_CARDS,
    POINT_CARDS,
    QUEEN_OF_SPADES,
    SPADES,
)

LOW_SPADES = SPADES.below(QUEEN_OF_SPADES)
TOP_SPADES = SPADES - LOW_SPADES
CATCHERS = DIAMONDS.above(JACK_OF_DIAMONDS)
COURT = CardSet.of(card for card in DECK if card.rank > 10)

_MOON_UNDER_WAY = 4
_FEW_LOSERS, _SOME_LOSERS = 4, 7
_A_LOSING_HEART = 3
"""Other losers can go before any point is played, but a heart always gives one away."""


class Outlook(NamedTuple):
    holder: Seat | None
    """The seat that has taken every heart and queen so far, if any were taken."""
    may_shoot: bool
    """No other seat has a point, and the hand is strong enough to speak of a moon."""
    has_promise: bool
    """The same with a hand that is only richer in high cards than most."""
    fears_moon: bool
    is_far_along: bool
    """More than half of the points have been taken."""
    fears_tricks: bool
    """A heart or the queen has yet to be taken."""
    queen_is_out: bool
    needs_guards: bool
    """It holds the queen, or a spade that could catch her."""
    jack_is_out: bool
    holds_jack: bool
    jack_is_beatable: bool
    """It holds the jack, and a higher diamond is out."""

    @staticmethod
    def of(view: View) -> "Outlook":
        penalties, hand, unseen = view.board.penalties, view.hand, view.unseen
        takers = [seat for seat in SEATS if penalties[seat]]
        holder = takers[0] if len(takers) == 1 else None
        live = hand | unseen | CardSet.of(view.board.trick.cards)
        jack = CardSet(JACK_OF_DIAMONDS) if view.rules.jack_of_diamonds else NO_CARDS
        fears_tricks = live.meets(POINT_CARDS)
        lost = sum(_losers(view, s) * (_A_LOSING_HEART if s is Suit.HEARTS else 1) for s in Suit)
        is_far_along = sum(penalties) > QUEEN_OF_SPADES.points
        is_strong = lost <= (_SOME_LOSERS if is_far_along else _FEW_LOSERS)
        is_alone = fears_tricks and takers in ([], [view.seat])
        return Outlook(
            holder,
            may_shoot=is_alone and is_strong,
            has_promise=is_alone and 3 * len(hand & COURT) > len(hand),
            fears_moon=fears_tricks
            and holder not in (None, view.seat)
            and sum(penalties) >= _MOON_UNDER_WAY,
            is_far_along=is_far_along,
            fears_tricks=fears_tricks,
            queen_is_out=QUEEN_OF_SPADES in unseen,
            needs_guards=QUEEN_OF_SPADES in hand | unseen and hand.meets(TOP_SPADES),
            jack_is_out=unseen.meets(jack),
            holds_jack=hand.meets(jack),
            jack_is_beatable=hand.meets(jack) and unseen.meets(CATCHERS),
        )

    @property
    def jack_guards(self) -> CardSet:
        """The cards that can be played in the jack's place until it is safe."""
        return DIAMONDS.below(JACK_OF_DIAMONDS) if self.jack_is_beatable else NO_CARDS


def _losers(view: View, suit: Suit) -> int:
    """The tricks lost by leading a suit from the top, if each round draws two of its cards."""
    theirs, lost = [*view.unseen.in_suit(suit)], 0
    for card in reversed(view.hand.in_suit(suit).cards()):
        if theirs and theirs[-1] > card:
            lost, theirs = lost + 1, theirs[1:-1]
        else:
            theirs = theirs[2:]
    return lost
