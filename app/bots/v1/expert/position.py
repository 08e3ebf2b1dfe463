"""A view boiled down to plain whole numbers, with the seats counted from the bot's own.

Training compiles this module's small functions, and all of `features`, with numba. That is why
they work on bare integers: a card is its place in the deck, and a set of cards is one bit each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.bots.v1.rules import pass_steps
from app.hearts import BySeat, Phase, Seat, View
from app.hearts.cards import ALL_CARDS, POINT_CARDS, QUEEN_OF_SPADES, SUIT_SIZE
from app.hearts.seats import by_seat

NO_CARD = -1
ONE_SUIT = (1 << SUIT_SIZE) - 1
QUEEN = int(QUEEN_OF_SPADES)
POINTS = int(POINT_CARDS)
_DECK = int(ALL_CARDS)

SIGNS_A_SUIT = 5
LED, DISCARDED, OVERTOOK, UNDER_TEN, UNDER_SIX = (1 << place for place in range(SIGNS_A_SUIT))


class Position(NamedTuple):
    hand: int
    unseen: int
    passed: int
    """While passing, the cards picked so far."""
    received: int
    pass_steps: int
    """The seat that gets the bot's pass, or 0 in a hand with none."""
    is_passing: bool
    trick: int
    best: int
    """The card that is winning the trick, or `NO_CARD`."""
    winner: int
    points: BySeat[int]
    voids: BySeat[int]
    signs: BySeat[int]
    """For each seat, the `sign_of` every card that it has played."""
    totals: BySeat[int]


def beats(card: int, best: int) -> bool:
    """Whether `card` would be winning the trick, as a lead always is."""
    return best == NO_CARD or (card > best and card // SUIT_SIZE == best // SUIT_SIZE)


def sign_of(card: int, best: int) -> int:
    """What playing `card` hints about the rest of its suit in that hand."""
    suit, rank = card // SUIT_SIZE, card % SUIT_SIZE + 2
    sign = UNDER_TEN * (rank < 10) | UNDER_SIX * (rank < 6)
    if best == NO_CARD:
        sign |= LED
    elif suit != best // SUIT_SIZE:
        sign |= DISCARDED
    elif card > best:
        sign |= OVERTOOK
    return sign << suit * SIGNS_A_SUIT


def distinct_cards(position: Position, legal: int) -> int:
    """`legal`, keeping only the lowest of each run of cards that win and lose the same tricks."""
    if position.is_passing:
        return legal
    dividers = position.unseen | 1 << QUEEN & position.hand
    if position.best != NO_CARD:
        dividers |= 1 << position.best
    distinct, rest, previous = 0, legal, NO_CARD
    while rest:
        card = (rest & -rest).bit_length() - 1
        rest &= rest - 1
        if previous // SUIT_SIZE != card // SUIT_SIZE or dividers & (2 << card) - (1 << previous):
            distinct |= 1 << card
        previous = card
    return distinct


_SIGN_AND_BEST = [
    [(sign_of(card, best), card if beats(card, best) else best) for card in range(52)]
    for best in (*range(52), NO_CARD)
]
"""One row for each winning card, and a last row, which index -1 finds, for none.

Every played card is looked up at every decision, which saves a tenth of its time.
"""


def position_of(view: View) -> Position:
    board, own = view.board, view.seat
    signs, after_lead = [0, 0, 0, 0], _SIGN_AND_BEST[NO_CARD]
    for leader, (first, second, third, last) in board.finished:
        seat = (leader - own) % 4
        sign, best = after_lead[first]
        signs[seat] |= sign
        sign, best = _SIGN_AND_BEST[best][second]
        signs[seat - 3] |= sign
        sign, best = _SIGN_AND_BEST[best][third]
        signs[seat - 2] |= sign
        signs[seat - 1] |= _SIGN_AND_BEST[best][last][0]
    leader, cards = board.trick
    trick, best, winner = 0, NO_CARD, 0
    for place, card in enumerate(cards, leader - own):
        sign, best = _SIGN_AND_BEST[best][card]
        signs[place % 4] |= sign
        trick |= card.bit
        winner = place % 4 if best == card else winner
    hand = int(view.hand)
    return Position(
        hand,
        _DECK & ~hand & ~board.played,
        int(view.passed),
        int(view.received),
        pass_steps(view.hand_no),
        view.phase is Phase.PASSING,
        trick,
        best,
        winner,
        _from_seat(board.points, own),
        _from_seat([*map(int, board.voids)], own),
        by_seat(signs),
        _from_seat(view.totals, own),
    )


def after_pick(position: Position, card: int) -> Position:
    """The position once `card` is set aside for the pass."""
    bit = 1 << card
    return position._replace(
        hand=position.hand ^ bit, unseen=position.unseen | bit, passed=position.passed | bit
    )


def _from_seat(values: Sequence[int], seat: Seat) -> BySeat[int]:
    return values[seat], values[seat - 3], values[seat - 2], values[seat - 1]
