"""Scripted players of five strengths, and what their whole matches against three bots came to."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from app.bots.arena.contestant import Contestant, Decision
from app.bots.arena.duel import Duel
from app.bots.arena.entries import contestant
from app.hearts import SEATS, Move

PLAYERS = ("beginner", "beginner+normal", "normal", "normal+expert", "expert")
"""Weakest first. One with two names tosses a coin between them at each decision."""


class Played(NamedTuple):
    leads: list[int]
    """The points by which the player beat each of the three."""
    hands: int


class _Blend(Contestant):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._parts, self._coin = [*map(contestant, name.split("+"))], random.Random(name)
        self.games_at_once = self._parts[0].games_at_once

    def choose(self, decisions: Sequence[Decision]) -> list[Move]:
        tosses = self._coin.choices(self._parts, k=len(decisions))
        moves: dict[int, Move] = {}
        for part in self._parts:
            if own := [place for place, toss in enumerate(tosses) if toss is part]:
                moves.update(zip(own, part.choose([decisions[at] for at in own]), strict=True))
        return [moves[place] for place in range(len(decisions))]


def play_pool(player: str, bots: str, deals: int, seed: str) -> list[Played]:
    """Each deal is played from all four seats."""
    duel = Duel(_Blend(player), contestant(bots), whole_matches=True, alone=True).play(deals, seed)
    return [
        Played([m.totals[each] - m.totals[seat] for each in SEATS if each != seat], len(m.scored))
        for m, (seat,) in duel.finished
    ]


def lead_a_hand(pool: Sequence[Played]) -> float:
    """The points a hand by which the player beat an average one of the three."""
    return sum(fmean(each.leads) for each in pool) / sum(each.hands for each in pool)
