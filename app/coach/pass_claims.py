"""What may be said for one pass and not for another, weightiest first."""

from collections.abc import Iterator

from app.coach.outlook import CATCHERS, COURT, LOW_SPADES, TOP_SPADES, Outlook
from app.coach.reasons import Claim, Reason
from app.hearts import CardSet, Suit, View
from app.hearts.cards import DECK, HEARTS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES

_LOW = CardSet.of(card for card in DECK if card.rank < 5)
_HIGH = CardSet.of(card for card in DECK if card.rank >= 10)
_HIGH_HEARTS = CardSet.of(card for card in HEARTS if card.rank >= 7)
_ENOUGH_GUARDS = 3
_STRONG, _PROMISING = 6, 4
"""The cards above a ten that make a moon likely, and worth a thought."""
_ACE_OF_HEARTS = HEARTS.highest


def pass_claims(view: View, outlook: Outlook, best: CardSet, yours: CardSet) -> Iterator[Claim]:
    """In a hint, `yours` is empty."""
    hand, is_mark = view.hand, bool(yours)

    def more(cards: CardSet) -> int:
        """How many more of these the Expert passes."""
        return len(best & cards) - len(yours & cards) if is_mark else 0

    def keeps(cards: CardSet) -> bool:
        return yours.meets(cards) and not best.meets(cards)

    strength = len((hand - best) & COURT)
    yield Reason.PASS_FOR_MOON, strength >= _STRONG and keeps(COURT)
    yield Reason.KEEP_JACK, outlook.holds_jack and keeps(CardSet(JACK_OF_DIAMONDS))
    yield Reason.PASS_DANGER, best.meets(TOP_SPADES) and not yours.meets(TOP_SPADES)
    yield Reason.PASS_QUEEN, more(CardSet(QUEEN_OF_SPADES)) > 0
    yield Reason.PASS_MORE_DANGER, more(TOP_SPADES) > 0
    yield Reason.KEEP_CATCHER, outlook.jack_is_out and keeps(CATCHERS)
    yield Reason.KEEP_GUARDS, outlook.needs_guards and keeps(LOW_SPADES)
    is_guarded = len((hand - best) & LOW_SPADES) >= _ENOUGH_GUARDS
    yield Reason.KEEP_GUARDED, is_guarded and more(TOP_SPADES) < 0
    yield Reason.GUARD_JACK, keeps(outlook.jack_guards)
    yield Reason.PASS_VOID, _makes_void(hand, best) and not _makes_void(hand, yours)
    yield Reason.KEEP_GUARDS, keeps(LOW_SPADES)
    has_promise = strength >= _PROMISING and _ACE_OF_HEARTS in hand - best
    yield Reason.PASS_FOR_MOON, has_promise and keeps(COURT)
    yield Reason.PASS_HEARTS, more(_HIGH_HEARTS) > 0
    yield Reason.PASS_HIGH, not (best - _HIGH) and (not is_mark or bool(yours - _HIGH))
    exposed = CardSet.of(card for card in hand if not hand.in_suit(card.suit).meets(_LOW))
    yield Reason.PASS_EXPOSED, more(exposed) > 0
    yield Reason.PASS_SHORTER, is_mark and _shortest(hand - best) < _shortest(hand - yours)
    yield Reason.PASS_HIGHER, is_mark and _ranks(best) > _ranks(yours)
    yield Reason.PASS_FOR_MOON, has_promise and more(COURT) < 0


def _makes_void(hand: CardSet, passed: CardSet) -> bool:
    return any(not (hand - passed).in_suit(card.suit) for card in passed)


def _shortest(hand: CardSet) -> int:
    """A void in spades is no aim, since the queen or her betters may be passed into it."""
    return min(len(hand.in_suit(suit)) for suit in Suit if suit is not Suit.SPADES)


def _ranks(cards: CardSet) -> int:
    return sum(card.rank for card in cards)
