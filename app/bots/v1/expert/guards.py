"""Plain rules that strike out a card which any good player would see is wrong.

A network makes a rare silly move, and players remember it. It chooses among the cards left.
"""

from app.bots.v1.rules import ALL_POINTS, LOSING_TOTAL, wins_match
from app.hearts import CardSet, Phase, Seat, Suit, View
from app.hearts.cards import NO_CARDS, POINT_CARDS, QUEEN_OF_SPADES
from app.hearts.seats import SEATS

_QUEEN = CardSet.of([QUEEN_OF_SPADES])
_LAST_TRICKS = 4
_MOON_UNDER_WAY = 6
_FEW_POINT_CARDS = 3


def sensible_cards(view: View) -> CardSet:
    legal, board = view.legal, view.board
    if view.phase is Phase.PASSING or len(legal) == 1:
        return legal
    takers = len(SEATS) - board.points.count(0)
    if takers > 1:
        return (_following(view) if board.trick.cards else _leading(view)) or legal
    if _may_drop_queen(view):
        return _following(view)
    return _moon_stoppers(view) or legal


def _may_drop_queen(view: View) -> bool:
    """While a moon is possible: unless it is the bot's own, or the queen would help it on."""
    legal, trick, points = view.legal, view.board.trick, view.board.points
    if QUEEN_OF_SPADES not in legal or not trick.cards:
        return False
    winners = legal.above(trick.winning_card)
    if QUEEN_OF_SPADES in winners:
        return False
    if points[view.seat]:
        # Points that it cannot take end its moon.
        return trick.points > 0 and not winners
    return points[trick.winner] < _MOON_UNDER_WAY


def _following(view: View) -> CardSet:
    legal, trick = view.legal, view.board.trick
    best = trick.winning_card
    losers = legal - legal.above(best)
    if QUEEN_OF_SPADES in losers:
        return legal if _queen_could_lose_match(view, trick.winner) else _QUEEN
    if QUEEN_OF_SPADES in trick.cards:
        return legal if _queen_could_lose_match(view, trick.winner) else losers
    if len(trick.cards) == 3 or not view.unseen.above(QUEEN_OF_SPADES):
        return legal - _QUEEN
    return legal


def _queen_could_lose_match(view: View, taker: Seat) -> bool:
    """Whether the queen would put `taker` out while another seat is ahead of the bot."""
    totals = [total + points for total, points in zip(view.totals, view.board.points, strict=True)]
    totals[taker] += QUEEN_OF_SPADES.points
    return totals[taker] >= LOSING_TOTAL and totals[view.seat] > min(totals)


def _leading(view: View) -> CardSet:
    """Lead no suit that only the bot holds, while the others have points to throw on it."""
    legal, unseen = view.legal, view.unseen
    if not unseen & POINT_CARDS:
        return legal
    shared = NO_CARDS
    for suit in Suit:
        if unseen.in_suit(suit):
            shared |= legal.in_suit(suit)
    can_lose_lead = any(unseen.above(card) for card in shared - _QUEEN)
    return shared if can_lose_lead else legal


def _moon_stoppers(view: View) -> CardSet:
    """Late in the hand, the cards that take the trick from a seat that has had every point."""
    trick, points = view.board.trick, view.board.points
    if len(trick.cards) < 3 or len(view.hand) > _LAST_TRICKS:
        return NO_CARDS
    shooter = trick.winner
    if points[shooter] < sum(points) or _moon_wins_match(view, shooter):
        return NO_CARDS
    is_cheap = trick.points > 0 and QUEEN_OF_SPADES not in (*view.hand, *trick.cards)
    # Even a trick with no points is then worth taking: with the lead, the shooter may run the rest.
    is_nearly_shot = len((view.unseen | view.hand) & POINT_CARDS) <= _FEW_POINT_CARDS
    return view.legal.above(trick.winning_card) if is_cheap or is_nearly_shot else NO_CARDS


def _moon_wins_match(view: View, shooter: Seat) -> bool:
    totals = [view.totals[seat] + ALL_POINTS * (seat != shooter) for seat in SEATS]
    return wins_match(view.seat, totals)
