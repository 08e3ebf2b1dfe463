"""Holds the Expert's stated costs to what happens when both cards are played out."""

import random
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from app.bots import newest_expert
from app.bots.arena.duel import Estimate
from app.bots.v2.expert.player import HUNDREDTHS, lowest_twins
from app.bots.v2.situation import situation_of
from app.hearts import Card, Hand, Match, Move, Rules, Seat, View, deal, seed_hash

_DEALS_AT_ONCE = 100
_TRIED_SHARE = 0.3


class Trial(NamedTuple):
    """One card that the Expert did not choose."""

    deal: int
    cost: float
    margin: int
    """How far under the choice the policy scored it."""
    loss: float


class _Fork(NamedTuple):
    line: int
    view: View
    card: Card
    match: Match


def trials(deals: int, seed: str, rules: Rules) -> list[Trial]:
    """At random plays of hands among Experts, a random other card that is no twin of the choice."""
    chance, batches = random.Random(seed), range(0, deals, _DEALS_AT_ONCE)
    return [
        trial
        for first in batches
        for trial in _trials(range(deals)[first : first + _DEALS_AT_ONCE], seed, rules, chance)
    ]


def _trials(numbers: range, seed: str, rules: Rules, chance: random.Random) -> Iterator[Trial]:
    forks, expert = list[_Fork](), newest_expert()

    def fork(line: int, match: Match, view: View, move: Move) -> None:
        if isinstance(move, Card) and chance.random() < _TRIED_SHARE:
            twins = lowest_twins(*situation_of(view), view.legal)
            if others := sorted(set(twins.values()) - {twins[move]}):
                card = chance.choice(others)
                forks.append(_Fork(line, view, card, match.after(view.seat, card)[0]))

    lines = _played_out([_dealt(seed, number, rules) for number in numbers], fork)
    branches = _played_out([each.match for each in forks], lambda *_: None)
    for (line, view, card, _), branch in zip(forks, branches, strict=True):
        loss = _excess(branch, view.seat) - _excess(lines[line], view.seat)
        cost, margin = expert.costs(view)[card] / HUNDREDTHS, -expert.score_cards(view)[card]
        yield Trial(numbers[line], cost, margin, loss)


def real_for_stated(found: list[Trial]) -> Estimate:
    """The error counts each deal once, since its trials share the Expert's own line."""
    ratio = sum(trial.loss for trial in found) / sum(trial.cost for trial in found)
    misses = dict.fromkeys((trial.deal for trial in found), 0.0)
    for trial in found:
        misses[trial.deal] += trial.loss - ratio * trial.cost
    stated = sum(trial.cost for trial in found) / len(misses)
    return Estimate(ratio, Estimate.of(list(misses.values())).error / stated)


def share_in_dearest_fifth(found: list[Trial], price: Callable[[Trial], float]) -> float:
    dearest = sorted(found, key=price, reverse=True)[: len(found) // 5]
    return sum(trial.loss for trial in dearest) / sum(trial.loss for trial in found)


def _dealt(seed: str, number: int, rules: Rules) -> Match:
    own_seed, hand_no = seed_hash(f"{seed}:costs:{number}"), number % 4 + 1
    return Match(own_seed, Hand.dealt(hand_no, deal(own_seed, hand_no), rules))


def _played_out(
    matches: list[Match], notice: Callable[[int, Match, View, Move], None]
) -> list[Match]:
    while due := [(n, View.of(m, m.awaited()[0])) for n, m in enumerate(matches) if not m.scored]:
        moves = newest_expert().choose_many([view for _, view in due])
        for (line, view), move in zip(due, moves, strict=True):
            notice(line, matches[line], view, move)
            matches[line], _ = matches[line].after(view.seat, move)
    return matches


def _excess(match: Match, seat: Seat) -> float:
    return match.totals[seat] - fmean(match.totals)
