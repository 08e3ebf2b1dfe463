"""The critic's inputs. It sees all four hands, and only training ever runs it."""

from typing import Any

from app.bots.v1.expert.features import (
    HEARTS,
    SPADES,
    close_ranks,
    first_minor,
    holding,
    table_words,
    tally,
    trick_word,
)
from app.bots.v1.expert.position import QUEEN, Position
from app.hearts.cards import SUIT_SIZE
from training.compiled import compiled
from training.game import Table

CRITIC_WORDS = 28

HIDDEN_FACTS = [
    (4 * seat + suit) * 16 + bit
    for seat in (1, 2, 3)
    for suit in range(4)
    for bit in (0, 8, 9, 10, 11)
] + [16 * 16 + 4 * seat for seat in (1, 2, 3)]
"""The inputs that say who holds each suit's lowest and highest card, its lengths, and the queen."""


@compiled
def write_critic_words(table: Table, position: Position, words: Any) -> None:
    minor = first_minor(position)
    spades = trick = 0
    for step in range(4):
        seat = (table.turn + step) % 4
        held = table.held[seat]
        if table.picks_left:
            held |= table.passed[(seat - table.pass_steps) % 4]
        for place, suit in enumerate((minor, 1 - minor, HEARTS, SPADES)):
            own, live = holding(held, suit), holding(~table.played, suit)
            closed, others = close_ranks(own, live), live ^ own
            word = (
                closed & 31
                | (closed << 4 >> live.bit_count()) << 5
                | tally(own.bit_count(), 5) << 9
            )
            if own:
                word |= tally((others & (own & -own) - 1).bit_count() // 2, 2) << 14
            words[4 * step + place] = word
        spades |= (held >> QUEEN | (table.players[seat] != 0) << 3) << 4 * step
        if position.best >= 0:
            suit = position.best // SUIT_SIZE
            own, rank = holding(held, suit), position.best % SUIT_SIZE
            is_to_play = step < 4 - position.trick.bit_count()
            if is_to_play:
                trick |= (
                    (own == 0) | (own & (1 << rank) - 1 != 0) << 1 | (own >> rank != 0) << 2
                ) << 3 * step
            if step == 0:
                trick |= 1 << 12 + (suit ^ minor if suit < HEARTS else suit)
    words[16], words[17], words[18] = spades, trick, trick_word(position)
    # The same spades again, as a count of the low ones that each seat can hide behind.
    guards = 0
    for step in range(4):
        low = holding(table.held[(table.turn + step) % 4], SPADES) & (1 << QUEEN % SUIT_SIZE) - 1
        guards |= tally(low.bit_count(), 4) << 4 * step
    words[19] = guards
    for index, word in enumerate(table_words(position)):
        words[20 + index] = word
