"""Tables that play on from hand to hand, under a mix of rules."""

import random
from typing import Any

import numpy as np

from app.bots.v2.stakes import NO_SEAT
from app.hearts import STANDARD_RULES, Rules
from training.compiled import compiled
from training.game import end_hand, rules_record

STANDARD_SHARE, SINGLE_HAND_SHARE = 0.6, 0.3
"""The latter stay at totals of zero, where only the points count."""


def rule_mix(count: int = 2000) -> Any:
    chance = random.Random(0)
    mix = [
        STANDARD_RULES if chance.random() < STANDARD_SHARE else house_rules(chance)
        for _ in range(count)
    ]
    return np.stack([rules_record(rules) for rules in mix])


def house_rules(chance: random.Random) -> Rules:
    choices: dict[str, list[Any]] = {
        "target": [100, 100, 100, 100, 25, 50, 50, 75, 150],
        "hands": [None] * 18 + [1, 2, 3, 4, 4, 6, 8, 12],
        "passing": ["cycle"] * 6 + ["left", "none"],
        "jack_of_diamonds": [True, True, True, False],
        "moon": ["add", "add", "subtract", "either"],
        "queen_breaks_hearts": [True, True, False],
        "points_on_first_trick": [False, False, True],
    }
    return Rules(**{name: chance.choice(values) for name, values in choices.items()})


@compiled
def carry_on(tables: Any, mix: Any) -> None:
    """Score each table's hand. Where its match is over, start another under new rules."""
    for index, table in enumerate(tables):
        is_single = index < SINGLE_HAND_SHARE * len(tables)
        if end_hand(table) != NO_SEAT or is_single:
            table.rules = mix[np.random.randint(len(mix))]
            table.totals[:] = 0
            table.hand_no = np.random.randint(1, 5) if is_single else 1
