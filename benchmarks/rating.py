"""Whether a rating follows skill. Careers are drawn from pools of real matches, played once."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, cycle, islice, product
from math import ceil
from statistics import fmean, pstdev
from typing import NamedTuple

from app.bots import BOTS_VERSION, Level
from app.ranking.anchors import BOT_RATINGS, EXPERTS_EDGE, ORIGIN
from app.ranking.skill import Contest, Rival, Skill
from benchmarks.report import Result
from benchmarks.rig import scaled
from benchmarks.scripted import PLAYERS, Played, lead_a_hand, play_pool

SEED = "validation"
"""It had no part in tuning the rating, nor in measuring the anchors."""
MATCHES, CAREERS, LONG_CAREERS, TIMES_AS_MUCH = 50, 300, 30, 10
POOL_DEALS = {Level.NORMAL: 200, Level.EXPERT: 120}
ANCHOR_DEALS = 120
HABITS = {
    "Normal": (Level.NORMAL,),
    "Expert": (Level.EXPERT,),
    "both levels": (Level.NORMAL, Level.EXPERT),
}
_YARDSTICK = "normal:2"
_SETTLED_DEVIATION, _FIRST_STEP, _HALVINGS = 20.0, 1024.0, 12


class Player(NamedTuple):
    name: str
    pools: Mapping[Level, Sequence[Played]]

    def strength(self, levels: Sequence[Level]) -> float:
        """The points a hand by which they beat the bots of those levels."""
        return fmean(lead_a_hand(self.pools[level]) for level in levels)


class Careers:
    def __init__(self, scale: float) -> None:
        self._scale, self._chance = scale, random.Random(SEED)

    def ratings(
        self, player: Player, levels: Sequence[Level], lapse: tuple[Player, float] | None = None
    ) -> list[int]:
        """At the end of many careers. A `lapse` is a weaker player, and their share of matches."""
        careers = range(scaled(CAREERS, self._scale))
        return [self._career(player, levels, MATCHES, lapse)[-1] for _ in careers]

    def long_ones(self, player: Player, levels: Sequence[Level]) -> list[list[int]]:
        careers = range(scaled(LONG_CAREERS, self._scale))
        return [self._career(player, levels, MATCHES * TIMES_AS_MUCH, None) for _ in careers]

    def _career(
        self,
        player: Player,
        levels: Sequence[Level],
        matches: int,
        lapse: tuple[Player, float] | None,
    ) -> list[int]:
        skill, ratings = Skill(), []
        for level in islice(cycle(levels), matches):
            today = lapse[0] if lapse and self._chance.random() < lapse[1] else player
            leads = self._chance.choice(today.pools[level]).leads
            skill = skill.after(Contest.against([None] * len(leads), leads, level, BOTS_VERSION))
            ratings.append(skill.rating)
        return ratings


def anchors(scale: float) -> Iterator[Result]:
    """Each bot alone against three Normals, and two weaker players against three Experts."""
    deals = _deals(ANCHOR_DEALS, scale)

    @cache
    def gap(player: str, bots: str) -> float:
        return _settled_gap(play_pool(player, bots, deals, "anchors"))

    for version, ratings in BOT_RATINGS.items():
        for level, rating in ratings.items():
            basis = f"{4 * deals:,} matches; the server has {rating}"
            measured = ORIGIN + gap(f"{level}:{version}", _YARDSTICK)
            yield Result(f"{level.title()} {version}", measured, "", None, basis)
        for name, edge in EXPERTS_EDGE[version]._asdict().items():
            player = _YARDSTICK if name == Level.NORMAL else name
            measured = gap(player, _YARDSTICK) - gap(player, f"expert:{version}")
            measure = f"The edge of three Experts {version} over {name}"
            yield Result(measure, measured, "", None, f"the server has {edge}")


def follows_skill(scale: float) -> Iterator[Result]:
    players = [Player(name, _pools(name, scale)) for name in PLAYERS]
    careers = Careers(scale)
    ratings = {
        (player.name, habit): careers.ratings(player, levels)
        for player, (habit, levels) in product(players, HABITS.items())
    }
    for habit in HABITS:
        yield from _order(players, habit, ratings, careers)
    yield _order_across_levels(players[-1], players[-2], ratings, careers)
    for player in players:
        yield from _gains(player, ratings, careers)


def _pools(name: str, scale: float) -> dict[Level, list[Played]]:
    return {
        level: play_pool(name, level, _deals(deals, scale), SEED)
        for level, deals in POOL_DEALS.items()
    }


_Ratings = Mapping[tuple[str, str], Sequence[int]]
"""By player and habit."""


def _order(
    players: Sequence[Player], habit: str, ratings: _Ratings, careers: Careers
) -> Iterator[Result]:
    levels = HABITS[habit]
    strength = {player.name: player.strength(levels) for player in players}
    ordered = sorted(players, key=lambda player: strength[player.name])
    apart = [
        (_in_order(ratings[weak, habit], ratings[strong, habit]), weak, strong)
        for weak, strong in combinations((player.name for player in ordered), 2)
        if strength[strong] - strength[weak] >= 1
    ]
    measure = f"In order at {habit}: the worst pair of the five"
    if apart:
        share, weak_name, strong_name = min(apart)
        basis = ", ".join(f"{name} {lead:+.2f}" for name, lead in strength.items())
        yield Result(measure, share, "%", 90, f"{weak_name}, {strong_name}; {basis}", is_floor=True)
    for strong in ordered:
        gaps = [(strength[strong.name] - strength[weak.name], weak) for weak in reversed(ordered)]
        if not (behind := [each for each in gaps if each[0] >= 1]):
            continue
        gap, weak = behind[0]
        measure = f"In order at {habit}: {strong.name} and one a point a hand weaker"
        weaker = careers.ratings(strong, levels, lapse=(weak, 1 / gap))
        basis = f"who plays {1 / gap:.0%} of their matches as {weak.name}"
        share = _in_order(weaker, ratings[strong.name, habit])
        yield Result(measure, share, "%", 90, basis, is_floor=True)


def _order_across_levels(
    strong: Player, weak: Player, ratings: _Ratings, careers: Careers
) -> Result:
    """Strong players who are a point apart against Normals are closer against Experts."""
    gaps = {habit: strong.strength(at) - weak.strength(at) for habit, at in HABITS.items()}
    share = 1 / max(gaps["Normal"], 1)
    weaker = careers.ratings(strong, HABITS["Expert"], lapse=(weak, share))
    measure = f"In order at Expert: {strong.name} and one a point a hand weaker at Normal"
    basis = f"who is {share * gaps['Expert']:.2f} weaker at Expert"
    return Result(measure, _in_order(weaker, ratings[strong.name, "Expert"]), "%", None, basis)


def _gains(player: Player, ratings: _Ratings, careers: Careers) -> Iterator[Result]:
    """The noise is the standard deviation of their rating after 50 matches at both levels."""
    normal, expert, both = (ratings[player.name, habit] for habit in HABITS)
    noise = pstdev(both)
    basis = f"{fmean(normal):.0f} at Normal, {fmean(expert):.0f} at Expert"
    gain = abs(fmean(normal) - fmean(expert))
    yield Result(f"Gain by choice of level: {player.name}", gain, "", noise, basis)
    long_ones = careers.long_ones(player, HABITS["both levels"])
    late = fmean(career[-1] for career in long_ones)
    peak = fmean(max(career[MATCHES - 1 :]) for career in long_ones)
    basis = f"{fmean(both):.0f}, then {late:.0f}, with a peak of {peak:.0f} between"
    gain = late - fmean(both)
    yield Result(f"Gain by ten times the matches: {player.name}", gain, "", noise, basis)


def _in_order(weaker: Sequence[int], stronger: Sequence[int]) -> float:
    return 100 * fmean(low < high for low, high in product(weaker, stronger))


def _deals(count: int, scale: float) -> int:
    return ceil(count * scale)


def _settled_gap(pool: Sequence[Played]) -> float:
    """How far above the three bots' a rating must be for these matches to leave it there."""
    contests = [Contest([Rival(0.0, 0.0, lead) for lead in each.leads]) for each in pool]
    gap, step = 0.0, _FIRST_STEP
    for _ in range(_HALVINGS):
        rises = fmean(Skill(gap, _SETTLED_DEVIATION).after(each).mean for each in contests) > gap
        gap, step = gap + (step if rises else -step), step / 2
    return gap


PARTS: dict[str, Callable[[float], Iterator[Result]]] = {
    "anchors": anchors,
    "skill": follows_skill,
}
