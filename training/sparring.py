"""Deals and seats that self-play alone would meet too seldom."""

from typing import Any

import numpy as np

from app.bots.v1.expert.features import cards_above
from app.bots.v1.expert.position import NO_CARD, QUEEN, beats
from app.hearts.cards import SUIT_SIZE
from training.compiled import compiled
from training.game import Table, start_hand

LEARNER, RIVAL, RANDOM, DUCKER = range(4)
SCRIPTED_SHARE = 0.06


@compiled
def deal_tables(tables: Any, stacked_share: float) -> None:
    """Deal every table. A stacked deal gives one seat the makings of a moon."""
    for table in tables:
        order = np.random.random(52)
        if np.random.random() < stacked_share:
            long_suit = np.random.randint(4)
            for card in range(52):
                order[card] -= 0.05 * (card % SUIT_SIZE) + 0.2 * (card // SUIT_SIZE == long_suit)
        cards = np.argsort(order)
        np.random.shuffle(cards[SUIT_SIZE:])
        held, first = np.zeros(4, np.int64), np.random.randint(4)
        for place in range(52):
            held[(first + place // SUIT_SIZE) % 4] |= 1 << cards[place]
        for seat in range(4):
            table.players[seat] = LEARNER
            if np.random.random() < SCRIPTED_SHARE:
                table.players[seat] = RANDOM if np.random.random() < 0.35 else DUCKER
        start_hand(table, held)


@compiled
def scripted_card(table: Table, legal: int) -> int:
    is_random = table.players[table.turn] == RANDOM
    choice, highest = NO_CARD, -np.inf
    for card in range(52):
        if legal >> card & 1:
            appeal = np.random.random() + (0 if is_random else ducker_appeal(table, card))
            if appeal > highest:
                choice, highest = card, appeal
    return choice


@compiled
def ducker_appeal(table: Table, card: int) -> int:
    """A careful beginner: shed the high cards, duck when possible, and lead low."""
    suit, rank = card // SUIT_SIZE, card % SUIT_SIZE
    danger = 0
    if card >= QUEEN and not table.played >> QUEEN & 1:
        danger = 40 if card == QUEEN else 20
    if table.picks_left or not beats(card, table.best):
        return 100 + danger + rank + 2 * (suit == 2)
    if table.trick.bit_count() == 3:
        return rank - 40 * (card == QUEEN)
    others = ~(table.held[table.turn] | table.played)
    is_sure_winner = cards_above(others, card) == 0
    return -rank - danger - 10 * is_sure_winner
