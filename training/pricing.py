"""Teaches a second head what each card costs, from playouts in the true deal.

The true deal is a fair draw from all that the seat cannot see, so one playout is a noisy but
unbiased label.
"""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from app.bots.v2.expert.features import CARD_WORDS, CHOSEN
from app.bots.v2.expert.guards import distinct_cards
from training.close_calls import CALL, FORK, MOST_CALLS, add_gradients
from training.compiled import compiled, seed_numba
from training.game import Table, is_scored, legal_cards, move, new_tables, position_at, stakes_at
from training.house import carry_on, rule_mix
from training.model import Policy
from training.playouts import TRICKS, choose, lowest, play_all, play_until, write_words
from training.quick_network import quick_networks
from training.rewards import excess
from training.soap import Soap
from training.sparring import DUCKER, LEARNER, RANDOM, deal_tables

TABLES, BATCH, EPOCHS, LEARNING_RATE = 1024, 4096, 3, 0.003
PLAY_SHARE, PICK_SHARE = 0.5, 0.04
"""Of the other cards, those that are played out. A pick's playout is the whole hand."""
LONGEST_OPENING = 44
_PRICING_STREAM = 1 << 41


def price_labels(policy: Policy, deals: int, seed: int, advance: Callable[[int], object]) -> Any:
    """The Expert's card and another, with how many points worse the other turned out."""
    networks, tables, mix, labels = quick_networks(policy), new_tables(TABLES), rule_mix(), []
    seed_numba(seed, _PRICING_STREAM)
    deal_tables(tables, 0.0)
    play_all(tables, networks)
    for _ in range(0, deals, TABLES):
        carry_on(tables, mix)
        deal_tables(tables, 0.0)
        labels.append(_play_other_cards(tables, networks).copy())
        advance(TABLES)
    return np.concatenate(labels)


def fit_pricer(policy: Policy, labels: Any) -> Policy:
    """A network with the policy's own trunk, whose scores are in points, and lower is better."""
    pricer = copy.deepcopy(policy)
    pricer.trunk.requires_grad_(False)
    pricer.score.weight.data *= -0.1
    optimiser, chance = Soap(pricer.parameters(), weight_decay=0.01), np.random.default_rng(0)
    order = np.concatenate([chance.permutation(len(labels)) for _ in range(EPOCHS)])
    for start in range(0, len(order), BATCH):
        optimiser.zero_grad()
        add_gradients(pricer, labels[order[start : start + BATCH]], 1.0)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - start / len(order))
        optimiser.step()
    return pricer


@compiled
def _play_other_cards(tables: Any, networks: Any) -> Any:
    calls, forks, count = np.empty(len(tables) * MOST_CALLS, CALL), np.empty(MOST_CALLS, FORK), 0
    for table in tables:
        _open_as_people_do(table, networks)
        for fork in forks[: _play_noting_forks(table, networks, forks)]:
            branch, seat, call = fork.table, fork.table.turn, calls[count]
            write_words(branch, 1 << fork.choice, call.position, call.cards[:1])
            write_words(branch, 1 << fork.other, call.position, call.cards[1:])
            call.cards[0, CARD_WORDS - 1] |= CHOSEN
            move(branch, fork.other)
            play_until(TRICKS, branch, networks, seat, table.passed)
            call.gain, call.weight = excess(branch, seat) - excess(table, seat), 1
            count += 1
    return calls[:count]


@compiled
def _open_as_people_do(table: Table, networks: Any) -> None:
    """The coach prices positions that weak players reach, so some seats begin as such."""
    for seat in range(4):
        table.players[seat] = (LEARNER, LEARNER, DUCKER, RANDOM)[np.random.randint(4)]
    for _ in range(np.random.randint(-LONGEST_OPENING, LONGEST_OPENING)):
        if not is_scored(table):
            move(table, choose(table, networks)[0])
    table.players[:] = LEARNER


@compiled
def _play_noting_forks(table: Table, networks: Any, forks: Any) -> int:
    count = 0
    while not is_scored(table):
        position, stakes = position_at(table), stakes_at(table, table.turn)
        choice, rest = (
            choose(table, networks)[0],
            distinct_cards(position, stakes, legal_cards(table)),
        )
        twin = (rest & (2 << choice) - 1).bit_length() - 1
        while rest:
            other, rest = lowest(rest), rest & rest - 1
            is_tried = np.random.random() < (PICK_SHARE if table.picks_left else PLAY_SHARE)
            if is_tried and other != twin and count < len(forks):
                forks[count].table, forks[count].choice, forks[count].other = table, twin, other
                count += 1
        move(table, choice)
    return count
