"""How one match changes what is known of a player's skill. openskill does the update.

Places alone say too little of someone who is nearly always last or first. So each opponent also
stands in the field with a head start and with a handicap, rated that much higher and lower.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from app.bots import Level
from app.ranking.anchors import BOT_RATINGS, EXPERTS_EDGE, ORIGIN

PROVISIONAL_MATCHES = 20
HEAD_START, ITS_WORTH = 40, 400
"""In points of a match's total, and in rating. A match has about ten hands."""
LEAVERS_LEAD = -HEAD_START - 1
"""As bad as any can be, so that playing on never costs more."""

_AHEAD, _LEVEL, _BEHIND = 1.0, 2.0, 3.0
# With the default gamma the deviation stays wide, and a rating never settles.
_MODEL = BradleyTerryFull(beta=150.0, tau=2.5, gamma=lambda *_: 1.0)


class Rival(NamedTuple):
    """An opponent's skill at the time, and the points by which the player beat them."""

    mean: float
    deviation: float
    lead: int


class Squeeze(NamedTuple):
    """At some tables a `span` of ratings from `start` upwards shows as a smaller lead."""

    start: int = ORIGIN
    span: int = 1
    shown: int = 1

    @staticmethod
    def among(level: Level, version: int) -> "Squeeze":
        """Among Experts, the one that fits the beginner, Normal and the Expert itself."""
        if level is not Level.EXPERT:
            return Squeeze()
        gap, edge = BOT_RATINGS[version][level] - ORIGIN, EXPERTS_EDGE[version]
        below = round((edge.normal - edge.beginner) / (1 - edge.normal / gap))
        return Squeeze(ORIGIN - below, below + gap, below + edge.beginner)

    def apply(self, mean: float) -> float:
        return mean - min(max(mean - self.start, 0), self.span) * (1 - self.shown / self.span)

    def undo(self, mean: float) -> float:
        return Squeeze(self.start, self.shown, self.span).apply(mean)


class Contest(NamedTuple):
    """All that a match says of one player. It is stored."""

    rivals: list[Rival]
    squeeze: Squeeze = Squeeze()

    @staticmethod
    def against(
        people: Sequence["Skill | None"], leads: Sequence[int], level: Level, version: int
    ) -> "Contest":
        """None stands for a bot of that level and version."""
        bot = Skill(float(BOT_RATINGS[version][level]), 0.0)
        skills = (each or bot for each in people)
        rivals = [Rival(s.mean, s.deviation, lead) for s, lead in zip(skills, leads, strict=True)]
        return Contest(rivals, Squeeze.among(level, version))

    @property
    def place(self) -> int:
        """Equal totals share the better one."""
        return 1 + sum(rival.lead < 0 for rival in self.rivals)

    @property
    def is_last(self) -> bool:
        return all(rival.lead <= 0 for rival in self.rivals)


class Skill(NamedTuple):
    """By default, that of someone who has no rated match."""

    mean: float = float(ORIGIN)
    deviation: float = 110.0
    matches: int = 0

    @property
    def rating(self) -> int:
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    def after(self, contest: Contest, may_rise: bool = True) -> "Skill":
        rivals, squeeze = contest
        teams, ranks = [[_MODEL.rating(squeeze.apply(self.mean), self.deviation)]], [_LEVEL]
        for mean, deviation, lead in rivals:
            for way in (-1, 0, 1):
                teams.append([_MODEL.rating(squeeze.apply(mean) + way * ITS_WORTH, deviation)])
                margin = lead - way * HEAD_START
                ranks.append(_BEHIND if margin > 0 else _AHEAD if margin < 0 else _LEVEL)
        (new,) = _MODEL.rate(teams, ranks)[0]
        mean = squeeze.undo(new.mu)
        if contest.place == 1:
            mean = max(mean, self.mean)
        if contest.is_last or not may_rise:
            mean = min(mean, self.mean)
        return Skill(mean, new.sigma, self.matches + 1)
