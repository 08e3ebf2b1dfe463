"""The Expert's opinion of a position, and of a whole match."""

from app.bots import newest_expert
from app.coach.bodies import Hint, Mark, PlayedTrick, Review, ReviewedHand
from app.coach.reasons import reason_for
from app.hearts import Card, Match, Move, Seat, View, deal
from app.hearts.cards import cards_of
from app.matches.packing import unpack
from app.matches.replay import Replay

MARKS_A_HAND = 3
SMALLEST_MARGIN = 300


def hint(view: View, seq: int) -> Hint:
    move = newest_expert()(view)
    return Hint(seq=seq, cards=cards_of(move).texts(), reason=reason_for(view, move))


def review(seed: str, packed_log: bytes, seat: Seat) -> Review:
    replay, hands = Replay(Match.start(seed)), []
    marks: list[Mark] = []
    for logged in unpack(packed_log):
        before, move = replay.match, logged.move
        is_own = logged.seat == seat and not logged.by_bot
        if is_own and (mark := _mark(View.of(before, seat), move)):
            marks.append(mark)
        replay.add(logged)
        if isinstance(move, Card) and len(replay.match.scored) > len(before.scored):
            hands.append(_reviewed(before, move, list(replay.match.scored[-1].scores), marks))
            marks = []
    return Review(seed=seed, seat=seat, hands=hands)


def review_json(seed: str, packed_log: bytes, seat: Seat) -> str:
    """Text leaves the worker and reaches the caller at no cost to the event loop."""
    return review(seed, packed_log, seat).model_dump_json()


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
