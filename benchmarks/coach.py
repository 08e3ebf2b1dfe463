"""What reviews say of three kinds of player, each against three Normal bots."""

import json
import random
from collections import Counter
from collections.abc import Iterator

from app.bots import Bot, Level, beginner, bot_for
from app.coach import advice
from app.coach.reasons import Reason
from app.coach.transcript import Transcript
from app.hearts import STANDARD_RULES, CardSet, Match, Move, Phase, Rules, View, seed_hash
from app.hearts.hand import PASS_SIZE
from app.matches.packing import Logged
from benchmarks.report import Result
from benchmarks.rig import scaled

MATCHES = 30
VARIANTS = {
    "standard": STANDARD_RULES,
    "house": Rules(
        jack_of_diamonds=True, moon="either", queen_breaks_hearts=False, points_on_first_trick=True
    ),
}


def _at_random(view: View) -> Move:
    chance, legal = random.Random(repr(view)), view.legal.cards()
    is_pass = view.phase is Phase.PASSING
    return CardSet.of(chance.sample(legal, PASS_SIZE)) if is_pass else chance.choice(legal)


PLAYERS: dict[str, Bot] = {
    "beginner": beginner.choose,
    "normal": bot_for(Level.NORMAL),
    "random": _at_random,
}


def reviews(player: str, scale: float) -> Iterator[Result]:
    for variant, rules in VARIANTS.items():
        hands: list[advice.WrittenHand] = []
        for number in range(scaled(MATCHES, scale)):
            transcript = _played(PLAYERS[player], seed_hash(f"coach {number}"), rules)
            hands += advice.review_hands(transcript, range(1, transcript.length + 1))
        given = Counter(mark["reason"] for hand in hands for mark in json.loads(hand.json)["marks"])
        marks, odds = given.total(), given[Reason.BEST_ODDS] + given[Reason.PASS_PLAN]
        lost = sum(hand.cost for hand in hands) / advice.POINT / len(hands)
        who = f"{player.title()}, {variant} rules"
        yield Result(
            f"{who}: only the odds", 100 * odds / max(marks, 1), "%", 10, f"{marks:,} marks"
        )
        yield Result(f"{who}: marks", marks / len(hands), "a hand", basis=f"{len(hands):,} hands")
        yield Result(f"{who}: points given away", lost, "a hand")


def _played(player: Bot, seed: str, rules: Rules) -> Transcript:
    match, log, normal = Match.start(seed, rules), [], bot_for(Level.NORMAL)
    while match.winner is None:
        seat = match.awaited()[0]
        move = (normal if seat else player)(View.of(match, seat))
        log.append(Logged(seat, move))
        match, _ = match.after(seat, move)
    return Transcript.of(seed, rules, log, 0)
