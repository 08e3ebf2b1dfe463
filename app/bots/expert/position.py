"""A view boiled down to plain whole numbers, with the seats counted from the bot's own.

Training compiles this module's small functions, and all of `features`, with numba. That is why
they work on bare integers: a card is its place in the deck, and a set of cards is one bit each.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from app.hearts import SEATS, BySeat, Phase, Seat, Trick, View
from app.hearts.cards import POINT_CARDS, QUEEN_OF_SPADES, SUIT_SIZE
from app.hearts.seats import by_seat

NO_CARD = -1
ONE_SUIT = (1 << SUIT_SIZE) - 1
QUEEN = int(QUEEN_OF_SPADES)
POINTS = int(POINT_CARDS)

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


_SEAT_BITS = 4 * SIGNS_A_SUIT


@lru_cache(1 << 13)
def _signs_in(trick: Trick) -> int:
    """The four seats' signs, side by side. Every later decision of a hand asks again."""
    signs, best = 0, NO_CARD
    for seat, card in trick.plays():
        signs |= sign_of(card, best) << seat * _SEAT_BITS
        if beats(card, best):
            best = card
    return signs


def position_of(view: View) -> Position:
    board, own = view.board, view.seat
    all_signs = reduce(or_, map(_signs_in, board.tricks), 0)
    signs = by_seat([all_signs >> seat * _SEAT_BITS & (1 << _SEAT_BITS) - 1 for seat in SEATS])
    trick, best, winner = 0, NO_CARD, 0
    for card in board.trick.cards:
        trick |= card.bit
    if trick:
        best, winner = board.trick.winning_card, (board.trick.winner - own) % 4
    void = _from_seat(board.voids, own)
    return Position(
        int(view.hand),
        int(view.unseen),
        int(view.passed),
        int(view.received),
        view.pass_direction.receiver(0),
        view.phase is Phase.PASSING,
        trick,
        int(best),
        winner,
        _from_seat(board.points, own),
        (int(void[0]), int(void[1]), int(void[2]), int(void[3])),
        _from_seat(signs, own),
        _from_seat(view.totals, own),
    )


def after_pick(position: Position, card: int) -> Position:
    """The position once `card` is set aside for the pass."""
    bit = 1 << card
    return position._replace(
        hand=position.hand ^ bit, unseen=position.unseen | bit, passed=position.passed | bit
    )


def _from_seat(values: BySeat[int], seat: Seat) -> BySeat[int]:
    return values[seat], values[seat - 3], values[seat - 2], values[seat - 1]
