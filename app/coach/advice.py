"""The Expert's opinion of a position, and of a whole match."""

from app.bots import newest_expert
from app.coach.reasons import reason_for
from app.coach.schemas import Hint, Mark, PlayedTrick, Review, ReviewedHand
from app.hearts import Card, Match, Move, Seat, View, deal
from app.hearts.cards import cards_of
from app.tables.log import parse_log

MARKS_A_HAND = 3
SMALLEST_MARGIN = 300


def hint(view: View, seq: int) -> Hint:
    move = newest_expert()(view)
    return Hint(seq=seq, cards=cards_of(move).texts(), reason=reason_for(view, move))


def review(seed: str, plays: str, seat: Seat) -> Review:
    match, hands = Match.start(seed), []
    marks: list[Mark] = []
    for mover, move, by_stand_in in parse_log(plays):
        if mover == seat and not by_stand_in and (mark := _mark(View.of(match, seat), move)):
            marks.append(mark)
        before, (match, _) = match, match.after(mover, move)
        if isinstance(move, Card) and len(match.scored) > len(before.scored):
            hands.append(_reviewed(before, move, list(match.scored[-1].scores), marks))
            marks = []
    return Review(seed=seed, seat=seat, hands=hands)


def _mark(view: View, move: Move) -> Mark | None:
    if len(view.legal) == 1:
        return None
    coach = newest_expert()
    better, scores = coach(view), coach.score_cards(view)
    played, advised = cards_of(move), cards_of(better)
    gap = sum(scores[card] for card in advised) - sum(scores[card] for card in played)
    margin = gap // len(played)
    if margin < SMALLEST_MARGIN:
        return None
    return Mark(
        trick=len(view.board.finished) + 1 if isinstance(move, Card) else 0,
        played=played.texts(),
        better=advised.texts(),
        reason=reason_for(view, better),
        margin=margin,
    )


def _reviewed(match: Match, last_card: Card, scores: list[int], marks: list[Mark]) -> ReviewedHand:
    hand = match.hand
    strongest = sorted(marks, key=lambda mark: -mark.margin)[:MARKS_A_HAND]
    return ReviewedHand(
        hand_no=hand.number,
        pass_direction=hand.pass_direction,
        dealt=[cards.texts() for cards in deal(match.seed, hand.number)],
        passed=[cards.texts() for cards in hand.passed],
        tricks=[
            PlayedTrick(leader=leader, cards=[card.text for card in cards])
            for leader, cards in hand.board.after(last_card).tricks
        ],
        scores=scores,
        marks=sorted(strongest, key=lambda mark: mark.trick),
    )
