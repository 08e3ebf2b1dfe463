"""Each deal is played again with the sides swapped, which takes most of the luck out."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import isnan
from statistics import fmean, stdev
from typing import NamedTuple

from app.bots.arena.contestant import ArenaError, Contestant
from app.hearts import (
    SEATS,
    STANDARD_RULES,
    Hand,
    IllegalMoveError,
    Match,
    Rules,
    Seat,
    View,
    deal,
    seed_hash,
)

TIMED_DEALS = 12
"""These are played one at a time, so that a decision's time owes nothing to batching."""
_PAIRS = ({0, 2}, {0, 1}, {0, 3})


class Estimate(NamedTuple):
    mean: float
    error: float
    """The standard error."""

    @staticmethod
    def of(samples: Sequence[float]) -> "Estimate":
        spread = stdev(samples) if len(samples) > 1 else float("nan")
        return Estimate(fmean(samples), spread / len(samples) ** 0.5)

    def __format__(self, spec: str) -> str:
        mean = format(self.mean, spec)
        return mean if isnan(self.error) else f"{mean} ± {self.error:{spec}}"


@dataclass
class Side:
    contestant: Contestant
    points: list[float] = field(default_factory=list)
    """For each deal, a seat's mean score a hand."""
    wins: list[float] = field(default_factory=list)
    """For each deal, the share of its matches that this side won."""
    moons: int = 0
    seconds: float = 0
    timed_decisions: int = 0

    @property
    def seconds_a_decision(self) -> float:
        return self.seconds / self.timed_decisions


@dataclass
class _Game:
    match: Match
    first_seats: set[Seat]

    def side_of(self, seat: Seat) -> int:
        return int(seat not in self.first_seats)


class Duel:
    """Two against two, or the first contestant `alone` against three of the second."""

    def __init__(
        self,
        first: Contestant,
        second: Contestant,
        *,
        whole_matches: bool,
        alone: bool = False,
        rules: Rules = STANDARD_RULES,
    ) -> None:
        self.sides, self.hands = (Side(first), Side(second)), 0
        self.finished: list[tuple[Match, set[Seat]]] = []
        """Each whole match, with the first contestant's seats."""
        self._whole_matches, self._alone, self._rules = whole_matches, alone, rules

    @property
    def lead(self) -> Estimate:
        """The points a hand by which the first contestant is ahead."""
        first, second = self.sides
        return Estimate.of([b - a for a, b in zip(first.points, second.points, strict=True)])

    def play(self, deals: int, seed: str, advance: Callable[[int], object] = int) -> "Duel":
        at_once = min(side.contestant.games_at_once for side in self.sides)
        done = 0
        while done < deals:
            is_timed = at_once == 1 or done < (1 if self._whole_matches else TIMED_DEALS)
            numbers = range(done, min(deals, done + (1 if is_timed else at_once)))
            groups = [list(self._games(seed, number)) for number in numbers]
            games = [game for group in groups for game in group]
            for together in [[game] for game in games] if is_timed else [games]:
                self._play_out(together, is_timed)
            for group in groups:
                self._score(group)
            done += len(numbers)
            advance(len(numbers))
        return self

    def _games(self, seed: str, number: int) -> Iterator[_Game]:
        own_seed, hand_no = (
            seed_hash(f"{seed}:{number}"),
            1 if self._whole_matches else number % 4 + 1,
        )
        match = Match(own_seed, Hand.dealt(hand_no, deal(own_seed, hand_no), self._rules))
        pair = _PAIRS[number % len(_PAIRS)]
        for seats in [{seat} for seat in SEATS] if self._alone else [pair, set(SEATS) - pair]:
            yield _Game(match, seats)

    def _play_out(self, games: list[_Game], is_timed: bool) -> None:
        while games := [game for game in games if not self._is_done(game.match)]:
            turns = [(game, game.match.awaited()[0]) for game in games]
            for index, side in enumerate(self.sides):
                if own := [(game, seat) for game, seat in turns if game.side_of(seat) == index]:
                    self._move(side, own, is_timed)

    def _move(self, side: Side, turns: list[tuple[_Game, Seat]], is_timed: bool) -> None:
        decisions = [(game.match, seat) for game, seat in turns]
        began = time.perf_counter()
        moves = side.contestant.choose(decisions)
        seconds = time.perf_counter() - began
        if is_timed and len(View.of(*decisions[0]).legal) > 1:
            side.seconds, side.timed_decisions = side.seconds + seconds, side.timed_decisions + 1
        for (game, seat), move in zip(turns, moves, strict=True):
            try:
                game.match, _ = game.match.after(seat, move)
            except IllegalMoveError as error:
                name = side.contestant.name
                raise ArenaError(f"{name} chose {move or 'nothing'}. {error}") from None

    def _is_done(self, match: Match) -> bool:
        return match.winner is not None if self._whole_matches else bool(match.scored)

    def _score(self, games: list[_Game]) -> None:
        self.hands += sum(len(game.match.scored) for game in games)
        if self._whole_matches:
            self.finished += [(game.match, game.first_seats) for game in games]
        for index, side in enumerate(self.sides):
            own = [(g.match, seat) for g in games for seat in SEATS if g.side_of(seat) == index]
            side.points.append(fmean(m.totals[seat] / len(m.scored) for m, seat in own))
            side.wins.append(sum(m.winner == seat for m, seat in own) / len(games))
            side.moons += sum(hand.moon == seat for m, seat in own for hand in m.scored)
