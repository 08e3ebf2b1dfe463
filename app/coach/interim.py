"""Costs guessed from version 1's scores, until version 2 of the bots prices cards itself."""

from collections.abc import Sequence

from app import bots
from app.hearts import Card, Move, View
from app.hearts.cards import cards_of


class _Expert:
    def __init__(self) -> None:
        expert = bots.newest_expert()
        self.choose_many, self.score_cards = expert.choose_many, expert.score_cards

    def __call__(self, view: View) -> Move:
        return self.choose_many([view])[0]

    def costs(self, view: View) -> dict[Card, int]:
        return {card: -score // 6 for card, score in self.score_cards(view).items()}

    def costs_of(self, views: Sequence[View], moves: Sequence[Move]) -> list[int]:
        return list(map(self._cost_of, views, moves))

    def plays_for_match(self, view: View) -> bool:
        return max(view.totals) >= 74

    def _cost_of(self, view: View, move: Move) -> int:
        costs = self.costs(view)
        return max(
            sum(costs[c] for c in cards_of(move)) - sum(costs[c] for c in cards_of(self(view))), 0
        )


newest_expert = _Expert
