"""The network's inputs: version 1's, then words for the jack, the house rules and the match's end.

The weights depend on the place of every bit.
"""

from app.bots.v1.expert import features as first
from app.bots.v1.expert.features import cards_above, holding, points_in, tally, void_seats
from app.bots.v1.expert.position import NO_CARD, POINTS, QUEEN, Position, beats
from app.bots.v2.stakes import (
    EITHER,
    NO_SEAT,
    QUEEN_POINTS,
    SUBTRACT,
    Stakes,
    after_moon,
    could_end,
    given,
    is_end,
    standing,
    winner_with,
)
from app.hearts import BySeat
from app.hearts.cards import SUIT_SIZE

POSITION_WORDS = first.POSITION_WORDS + 4
CARD_WORDS = first.CARD_WORDS + 1
CHOSEN = 1 << 15
"""In a card's last word, and for the pricing head alone: the Expert would choose this card."""

DIAMONDS = 1
JACK_RANK = 9
JACK = DIAMONDS * SUIT_SIZE + JACK_RANK
_HEARTS = POINTS ^ 1 << QUEEN
_UNDER_JACK = (1 << JACK_RANK) - 1


def position_words(position: Position, stakes: Stakes) -> tuple[int, ...]:
    is_ending = could_end(stakes)
    more = (
        jack_word(position, stakes) if stakes.jack else 0,
        diamond_word(position) if is_jack_live(stakes) else 0,
        rules_word(position, stakes) | (ending_word(position, stakes) if is_ending else 0),
        fate_word(position, stakes) if is_ending else 0,
    )
    # Numba joins tuples with a plus, and cannot unpack one into another.
    return first.position_words(position) + more


def is_jack_live(stakes: Stakes) -> bool:
    return stakes.jack != 0 and stakes.jack_taker == NO_SEAT


def jack_word(position: Position, stakes: Stakes) -> int:
    """Where the jack is, and the three cards that catch it."""
    if not is_jack_live(stakes):
        return 1 << stakes.jack_taker
    hand, unseen = position.hand, position.unseen
    return (
        (hand >> JACK & 15) << 4
        | (unseen >> JACK & 15) << 8
        | (position.trick >> JACK & 1) << 12
        | ((position.passed & unseen) >> JACK & 1) << 13
        | (position.received >> JACK & 1) << 14
        | 1 << 15
    )


def diamond_word(position: Position) -> int:
    own, unseen = holding(position.hand, DIAMONDS), holding(position.unseen, DIAMONDS)
    low_unseen = (unseen & _UNDER_JACK).bit_count()
    return (
        tally((own & _UNDER_JACK).bit_count(), 5)
        | tally((low_unseen + 1) // 2, 4) << 5
        | void_seats(position.voids, DIAMONDS) << 9
        | (position.best // SUIT_SIZE == DIAMONDS) << 12
        | (own >> JACK_RANK & 1 == 1 and unseen >> JACK_RANK == 0) << 13
        | (own > unseen) << 14
        | (cards_above(position.passed & position.unseen, JACK) != 0) << 15
    )


def rules_word(position: Position, stakes: Stakes) -> int:
    live, left = position.hand | position.unseen, stakes.hands_left
    is_heart_needed = not stakes.queen_breaks_hearts and live & _HEARTS == _HEARTS
    word = (
        is_heart_needed
        | (is_heart_needed and live >> QUEEN & 1 == 0) << 1
        | (stakes.points_on_first_trick and (live | position.trick).bit_count() == 52) << 2
    )
    if left:
        word |= 8 | (left == 1) << 4 | (left <= 2) << 5 | (left <= 3) << 6 | (left <= 5) << 7
    return word


def ending_word(position: Position, stakes: Stakes) -> int:
    """The high bits of the rules' word."""
    totals = standing(stakes, position.points, stakes.jack_taker)
    word = 256 | (stakes.moon == SUBTRACT) << 9 | (stakes.moon == EITHER) << 10
    return word | 1 << 11 | fate(stakes, totals) << 12 if is_end(stakes, totals) else word


def fate(stakes: Stakes, totals: BySeat[int]) -> int:
    """1 if the bot wins the match at `totals`, 2 if a rival does, and 0 if it goes on."""
    winner = winner_with(stakes, totals)
    return (winner == 0) | (winner > 0) << 1


def fate_word(position: Position, stakes: Stakes) -> int:
    """What a moon, or the queen, would do to the match if it went to each seat."""
    points, word = position.points, 0
    taken = points[0] + points[1] + points[2] + points[3]
    totals = standing(stakes, points, stakes.jack_taker)
    highest = max(totals)
    is_queen_left = (position.hand | position.unseen | position.trick) >> QUEEN & 1
    for seat in range(4):
        if points[seat] == taken:
            word |= fate(stakes, after_moon(stakes, seat, stakes.jack_taker)) << 4 * seat
        if is_queen_left and (stakes.hands_left or highest + QUEEN_POINTS >= stakes.target):
            word |= fate(stakes, given(totals, seat, QUEEN_POINTS)) << 4 * seat + 2
    return word


def card_words(position: Position, stakes: Stakes, card: int, minor: int) -> tuple[int, ...]:
    word = catch_word(position, card) if is_jack_live(stakes) else 0
    if not position.is_passing and (position.trick | 1 << card) & POINTS:
        word |= taker_word(position, stakes, card) << 10
    more = (word,)
    return first.card_words(position, card, minor) + more


def catch_word(position: Position, card: int) -> int:
    """What `card` does in the hunt for the jack."""
    is_diamond = card // SUIT_SIZE == DIAMONDS
    is_catcher = is_diamond and card > JACK
    word = (card == JACK) | is_catcher << 1 | (is_diamond and card < JACK) << 2
    if position.is_passing or not beats(card, position.best):
        return word
    is_last = position.trick.bit_count() == 3
    is_sure = is_last or cards_above(position.unseen, card) == 0
    is_in_trick = (position.trick | 1 << card) >> JACK & 1 == 1
    is_ready = position.hand >> JACK & 1 == 1 and cards_above(position.unseen, JACK) == 0
    return (
        word
        | is_in_trick << 3
        | (is_in_trick and is_sure) << 4
        | (is_catcher and not is_last and position.unseen >> JACK & 1 == 1) << 5
        | (is_diamond and position.best == NO_CARD) << 6
        | is_ready << 7
        | (is_ready and is_sure) << 8
        | is_sure << 9
    )


def taker_word(position: Position, stakes: Stakes, card: int) -> int:
    """Whom the trick's points would hurt, and what they would do to the match."""
    taker, word = 0 if beats(card, position.best) else position.winner, 0
    if taker and POINTS >> card & 1 and max(position.totals):
        totals = standing(stakes, position.points, stakes.jack_taker)
        theirs, rivals = totals[taker], totals[1:]
        word = (theirs == min(rivals)) | (theirs == max(rivals)) << 1 | (theirs <= totals[0]) << 2
    if could_end(stakes):
        points = given(position.points, taker, points_in(position.trick | 1 << card))
        word |= fate(stakes, standing(stakes, points, stakes.jack_taker)) << 3
    return word
