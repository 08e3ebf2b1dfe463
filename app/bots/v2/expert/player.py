"""Turns the policy's scores into moves, and the pricing head's into costs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from app.bots.v1.expert.features import first_minor
from app.bots.v1.expert.network import Network
from app.bots.v1.expert.position import Position, after_pick
from app.bots.v1.rules import PASS_SIZE
from app.bots.v2.expert.features import CHOSEN, card_words, position_words
from app.bots.v2.expert.guards import distinct_cards, sensible_cards
from app.bots.v2.expert.swing import widest_swing
from app.bots.v2.situation import situation_of
from app.bots.v2.stakes import Stakes, could_end
from app.hearts import Card, CardSet, Move, Phase, View
from app.hearts.cards import Cards, cards_of, read_move

HUNDREDTHS = 100
"""Scores are in hundredths of a logit, and costs in hundredths of a point."""


class _Question(NamedTuple):
    position: Position
    stakes: Stakes
    cards: tuple[Card, ...]
    chosen: Card | None = None

    def after_pick(self, card: Card) -> _Question:
        position = after_pick(self.position, card)
        return _Question(position, self.stakes, CardSet(position.hand).cards())


class Expert:
    def __init__(self, weights: bytes) -> None:
        """`weights` are the layers of the policy, then the four of the pricing head."""
        both = Network.from_bytes(weights)
        *trunk, context, card, head, score = both.trunk
        self.policy = Network(tuple(trunk), context, card, head, score)
        self.pricer = both._replace(trunk=self.policy.trunk)

    def __call__(self, view: View) -> Move:
        return self.choose_many([view])[0]

    def guard(self, view: View) -> CardSet:
        """The legal cards that it will consider."""
        return CardSet(sensible_cards(*situation_of(view), int(view.legal)))

    def choose_many(self, views: Sequence[View]) -> list[Move]:
        """The move for each view. They share one matrix product, which is much the cheaper."""
        moves: dict[int, Move] = {}
        questions: dict[int, _Question] = {}
        for index, view in enumerate(views):
            options = view.legal.cards()
            if len(options) > 1:
                position, stakes = situation_of(view)
                options = _options(position, stakes, view.legal)
                if len(options) > 1:
                    questions[index] = _Question(position, stakes, options)
            moves[index] = options[0]
        while questions:
            asked, questions = questions, {}
            answers = _answers(self.policy, list(asked.values()))
            for (index, question), scores in zip(asked.items(), answers, strict=True):
                moves[index] = best = question.cards[scores.index(max(scores))]
                if question.position.is_passing:
                    following = question.after_pick(best)
                    moves[index] = picked = CardSet(following.position.passed)
                    if len(picked) < PASS_SIZE:
                        questions[index] = following
        return [moves[index] for index in range(len(views))]

    def score_cards(self, view: View) -> dict[Card, int]:
        """Every legal card's score, with 0 for the best. In a pass, it is for the first pick."""
        position, stakes = situation_of(view)
        sensible = CardSet(sensible_cards(position, stakes, int(view.legal)))
        twins = lowest_twins(position, stakes, view.legal)
        scores = _rated(self.policy, _Question(position, stakes, _distinct(twins)))
        top, shift = max(scores[twins[card]] for card in sensible), self.policy.score.shift
        return {
            card: min(
                (scores[twin] - top) * HUNDREDTHS >> shift, -HUNDREDTHS * (card not in sensible)
            )
            for card, twin in twins.items()
        }

    def costs(self, view: View) -> dict[Card, int]:
        """How much worse than the Expert's choice each legal card is expected to be in this hand.

        In a pass, it is the cost of making the card one of the three.
        """
        (position, stakes), move = situation_of(view), self(view)
        if isinstance(move, Card):
            return self._play_costs(position, stakes, view.legal, move)
        question = _Question(position, stakes, view.legal.cards())
        scores = _rated(self.policy, question)
        costs = self._priced(question._replace(chosen=max(scores, key=scores.__getitem__)))
        return costs | dict.fromkeys(move, 0)

    def cost_of(self, view: View, move: Cards) -> int:
        """The cost of one legal card, or of a whole pass."""
        move = _legal_move(view, move)
        if isinstance(move, CardSet):
            return self._pass_cost(_Question(*situation_of(view), view.legal.cards()), move)
        choice = CardSet(self(view)).lowest
        if move == choice:
            return 0
        return self._play_costs(*situation_of(view), view.legal, choice)[move]

    def plays_for_match(self, view: View) -> bool:
        """Whether this hand could end the match, so that the win counts for more than points."""
        return could_end(situation_of(view)[1])

    def _play_costs(
        self, position: Position, stakes: Stakes, legal: CardSet, choice: Card
    ) -> dict[Card, int]:
        twins = lowest_twins(position, stakes, legal)
        costs = self._priced(_Question(position, stakes, _distinct(twins), twins[choice]))
        return {
            card: costs[twin]
            and min(costs[twin], HUNDREDTHS * widest_swing(position, stakes, (choice, card)))
            for card, twin in twins.items()
        }

    def _pass_cost(self, question: _Question, passed: CardSet) -> int:
        """Each pick is priced with the Expert making the rest, so the three add up to the pass."""
        cost = 0
        while passed:
            scores = _rated(self.policy, question)
            choice, pick = (max(of, key=scores.__getitem__) for of in (question.cards, passed))
            if pick != choice:
                cost += self._priced(question._replace(cards=(choice, pick), chosen=choice))[pick]
            question, passed = question.after_pick(pick), passed.without_card(pick)
        return cost

    def _priced(self, question: _Question) -> dict[Card, int]:
        prices, shift = _rated(self.pricer, question), self.pricer.score.shift
        par = next(price for card, price in prices.items() if card == question.chosen)
        return {card: max(0, (price - par) * HUNDREDTHS >> shift) for card, price in prices.items()}


def _legal_move(view: View, named: Cards) -> Move:
    cards, size = cards_of(read_move(named)), PASS_SIZE if view.phase is Phase.PASSING else 1
    if len(cards) != size or cards - view.legal:
        raise ValueError(f"{cards} is no move here: it takes {size} of [{view.legal}].")
    return cards if size > 1 else cards.lowest


def _options(position: Position, stakes: Stakes, legal: CardSet) -> tuple[Card, ...]:
    sensible = sensible_cards(position, stakes, int(legal))
    return CardSet(distinct_cards(position, stakes, sensible)).cards()


def lowest_twins(position: Position, stakes: Stakes, legal: CardSet) -> dict[Card, Card]:
    """For each legal card, the lowest that plays just like it."""
    distinct = CardSet(distinct_cards(position, stakes, int(legal)))
    return {card: (distinct & (2 << card) - 1).highest for card in legal}


def _distinct(twins: dict[Card, Card]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(twins.values()))


def _rated(network: Network, question: _Question) -> dict[Card, int]:
    return dict(zip(question.cards, _answers(network, [question])[0], strict=True))


def _answers(network: Network, questions: Sequence[_Question]) -> list[list[int]]:
    positions: list[int] = []
    facts: list[int] = []
    for position, stakes, cards, chosen in questions:
        positions += position_words(position, stakes)
        minor = first_minor(position)
        for card in cards:
            facts += card_words(position, stakes, int(card), minor)
            if card == chosen:
                facts[-1] |= CHOSEN
    counts = [len(question.cards) for question in questions]
    scores = network.scores(positions, facts, counts)
    return [
        scores[end - count : end] for count, end in zip(counts, accumulate(counts), strict=True)
    ]
