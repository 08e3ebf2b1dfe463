"""Turns the network's scores into moves."""

from collections.abc import Callable, Sequence

from app.bots.v1.expert.features import card_words, first_minor, position_words
from app.bots.v1.expert.guards import sensible_cards
from app.bots.v1.expert.network import Network
from app.bots.v1.expert.position import Position, after_pick, distinct_cards, position_of
from app.bots.v1.rules import PASS_SIZE
from app.hearts import Card, CardSet, Move, View

Question = tuple[Position, tuple[Card, ...]]

MARGIN_UNIT = 100
"""Scores are in hundredths of a logit: 100 more makes a card e times as likely in training."""


class Expert:
    def __init__(self, network: Network, guard: Callable[[View], CardSet] = sensible_cards) -> None:
        self._network, self.guard = network, guard

    def __call__(self, view: View) -> Move:
        return self.choose_many([view])[0]

    def choose_many(self, views: Sequence[View]) -> list[Move]:
        """The move for each view. They share one matrix product, which is much the cheaper."""
        moves: dict[int, Move] = {}
        questions: dict[int, Question] = {}
        for index, view in enumerate(views):
            options = self.guard(view)
            if len(options) > 1:
                position = position_of(view)
                options = CardSet(distinct_cards(position, int(options)))
                if len(options) > 1:
                    questions[index] = position, options.cards()
                    continue
            moves[index] = options.lowest
        while questions:
            asked, questions = questions, {}
            answers = self._scores(list(asked.values()))
            for (index, (position, cards)), scores in zip(asked.items(), answers, strict=True):
                moves[index] = best = cards[scores.index(max(scores))]
                if position.is_passing:
                    position = after_pick(position, best)
                    moves[index] = picked = CardSet(position.passed)
                    if len(picked) < PASS_SIZE:
                        questions[index] = position, CardSet(position.hand).cards()
        return [moves[index] for index in range(len(views))]

    def score_cards(self, view: View) -> dict[Card, int]:
        """Every legal card's score, with 0 for the best. In a pass, it is for the first pick."""
        position, sensible = position_of(view), self.guard(view)
        distinct = CardSet(distinct_cards(position, int(view.legal)))
        (raw,) = self._scores([(position, distinct.cards())])
        rated = dict(zip(distinct, raw, strict=True))
        # A card that was left out plays just like the next one down.
        scores = {card: rated[(distinct & (2 << card) - 1).highest] for card in view.legal}
        top, shift = max(scores[card] for card in sensible), self._network.score.shift
        return {
            card: min((score - top) * MARGIN_UNIT >> shift, 0 if card in sensible else -MARGIN_UNIT)
            for card, score in scores.items()
        }

    def _scores(self, questions: Sequence[Question]) -> list[list[int]]:
        positions: list[int] = []
        facts: list[int] = []
        counts = [len(cards) for _, cards in questions]
        for position, cards in questions:
            self._describe(position, cards, positions, facts)
        scores, start, grouped = self._network.scores(positions, facts, counts), 0, []
        for count in counts:
            grouped.append(scores[start : start + count])
            start += count
        return grouped

    def _describe(
        self, position: Position, cards: Sequence[Card], positions: list[int], facts: list[int]
    ) -> None:
        positions += position_words(position)
        minor = first_minor(position)
        for card in cards:
            facts += card_words(position, int(card), minor)
