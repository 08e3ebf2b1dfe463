"""How well the bots play, on seeds that had no part in training or tuning."""

import time
from collections.abc import Callable, Iterator, Sequence
from importlib.resources.abc import Traversable
from itertools import product
from pathlib import Path
from statistics import fmean

from app.bots import Level, bot_for, choose_many, v1
from app.bots.arena.contestant import BotContestant, Contestant, Decision
from app.bots.arena.duel import Duel, Estimate
from app.bots.arena.entries import contestant
from app.bots.v1.expert import Expert
from app.bots.v1.expert.network import Network
from app.bots.v1.expert.position import Position
from app.hearts import STANDARD_RULES, Card, CardSet, Match, Move, Rules, View, seed_hash
from app.hearts.seats import NO_POINTS
from benchmarks import costs, endings, positions
from benchmarks.report import Result
from benchmarks.rig import scaled
from training.plain_features import plain_card_words, plain_position_words

SEED = "report"
JACK = Rules(jack_of_diamonds=True)
_SPEED_ROUNDS = 40
_BASELINES = Path(__file__).parents[1] / "training" / "baselines"


class Plain(Expert):
    def _describe(
        self, position: Position, cards: Sequence[Card], positions: list[int], facts: list[int]
    ) -> None:
        positions += plain_position_words(position)
        for card in cards:
            facts += plain_card_words(position, int(card))


class BlindToTotals(Expert):
    def choose_many(self, views: Sequence[View]) -> list[Move]:
        return super().choose_many([view._replace(totals=NO_POINTS) for view in views])


def _network(path: Traversable) -> Network:
    return Network.from_bytes(path.read_bytes())


def _unguarded(view: View) -> CardSet:
    return view.legal


def _lead(measure: str, duel: Duel, target: float | None) -> Result:
    basis = f"± {duel.lead.error:.2f}, {len(duel.sides[0].points):,} deals"
    return Result(measure, duel.lead.mean, "points a hand", target, basis, is_floor=True)


def _wins(measure: str, duel: Duel, target: float) -> Result:
    wins = Estimate.of(duel.sides[0].wins)
    basis = f"± {wins.error:.1%}, {len(duel.sides[0].wins):,} duplicate matches"
    return Result(measure, 100 * wins.mean, "% of matches", target, basis, is_floor=True)


def _hands(first: str, second: Contestant, count: int, rules: Rules = STANDARD_RULES) -> Duel:
    return Duel(contestant(first), second, whole_matches=False, rules=rules).play(count, SEED)


def _matches(first: str, second: Contestant, count: int, alone: bool) -> Duel:
    return Duel(contestant(first), second, whole_matches=True, alone=alone).play(count, SEED)


def levels(scale: float) -> Iterator[Result]:
    duel = _matches("beginner", contestant("easy"), scaled(250, scale), alone=True)
    yield _wins("A beginner against three Easy", duel, 60)
    yield _lead(
        "Normal over the beginner",
        _hands("normal", contestant("beginner"), scaled(10_000, scale)),
        2.5,
    )
    yield _lead(
        "Expert over Normal", _hands("expert", contestant("normal"), scaled(3000, scale)), None
    )
    duel = _matches("expert", contestant("normal"), scaled(250, scale), alone=True)
    yield _wins("Expert against three Normals", duel, 70)


def version_hands(scale: float) -> Iterator[Result]:
    duel = _hands("expert:2", contestant("expert:1"), scaled(20_000, scale))
    yield _lead("Expert 2 over Expert 1", duel, 0)
    for level, target in (("expert", 1.0), ("normal", None), ("easy", None)):
        duel = _hands(f"{level}:2", contestant(f"{level}:1"), scaled(2000, scale), JACK)
        yield _lead(f"{level.title()} 2 over {level.title()} 1, with the jack", duel, target)


def version_matches(scale: float) -> Iterator[Result]:
    duel = _matches("expert:2", contestant("expert:1"), scaled(3000, scale), alone=False)
    yield _wins("Expert 2 against Expert 1", duel, 51)


def search(scale: float) -> Iterator[Result]:
    duel = _hands("expert:1", contestant("ismcts:1000"), max(2, round(300 * scale)))
    yield _lead("Expert 1 over ISMCTS", duel, 4)
    ours, theirs = (side.seconds_a_decision for side in duel.sides)
    yield _speed("Speed beside ISMCTS, taking turns on a core", ours, theirs, None)


def speed(scale: float) -> Iterator[Result]:
    """Each decides the same positions, one at a time, without the other emptying its caches."""
    match = Match.start(seed_hash(SEED))
    decisions: list[Decision] = []
    while match.winner is None and len(decisions) < scaled(400, scale):
        view = View.of(match, match.awaited()[0])
        decisions += [(match, view.seat)] if len(view.legal) > 1 else []
        match, _ = match.after(view.seat, bot_for(Level.EXPERT)(view))

    def seconds(player: Contestant, some: list[Decision]) -> float:
        began = time.process_time()
        for decision in some:
            player.choose([decision])
        return time.process_time() - began

    # In alternating rounds, so that a change in the machine's speed falls on both.
    experts, searcher = [contestant("expert:1"), contestant("expert:2")], contestant("ismcts:1000")
    ours, theirs = dict.fromkeys(experts, 0.0), 0.0
    for first in range(_SPEED_ROUNDS):
        for expert in experts:
            ours[expert] += seconds(expert, decisions) / _SPEED_ROUNDS
        theirs += seconds(searcher, decisions[first::_SPEED_ROUNDS])
    for version, taken in enumerate(ours.values(), 1):
        measure = f"Expert {version}'s speed beside ISMCTS"
        yield _speed(measure, taken / len(decisions), theirs / len(decisions), 200)


def _speed(measure: str, ours: float, theirs: float, target: float | None) -> Result:
    basis = f"{ours * 1000:.3f} ms against {theirs * 1000:.1f} ms"
    return Result(measure, theirs / ours, "times", target, basis, is_floor=True)


def recipes(scale: float) -> Iterator[Result]:
    for name, kind, deals, target in (
        ("plain", Plain, 50_000, 0.5),
        ("plain-plus", Expert, 10_000, None),
    ):
        rival = BotContestant(name, kind(_network(_BASELINES / f"{name}.bin"), _unguarded))
        yield _lead(
            f"Expert 1 over the {name} recipe",
            _hands("expert:1", rival, scaled(deals, scale)),
            target,
        )


def ideas(scale: float) -> Iterator[Result]:
    unguarded = BotContestant("unguarded", Expert(_network(v1.WEIGHTS), _unguarded))
    yield _lead(
        "Expert 1 over itself with no guards",
        _hands("expert:1", unguarded, scaled(6000, scale)),
        None,
    )
    blind = BotContestant("blind", BlindToTotals(_network(v1.WEIGHTS)))
    yield _wins(
        "Expert 1 against itself blind to totals",
        _matches("expert:1", blind, scaled(5000, scale), alone=False),
        50,
    )


def plain_positions(scale: float) -> Iterator[Result]:
    both = (Level.EXPERT, Level.NORMAL)
    for judge, count, players, target in (
        (positions.duck_the_queen, 500, both, 97),
        (positions.drop_the_queen, 500, both, 97),
        (positions.keep_the_queen, 500, both, 97),
        (positions.stop_the_moon, 200, both[:1], 95),
    ):
        plain = positions.plain_positions(judge, scaled(count, scale), SEED)
        for level in players:
            share = (
                100
                * sum(bot_for(level)(view) in right.cards() for view, right in plain)
                / len(plain)
            )
            measure = f"{level.title()}: {judge.__name__.replace('_', ' ')}"
            yield Result(measure, share, "%", target, f"{len(plain)} positions", is_floor=True)


def lost_endings(scale: float) -> Iterator[Result]:
    found = endings.endings(scaled(2000, scale), SEED)
    for level, version in product((Level.EXPERT, Level.NORMAL), (1, 2)):
        moves = choose_many(level, version, [view for view, _ in found])
        share = fmean(move in wrong.cards() for move, (_, wrong) in zip(moves, found, strict=True))
        measure = f"{level.title()} {version}: ends a match that it loses"
        yield Result(
            measure, 100 * share, "%", 3 if version > 1 else None, f"{len(found)} positions"
        )


def prices(scale: float) -> Iterator[Result]:
    for name, rules, deals in (("", STANDARD_RULES, 5000), (", with the jack", JACK, 1500)):
        trials = costs.trials(scaled(deals, scale), SEED, rules)
        ratio, basis = costs.real_for_stated(trials), f"{len(trials):,} cards"
        yield Result(
            f"Real points for each stated{name}",
            ratio.mean,
            "",
            basis=f"± {ratio.error:.2f}, {basis}",
        )
        share = costs.share_in_dearest_fifth(trials, lambda trial: trial.cost)
        yield Result(f"Loss in the dearest fifth{name}", 100 * share, "%", 68, basis, is_floor=True)
        share = costs.share_in_dearest_fifth(trials, lambda trial: trial.margin)
        yield Result(f"The same by logits{name}", 100 * share, "%", None, basis)


PARTS: dict[str, Callable[[float], Iterator[Result]]] = {
    "levels": levels,
    "hands": version_hands,
    "matches": version_matches,
    "endings": lost_endings,
    "costs": prices,
    "search": search,
    "speed": speed,
    "recipes": recipes,
    "ideas": ideas,
    "positions": plain_positions,
}
