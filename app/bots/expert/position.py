"""A view boiled down to plain whole numbers, with the seats counted from the bot's own.

Training compiles this module's small functions, and all of `features`, with numba. That is why
they work on bare integers: a card is its place in the deck, and a set of cards is one bit each.
"""

from typing import NamedTuple

from app.hearts import BySeat, Phase, Seat, View
from app.hearts.cards import POINT_CARDS, QUEEN_OF_SPADES, SUIT_SIZE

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


# One row for each winning card, and a last row, which index -1 finds, for none.
_SIGNS = [[sign_of(card, best) for card in range(52)] for best in (*range(52), NO_CARD)]
_BEATS = [[beats(card, best) for card in range(52)] for best in (*range(52), NO_CARD)]


def position_of(view: View) -> Position:
    board, own = view.board, view.seat
    signs = [0, 0, 0, 0]
    trick, best, winner = 0, NO_CARD, 0
    for leader, cards in (*board.finished, board.trick):
        seat, best, winner = (leader - own) % 4, NO_CARD, 0
        for card in cards:
            signs[seat] |= _SIGNS[best][card]
            if _BEATS[best][card]:
                best, winner = card, seat
            seat = (seat + 1) % 4
    for card in board.trick.cards:
        trick |= card.bit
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
        (signs[0], signs[1], signs[2], signs[3]),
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
