"""Scripted players of five strengths, and what their whole matches against three bots came to."""

import random
from collections.abc import Sequence

from app.bots.arena.contestant import Contestant, Decision
from app.bots.arena.duel import Duel
from app.bots.arena.entries import contestant
from app.hearts import Move
from app.ranking.skill import leads_of

PLAYERS = ("beginner", "beginner+normal", "normal", "normal+expert", "expert")
"""Weakest first. One with two names tosses a coin between them at each decision."""

Leads = Sequence[float]
"""One match: the points a hand by which the player beat each of the three."""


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


def play_pool(player: str, bots: str, deals: int, seed: str) -> list[Leads]:
    """Each deal is played from all four seats."""
    duel = Duel(_Blend(player), contestant(bots), whole_matches=True, alone=True).play(deals, seed)
    return [[*leads_of(match, seat).values()] for match, (seat,) in duel.finished]
