"""Positions in which one card loses the match for certain, each judged by the rules alone."""

import random
from itertools import islice

from app.hearts import SEATS, Card, CardSet, View
from app.hearts.cards import POINT_CARDS
from app.hearts.rules import ALL_POINTS, totals_after
from app.hearts.seats import by_seat
from benchmarks.positions import views_in_play

_STANDINGS_A_VIEW = 4


def _is_lost(view: View, card: Card) -> bool:
    """After the trick no moon is left, a seat is out, and the lowest total is out of reach."""
    points = view.board.after(card).points
    totals = totals_after(view.totals, points)
    if max(points) == sum(points) or max(totals) < view.rules.target:
        return False
    return totals[view.seat] - min(totals) > ALL_POINTS - sum(points)


def _losing_cards(view: View) -> CardSet:
    """Those that put a seat out, where another card would put nobody out."""
    ends = {
        card
        for card in view.legal
        if max(totals_after(view.totals, view.board.after(card).points)) >= view.rules.target
    }
    is_forced = len(ends) == len(view.legal)
    return CardSet.of(card for card in ends if not is_forced and _is_lost(view, card))


def endings(how_many: int, seed: str) -> list[tuple[View, CardSet]]:
    """Views from play, last to the trick, with totals drawn near 100. Each has its wrong cards."""
    chance = random.Random(seed)
    views = (
        view._replace(
            totals=by_seat([chance.randrange(chance.choice((20, 80)), 100) for _ in SEATS])
        )
        for view in views_in_play(seed, for_a_moon=False)
        if len(view.board.trick.cards) == 3 and view.legal.meets(POINT_CARDS)
        for _ in range(_STANDINGS_A_VIEW)
    )
    judged = ((view, _losing_cards(view)) for view in views)
    return list(islice((each for each in judged if each[1]), how_many))
