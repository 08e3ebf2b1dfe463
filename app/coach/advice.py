"""The Expert's opinion of a position, and of the hands of a match."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from app.bots import newest_expert
from app.coach.bodies import Hint, Mark, PlayedTrick, Review, ReviewedHand
from app.coach.endings import could_matter
from app.coach.explain import reason_for
from app.coach.transcript import Decision, PlayedHand, Transcript
from app.hearts import Card, Move, View, deal
from app.hearts.cards import cards_of
from app.matches.house_rules import MatchRules

POINT = 100
"""The Expert's costs are whole hundredths, so that sums are the same in any language."""


class WrittenHand(NamedTuple):
    """Text leaves the worker and reaches the caller at no cost to the event loop."""

    json: str
    cost: int


def hint(view: View, seq: int) -> Hint:
    expert = newest_expert()
    move = expert(view)
    return Hint(
        seq=seq,
        cards=cards_of(move).texts(),
        reason=reason_for(view, move),
        costs={card.text: cost / POINT for card, cost in expert.costs(view).items()},
        for_match=expert.plays_for_match(view),
    )


def review_hands(transcript: Transcript, numbers: range) -> list[WrittenHand]:
    written = []
    for played in transcript.hands(numbers):
        costs = _costs(played.decisions)
        written.append(WrittenHand(_reviewed(played, costs).model_dump_json(), sum(costs)))
    return written


def review_json(transcript: Transcript, hands: Sequence[WrittenHand], **more: object) -> bytes:
    """A `Review`, with any `more` fields."""
    seed, rules, _, seat, _ = transcript
    points_lost = sum(hand.cost for hand in hands) / POINT
    head = Review(
        seed=seed, seat=seat, rules=MatchRules.of(rules), points_lost=points_lost, hands=[]
    )
    written = [msgspec.Raw(hand.json) for hand in hands]
    return msgspec.json.encode(head.model_dump() | more | {"hands": written})


def price_hands(transcript: Transcript, numbers: range) -> list[int]:
    """The cost of each hand but those that a bot mostly played, which would flatter the person."""
    return [sum(_costs(played.decisions)) for played in transcript.hands(numbers) if played.is_own]


def _costs(decisions: Sequence[Decision]) -> list[int]:
    return [newest_expert().cost_of(view, move) for view, move in decisions]


def _reviewed(played: PlayedHand, costs: Sequence[int]) -> ReviewedHand:
    hand, after = played.hand, played.after
    dear = [each for each in zip(played.decisions, costs, strict=True) if each[1] >= POINT]
    dear.sort(key=lambda each: -each[1])
    betters = newest_expert().choose_many([decision.view for decision, _ in dear])
    return ReviewedHand(
        hand_no=hand.number,
        pass_direction=hand.pass_direction,
        dealt=[cards.texts() for cards in deal(after.seed, hand.number)],
        passed=[cards.texts() for cards in hand.passed],
        tricks=[
            PlayedTrick(leader=leader, cards=[card.text for card in cards])
            for leader, cards in hand.board.tricks
        ],
        scores=list(after.scored[-1].scores),
        totals=list(after.totals),
        points_lost=sum(costs) / POINT,
        marks=[
            _mark(decision, cost, better)
            for (decision, cost), better in zip(dear, betters, strict=True)
            if could_matter(decision.view, decision.move, better)
        ],
    )


def _mark(decision: Decision, cost: int, better: Move) -> Mark:
    (view, move), expert = decision, newest_expert()
    played, advised, scores = cards_of(move), cards_of(better), expert.score_cards(view)
    gap = sum(scores[card] for card in advised) - sum(scores[card] for card in played)
    return Mark(
        trick=len(view.board.finished) + 1 if isinstance(move, Card) else 0,
        played=played.texts(),
        better=advised.texts(),
        reason=reason_for(view, better, instead_of=move),
        margin=max(gap // len(played), 0),
        cost=cost / POINT,
        for_match=expert.plays_for_match(view),
    )
