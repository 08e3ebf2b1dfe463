"""Normal counts cards and keeps out of trouble. It never shoots, and sees a moon only late.

Wherever two cards are rated alike, the first in deck order is chosen.
"""

from app.bots.v1.rules import PASS_SIZE
from app.hearts import Card, CardSet, Move, Phase, View
from app.hearts.cards import HEARTS, QUEEN_OF_SPADES, SPADES, SUIT_CARDS

_QUEEN_CATCHERS = SPADES.above(QUEEN_OF_SPADES)
_QUEEN_GUARDS = SPADES.below(QUEEN_OF_SPADES)
_ENOUGH_GUARDS = 4
_PLENTY_UNSEEN = {1: 5, 2: 7}
"""With this many cards of a suit unseen, so many seats still to play will probably follow it."""
_MOON_ALARM = 15


def choose(view: View) -> Move:
    legal, trick = view.legal, view.board.trick
    if view.phase is Phase.PASSING:
        return _pass(view.hand)
    if len(legal) == 1:
        return legal.lowest
    if not trick.cards:
        return _lead(view)
    return _follow(view) if legal.meets(SUIT_CARDS[trick.cards[0].suit]) else _discard(view)


def _pass(hand: CardSet) -> CardSet:
    kept = hand
    for _ in range(PASS_SIZE):
        kept = kept.without_card(_worst_to_keep(kept))
    return hand - kept


def _worst_to_keep(hand: CardSet) -> Card:
    """Unguarded top spades, then the top of a suit that is short or has no low cards."""
    is_guarded = len(hand & _QUEEN_GUARDS) >= _ENOUGH_GUARDS
    if not is_guarded and QUEEN_OF_SPADES in hand:
        return QUEEN_OF_SPADES
    if not is_guarded and hand.meets(_QUEEN_CATCHERS):
        return hand.highest

    def danger(suit: tuple[Card, ...]) -> int:
        return 2 * suit[-1].rank + suit[0].rank - 4 * len(suit)

    return max((hand - SPADES or hand).by_suit(), key=danger)[-1]


def _lead(view: View) -> Card:
    legal, unseen = view.legal, view.unseen
    if QUEEN_OF_SPADES in legal and unseen.meets(SPADES) and not unseen.meets(_QUEEN_GUARDS):
        return QUEEN_OF_SPADES
    can_flush = QUEEN_OF_SPADES in unseen and not legal.meets(_QUEEN_CATCHERS)
    if can_flush and legal.meets(SPADES):
        return legal.highest
    return min(legal.by_suit(), key=lambda suit: _lead_risk(view, unseen, suit))[0]


def _lead_risk(view: View, unseen: CardSet, suit: tuple[Card, ...]) -> int:
    """The risk in leading the lowest of `suit`."""
    card = suit[0]
    lower, higher = unseen.around(card)
    if card is QUEEN_OF_SPADES or (card > QUEEN_OF_SPADES and QUEEN_OF_SPADES in unseen):
        return 1000
    if not higher:
        return 500 - 10 * lower
    risk = 100 * lower // (lower + higher)
    if lower and _is_shown_void(view, card, 3):
        risk += 50
    if suit[-1] >= QUEEN_OF_SPADES and QUEEN_OF_SPADES not in view.board.played:
        risk += 60
    return risk + 20 * len(suit) + 30 * card.points


def _follow(view: View) -> Card:
    legal, trick = view.legal, view.board.trick
    ducks = legal.below(trick.winning_card)
    if QUEEN_OF_SPADES in ducks:
        return QUEEN_OF_SPADES
    unseen, to_play = view.unseen, 3 - len(trick.cards)
    choices = legal.without_card(QUEEN_OF_SPADES)
    if to_play and choices.meets(_QUEEN_CATCHERS) and QUEEN_OF_SPADES in unseen:
        choices = choices - (_QUEEN_CATCHERS - ducks) or choices
    high = choices.highest
    if _is_moon_near(view) if trick.points else _is_harmless(view, unseen, high, to_play):
        return high
    if ducks:
        return ducks.highest
    low = choices.lowest
    lower, higher = unseen.around(low)
    return low if to_play * higher > 2 * lower else high


def _is_moon_near(view: View) -> bool:
    points = view.board.points
    return sum(points) == max(points) >= _MOON_ALARM and not points[view.seat]


def _is_harmless(view: View, unseen: CardSet, card: Card, to_play: int) -> bool:
    """Whether `card` can take a trick that has no points in it, with little to fear."""
    if not view.board.finished:
        return True
    if not to_play:
        return _has_exit(view.hand.without_card(card), unseen)
    is_plentiful = sum(unseen.around(card)) >= _PLENTY_UNSEEN[to_play]
    return is_plentiful and not _is_shown_void(view, card, to_play)


def _has_exit(hand: CardSet, unseen: CardSet) -> bool:
    """Whether some lead from `hand` is likely to lose."""
    for suit in hand.by_suit():
        lower, higher = unseen.around(suit[0])
        if higher > lower:
            return True
    return False


def _is_shown_void(view: View, card: Card, to_play: int) -> bool:
    """Whether one of the next `to_play` seats has failed to follow the suit of `card`."""
    following = (view.board.voids * 2)[view.seat + 1 : view.seat + 1 + to_play]
    return any(following) and any(card in voids for voids in following)


def _discard(view: View) -> Card:
    legal = view.legal
    if QUEEN_OF_SPADES in legal:
        return QUEEN_OF_SPADES
    unseen = view.unseen
    if legal.meets(_QUEEN_CATCHERS) and QUEEN_OF_SPADES in unseen:
        return legal.highest

    def danger(suit: tuple[Card, ...]) -> int:
        high, is_hearts = suit[-1], suit[0] in HEARTS
        if high in _QUEEN_GUARDS and QUEEN_OF_SPADES not in view.board.played:
            return -100
        if is_hearts and _is_moon_near(view):
            return -50
        lower, higher = unseen.around(high)
        if not lower + higher:
            return -20
        return lower + 2 * unseen.around(suit[0])[0] - len(suit) + 2 * is_hearts

    return max(legal.by_suit(), key=danger)[-1]
