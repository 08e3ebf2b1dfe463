"""Plays one hand at every table, and records each decision that the network made."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch

from app.bots.v1.expert.features import (
    CARD_WORDS,
    POSITION_WORDS,
    card_words,
    first_minor,
    position_words,
)
from app.bots.v1.expert.position import distinct_cards
from training.compiled import compiled
from training.critic_features import CRITIC_WORDS, write_critic_words
from training.game import ALL_CARDS, legal_cards, move, position_at
from training.plain_features import plain_card_words, plain_position_words
from training.sparring import LEARNER, scripted_card

MOST_DECISIONS = 60

DECISION = np.dtype(
    [
        ("position", np.uint16, POSITION_WORDS),
        ("critic", np.uint16, CRITIC_WORDS),
        ("cards", np.uint16, (13, CARD_WORDS)),
        ("options", np.int64),
        ("seat", np.int32),
        ("chosen", np.int32),
        ("chance", np.float32),
    ],
    align=True,
)


class Record(NamedTuple):
    decisions: Any
    """A row of `DECISION`s for each table."""
    lengths: Any

    @staticmethod
    def for_tables(count: int) -> "Record":
        return Record(np.zeros((count, MOST_DECISIONS), DECISION), np.zeros(count, np.int64))


Scorer = Callable[[Any, Any, Any], Any]
"""Takes the positions, their cards and the cards a position, and gives each card's score."""


def play_hands(tables: Any, scorer: Scorer, record: Record, plain: bool = False) -> None:
    record.lengths[:] = 0
    positions = np.empty((len(tables), POSITION_WORDS), np.uint16)
    cards = np.empty((13 * len(tables), CARD_WORDS), np.uint16)
    counts = np.empty(len(tables), np.int64)
    with torch.inference_mode():
        while waiting := _play_to_decisions(tables, *record, positions, cards, counts, plain):
            count = counts[:waiting]
            scores = scorer(positions[:waiting], cards[: count.sum()], count)
            _sample_moves(tables, *record, scores)


@compiled
def _play_to_decisions(
    tables: Any, decisions: Any, lengths: Any, positions: Any, cards: Any, counts: Any, plain: bool
) -> int:
    """Make the forced and scripted moves, and write the features of each table's next decision."""
    waiting = written = 0
    for index, table in enumerate(tables):
        while table.played != ALL_CARDS:
            legal = legal_cards(table)
            if table.players[table.turn] != LEARNER:
                move(table, scripted_card(table, legal))
                continue
            position = position_at(table)
            options = distinct_cards(position, legal)
            if options.bit_count() == 1:
                move(table, options.bit_length() - 1)
                continue
            decision = decisions[index, lengths[index]]
            decision.options, decision.seat = options, table.turn
            write_critic_words(table, position, decision.critic)
            words = plain_position_words(position) if plain else position_words(position)
            for place, word in enumerate(words):
                positions[waiting, place] = decision.position[place] = word
            counts[waiting], minor = options.bit_count(), first_minor(position)
            for option in range(counts[waiting]):
                card = (options & -options).bit_length() - 1
                options &= options - 1
                facts = (
                    plain_card_words(position, card) if plain else card_words(position, card, minor)
                )
                for place, word in enumerate(facts):
                    cards[written, place] = decision.cards[option, place] = word
                written += 1
            waiting += 1
            break
    return waiting


@compiled
def softmax(scores: Any, start: int, count: int, chances: Any) -> None:
    top, total = scores[start], 0.0
    for option in range(count):
        top = max(top, scores[start + option])
    for option in range(count):
        chances[option] = np.exp(scores[start + option] - top)
        total += chances[option]
    for option in range(count):
        chances[option] /= total


@compiled
def _sample_moves(tables: Any, decisions: Any, lengths: Any, scores: Any) -> None:
    start, chances = 0, np.empty(13)
    for index, table in enumerate(tables):
        if table.played == ALL_CARDS:
            continue
        decision = decisions[index, lengths[index]]
        options = decision.options
        count = options.bit_count()
        softmax(scores, start, count, chances)
        chosen, draw = 0, np.random.random() - chances[0]
        while draw > 0 and chosen < count - 1:
            chosen += 1
            draw -= chances[chosen]
            options &= options - 1
        decision.chosen, decision.chance = chosen, chances[chosen]
        move(table, (options & -options).bit_length() - 1)
        lengths[index] += 1
        start += count
