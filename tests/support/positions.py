"""The positions in which the bots' choices are recorded. Any change here voids every recording.

They come from real hands, played by a few fixed habits and by no bot.
"""

import random
from functools import cache
from itertools import count

from app.hearts import DECK, SEATS, STANDARD_RULES, Card, CardSet, Hand, Match, Phase, Rules, View
from tests.support.games import after, dealt

QUEEN = Card.parse("QS")
SIZES = {
    "last chances to stop a moon": 600,
    "near moons": 4400,
    "queen near the end of a match": 4000,
    "queen while a moon is possible": 3000,
    "last tricks": 3000,
    "passes": 2000,
    "ordinary play": 6000,
}
_MOONS = {"last chances to stop a moon", "near moons"}
_COMMON = ("passes", "ordinary play")
_HOUSE_KINDS = ("house rules", "the jack of diamonds")
_HOUSE_HANDS = 240
_HOUSE_RULES = {
    "target": (25, 50, 100, 100, 500),
    "hands": (None, None, None, None, 4, 8, 12),
    "passing": ("cycle", "left", "none"),
    "jack_of_diamonds": (False, True),
    "moon": ("add", "subtract", "either"),
    "queen_breaks_hearts": (False, True),
    "points_on_first_trick": (False, True),
}


class Dice:
    """Python keeps `random()` the same in every version, but not `choice` or `shuffle`."""

    def __init__(self, seed):
        self.fraction = random.Random(seed).random

    def below(self, limit):
        return int(self.fraction() * limit)

    def pick(self, options):
        return options[self.below(len(options))]


@cache
def positions():
    """Views by kind, each with more than one legal move."""
    found, numbers = {kind: [] for kind in SIZES}, count()
    found["queen while a moon is possible"].append(_queen_and_ace_under_the_king())
    while wanted := {kind for kind, size in SIZES.items() if len(found[kind]) < size}:
        number = next(numbers)
        dice = Dice(number)
        for view in _hand(dice, for_a_moon=number % 3 == 0 or wanted <= _MOONS):
            if (kind := _kind(view)) in wanted:
                # A rare position is dear to find, so it is asked with several standings.
                standings = {_totals(dice, kind, view) for _ in range(1 if kind in _COMMON else 3)}
                found[kind] += [view._replace(totals=totals) for totals in sorted(standings)]
    return {kind: found[kind][:size] for kind, size in SIZES.items()}


@cache
def positions_for(version):
    """Version 2 has a quarter of those, and views under house rules."""
    if version == 1:
        return positions()
    found = {kind: views[::4] for kind, views in positions().items()} | {
        k: [] for k in _HOUSE_KINDS
    }
    for number in range(_HOUSE_HANDS):
        dice = Dice(f"house {number}")
        rules = Rules(**{name: dice.pick(values) for name, values in _HOUSE_RULES.items()})
        for view in _hand(dice, number % 3 == 0, rules):
            kind = _HOUSE_KINDS[rules.jack_of_diamonds]
            found[kind].append(view._replace(totals=_house_totals(dice, rules)))
    return found


def _house_totals(dice, rules):
    """Close together, so that a card can turn the match, and half of them near its end."""
    highest = rules.target - 1 - dice.below(dice.pick((20, rules.target)))
    lowest = -40 if rules.has_negative_scores else 0
    return tuple(max(lowest, highest - dice.below(dice.pick((12, 30, 90)))) for _ in SEATS)


def plain_form(view):
    """All that defines a view, in numbers that the page's tests can read."""
    tricks = view.board.tricks
    return [
        view.seat,
        view.hand_no,
        str(view.phase),
        *(list(cards) for cards in (view.hand, view.passed, view.received)),
        (tricks[0] if tricks else view.board.trick).leader,
        [card for trick in tricks for card in trick.cards],
        view.totals,
        *([] if view.rules.is_standard else [view.rules.to_json()]),
    ]


def _queen_and_ace_under_the_king():
    """Too rare to be dealt: South has every point, and the king is winning a heart."""
    north = "4C 6C 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH"
    match = dealt("2C 2D AD 3S QS AS", "3C 4D KD KS", north, "5C 3D 5D 4S")
    return View.of(after(match, "2C 3C 4C 5C", "3D AD 4D 2H", "2D KD 6C 5D", "KS 3H 4S"), 0)


def _kind(view):
    trick, points = view.board.trick.cards, view.board.points
    takers = 4 - points.count(0)
    if view.phase is Phase.PASSING:
        return "passes"
    if takers == 1 and len(view.hand) <= 5 and (len(trick) == 3 or max(points) >= 13):
        can_win = len(trick) == 3 and view.legal.above(view.board.trick.winning_card)
        is_last_chance = can_win and points[view.board.trick.winner]
        return "last chances to stop a moon" if is_last_chance else "near moons"
    if trick and QUEEN in (*view.legal, *trick):
        return "queen near the end of a match" if takers > 1 else "queen while a moon is possible"
    return "last tricks" if len(view.hand) <= 4 else "ordinary play"


def _totals(dice, kind, view):
    if view.hand_no == 1:
        return (0, 0, 0, 0)
    if kind in _MOONS and dice.below(3) == 0:
        # A moon would take the highest total to 99 or 100, and might leave this seat the winner.
        totals = [dice.below(40) if seat == view.seat else 40 + dice.below(33) for seat in SEATS]
        totals[(view.seat + 1 + dice.below(3)) % 4] = 73 + dice.below(2)
        return tuple(totals)
    lowest = dice.pick((0, 0, 40, 70) if kind in _COMMON else (20, 50, 70, 70))
    totals = [lowest + dice.below(100 - lowest) for _ in SEATS]
    if dice.below(10) == 0:
        # A total stays past 100 only while the lowest is shared.
        low, high = totals.index(min(totals)), 1 + dice.below(3)
        totals[(low + high) % 4] += dice.below(30)
        totals[(low + high % 3 + 1) % 4] = totals[low]
    return tuple(totals)


def _hand(dice, for_a_moon, rules=STANDARD_RULES):
    """The views with a choice in one hand. A try for a moon stops when it has failed."""
    shooter = dice.below(4)
    # The lower the spread, the more of the high cards go to the shooter.
    spread = dice.pick((10, 20, 30)) if for_a_moon else 1000
    deck = sorted(DECK, key=lambda card: dice.fraction() * spread - card.rank)
    deck[13:] = sorted(deck[13:], key=lambda _: dice.fraction())
    held = tuple(CardSet.of(deck[13 * ((seat - shooter) % 4) :][:13]) for seat in SEATS)
    habits = [dice.pick((_any_card, _any_card, _ducking, _keeping_queen)) for _ in SEATS]
    if for_a_moon:
        habits = [_taking if s == shooter else dice.pick((_ducking, _keeping_queen)) for s in SEATS]
    match = Match("", Hand.dealt(1 + dice.below(12), held, rules))
    while not match.scored and not (for_a_moon and match.hand.board.penalties.count(0) < 3):
        view = View.of(match, match.awaited()[0])
        if len(view.legal) > 1:
            yield view
        if view.phase is Phase.PASSING:
            move = CardSet.of(sorted(view.hand, key=lambda _: dice.fraction())[:3])
        else:
            move = habits[view.seat](view, dice)
        match, _ = match.after(view.seat, move)


def _any_card(view, dice):
    return dice.pick(view.legal.cards())


def _taking(view, dice):
    return max(view.legal, key=lambda card: card.rank + 4 * dice.fraction())


def _ducking(view, dice):
    trick = view.board.trick
    ducks = trick.cards and view.legal - view.legal.above(trick.winning_card)
    return dice.pick(ducks.cards()) if ducks else min(view.legal, key=lambda card: card.rank)


def _keeping_queen(view, dice):
    return _ducking(view._replace(legal=view.legal.without_card(QUEEN) or view.legal), dice)
