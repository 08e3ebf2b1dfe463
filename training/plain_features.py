"""The yardstick's inputs: the cards as they are, where the Expert's are told by relative rank.

They fill the same number of words, so the same code trains and runs both networks.
"""

from app.bots.v1.expert.features import (
    POINT_STEPS,
    holding,
    points_in,
    tally,
    void_seats,
)
from app.bots.v1.expert.position import NO_CARD, QUEEN, Position, beats
from app.hearts.cards import SUIT_SIZE


def plain_position_words(position: Position) -> tuple[int, ...]:
    points, hand = position.points, position.hand
    taken = points[0] + points[1] + points[2] + points[3]
    shooters = lengths = voids = 0
    for place in range(4):
        shooters |= (points[place] == taken) << place
        lengths |= tally(holding(hand, place).bit_count(), 8) << 8 * place
        voids |= void_seats(position.voids, place) << 3 * place
    picks = position.passed.bit_count() if position.is_passing else 3
    stage = 1 << position.trick.bit_count() | 16 << position.pass_steps | 256 << picks
    queen = hand >> QUEEN & 1 | (position.unseen >> QUEEN & 1) << 1
    queen |= (position.passed >> QUEEN & 1) << 2 | (position.trick >> QUEEN & 1) << 3
    return (
        by_suit(hand, voids)
        + by_suit(position.unseen, stage)
        + by_suit(position.trick, shooters | queen << 4 | 256 << position.winner)
        + by_suit(position.passed, 0)
        + by_suit(position.received, 0)
        + (tally(hand.bit_count(), 13), lengths & 0xFFFF, lengths >> 16, 0)
        + (
            POINT_STEPS[points[0]] | POINT_STEPS[points[1]] << 8,
            POINT_STEPS[points[2]] | POINT_STEPS[points[3]] << 8,
        )
    )


def by_suit(cards: int, extra: int) -> tuple[int, int, int, int]:
    """Twelve `extra` bits ride in the three that each suit leaves free."""
    return (
        holding(cards, 0) | (extra & 7) << SUIT_SIZE,
        holding(cards, 1) | (extra >> 3 & 7) << SUIT_SIZE,
        holding(cards, 2) | (extra >> 6 & 7) << SUIT_SIZE,
        holding(cards, 3) | (extra >> 9 & 7) << SUIT_SIZE,
    )


def plain_card_words(position: Position, card: int) -> tuple[int, int, int, int]:
    suit, rank, best = card // SUIT_SIZE, card % SUIT_SIZE, position.best
    own, unseen = holding(position.hand, suit), holding(position.unseen, suit)
    lower, to_play = (1 << rank) - 1, 3 - position.trick.bit_count()
    wins = not position.is_passing and beats(card, best)
    ducks = best != NO_CARD and best // SUIT_SIZE == suit and card < best
    is_highest_duck = ducks and position.hand & (1 << best) - (2 << card) == 0
    points = points_in(position.trick | 1 << card) if wins else 0
    voids_to_play = void_seats(position.voids, suit) & (1 << to_play) - 1
    return (
        1 << rank | wins << 13 | is_highest_duck << 14 | (card == QUEEN) << 15,
        tally((unseen & lower).bit_count(), 8) | tally((unseen >> rank).bit_count(), 8) << 8,
        tally((own & lower).bit_count(), 6) | tally((own >> rank + 1).bit_count(), 6) << 6,
        1 << suit | tally(points, 4) << 4 | (points >= 13) << 8 | voids_to_play << 9,
    )
