"""Why a move makes sense, in words that are true of the position whatever the network thought."""

from enum import StrEnum

from app.hearts import Card, CardSet, Move, Suit, View
from app.hearts.cards import QUEEN_OF_SPADES, SPADES

_TOP_SPADES = SPADES - SPADES.below(QUEEN_OF_SPADES)
_HIGH_RANK = 10


class Reason(StrEnum):
    PASS_DANGER = "pass_danger"
    PASS_VOID = "pass_void"
    PASS_HIGH = "pass_high"
    PASS_PLAN = "pass_plan"
    ONLY_CARD = "only_card"
    SHOOT_MOON = "shoot_moon"
    FLUSH_QUEEN = "flush_queen"
    LEAD_LOW = "lead_low"
    LEAD_TO_VOID = "lead_to_void"
    DROP_QUEEN = "drop_queen"
    DUCK = "duck"
    STOP_MOON = "stop_moon"
    TAKE_SAFE = "take_safe"
    CANNOT_DUCK = "cannot_duck"
    SHED_EARLY = "shed_early"
    DISCARD_DANGER = "discard_danger"
    DISCARD_HEART = "discard_heart"
    DISCARD_VOID = "discard_void"
    DISCARD_HIGH = "discard_high"
    BEST_ODDS = "best_odds"


def reason_for(view: View, move: Move) -> Reason:
    trick = view.board.trick
    if isinstance(move, CardSet):
        return _passing(view.hand, move)
    if len(view.legal) == 1:
        return Reason.ONLY_CARD
    if not trick.cards:
        return _leading(view, move)
    return _following(view, move) if move.suit is trick.cards[0].suit else _discarding(view, move)


def _passing(hand: CardSet, passed: CardSet) -> Reason:
    if passed & _TOP_SPADES:
        return Reason.PASS_DANGER
    if any(not (hand - passed).in_suit(card.suit) for card in passed):
        return Reason.PASS_VOID
    return Reason.PASS_HIGH if all(c.rank >= _HIGH_RANK for c in passed) else Reason.PASS_PLAN


def _leading(view: View, card: Card) -> Reason:
    higher, lower = view.unseen.above(card), view.unseen.below(card)
    if not higher:
        return Reason.SHOOT_MOON if _point_holder(view) == view.seat else Reason.BEST_ODDS
    if QUEEN_OF_SPADES in higher:
        return Reason.FLUSH_QUEEN
    if len(higher) > len(lower):
        return Reason.LEAD_LOW
    return Reason.LEAD_TO_VOID if len(view.hand.in_suit(card.suit)) == 1 else Reason.BEST_ODDS


def _following(view: View, card: Card) -> Reason:
    trick, holder = view.board.trick, _point_holder(view)
    if card < trick.winning_card:
        return Reason.DROP_QUEEN if card is QUEEN_OF_SPADES else Reason.DUCK
    is_last, points = len(trick.cards) == 3, trick.points + card.points
    if points and holder is not None and (is_last or not view.unseen.above(card)):
        return Reason.SHOOT_MOON if holder == view.seat else Reason.STOP_MOON
    if is_last and not points:
        return Reason.TAKE_SAFE
    if not view.legal.below(trick.winning_card):
        return Reason.CANNOT_DUCK
    return Reason.BEST_ODDS if points else Reason.SHED_EARLY


def _discarding(view: View, card: Card) -> Reason:
    if card is QUEEN_OF_SPADES:
        return Reason.DROP_QUEEN
    if card in _TOP_SPADES and QUEEN_OF_SPADES in view.unseen:
        return Reason.DISCARD_DANGER
    if card.suit is Suit.HEARTS:
        return Reason.DISCARD_HEART
    if len(view.hand.in_suit(card.suit)) == 1:
        return Reason.DISCARD_VOID
    lower, higher = view.unseen.around(card)
    is_high = lower > higher
    return Reason.DISCARD_HIGH if is_high else Reason.BEST_ODDS


def _point_holder(view: View) -> int | None:
    """The seat that has taken every point so far, if any were taken."""
    points = view.board.points
    return points.index(max(points)) if points.count(0) == 3 else None
