"""How one match changes what is known of a player's skill. openskill does the update.

Places alone say too little of someone who is nearly always last or first. So each opponent also
stands in the field with a head start and with a handicap, rated that much higher and lower.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from app.bots import Level
from app.hearts import SEATS, Match, Seat
from app.hearts.rules import ALL_POINTS

POINT_A_HAND = 100
"""The gap in rating between two players of whom one takes a point a hand less."""
PROVISIONAL_MATCHES = 20
BOT_RATINGS = {
    1: {Level.EASY: 540, Level.NORMAL: 1500, Level.EXPERT: 1810},
    2: {Level.EASY: 540, Level.NORMAL: 1500, Level.EXPERT: 1820},
}
"""By version, as `python -m benchmarks rating anchors` measures them."""

_HEAD_STARTS = (-4, 0, 4)
"""In points a hand."""
_AHEAD, _LEVEL, _BEHIND = 1, 2, 3
# The default gamma keeps the deviation wide for long, so that old matches are soon forgotten.
_MODEL = BradleyTerryFull(beta=135.0, tau=2.5, gamma=lambda *_: 1.0)


class Skill(NamedTuple):
    """By default, that of someone who has no rated match."""

    mean: float = 1500.0
    deviation: float = 110.0
    matches: int = 0

    @staticmethod
    def of_bot(level: Level, version: int) -> "Skill":
        return Skill(float(BOT_RATINGS[version][level]), 0.0)

    @property
    def rating(self) -> int:
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    def after(self, rivals: Sequence["Rival"], may_rise: bool = True) -> "Skill":
        teams, ranks = [[_MODEL.rating(self.mean, self.deviation)]], [float(_LEVEL)]
        for mean, deviation, lead in rivals:
            for start in _HEAD_STARTS:
                teams.append([_MODEL.rating(mean + start * POINT_A_HAND, deviation)])
                ranks.append(_BEHIND if lead > start else _AHEAD if lead < start else _LEVEL)
        (new,) = _MODEL.rate(teams, ranks)[0]
        mean, place = new.mu, place_among(rivals)
        if place == 1:
            mean = max(mean, self.mean)
        if not may_rise or all(rival.lead <= 0 for rival in rivals):
            mean = min(mean, self.mean)
        return Skill(mean, new.sigma, self.matches + 1)


class Rival(NamedTuple):
    """An opponent's skill at the time, and the points a hand by which the player beat them."""

    mean: float
    deviation: float
    lead: float


def leads_of(match: Match, seat: Seat) -> dict[Seat, float]:
    """Over each other seat, in a match that is over."""
    totals, hands = match.totals, len(match.scored)
    return {other: (totals[other] - totals[seat]) / hands for other in SEATS if other != seat}


def leavers_leads(seat: Seat) -> dict[Seat, float]:
    """The worst that there can be, so that playing on never costs more."""
    return {other: -ALL_POINTS for other in SEATS if other != seat}


def place_among(rivals: Sequence[Rival]) -> int:
    """Equal totals share the better place."""
    return 1 + sum(rival.lead < 0 for rival in rivals)
