"""Normal counts cards and keeps out of trouble. It never shoots, and sees a moon only late.

Wherever two cards are rated alike, the first in deck order is chosen.
"""

from app.hearts import Card, CardSet, Move, Phase, Suit, View
from app.hearts.cards import HEARTS, QUEEN_OF_SPADES, SPADES, SUITS
from app.hearts.hand import PASS_SIZE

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
    return _follow(view) if legal.in_suit(trick.cards[0].suit) else _discard(view)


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
    if not is_guarded and hand & _QUEEN_CATCHERS:
        return hand.highest

    def danger(suit: CardSet) -> int:
        return 2 * suit.highest.rank + suit.lowest.rank - 4 * len(suit)

    suits = [held for suit in SUITS if suit is not Suit.SPADES and (held := hand.in_suit(suit))]
    return max(suits, key=danger, default=hand).highest


def _lead(view: View) -> Card:
    legal, unseen = view.legal, view.unseen
    spades_out = unseen & SPADES
    if QUEEN_OF_SPADES in legal and spades_out and not spades_out & _QUEEN_GUARDS:
        return QUEEN_OF_SPADES
    can_flush = QUEEN_OF_SPADES in unseen and not legal & _QUEEN_CATCHERS
    if can_flush and legal & SPADES:
        return legal.highest
    lows = [held.lowest for suit in SUITS if (held := legal.in_suit(suit))]
    return min(lows, key=lambda card: _lead_risk(view, unseen, card))


def _lead_risk(view: View, unseen: CardSet, card: Card) -> int:
    lower, higher = len(unseen.below(card)), len(unseen.above(card))
    if card is QUEEN_OF_SPADES or (card in _QUEEN_CATCHERS and QUEEN_OF_SPADES in unseen):
        return 1000
    if not higher:
        return 500 - 10 * lower
    risk = 100 * lower // (lower + higher)
    if lower and _is_shown_void(view, card, 3):
        risk += 50
    if card.suit is Suit.SPADES and view.hand - _QUEEN_GUARDS & SPADES:
        risk += 60 if QUEEN_OF_SPADES not in view.board.played else 0
    return risk + 20 * len(view.hand.in_suit(card.suit)) + 30 * card.points


def _follow(view: View) -> Card:
    legal, trick = view.legal, view.board.trick
    ducks = legal.below(trick.winning_card)
    if QUEEN_OF_SPADES in ducks:
        return QUEEN_OF_SPADES
    unseen, to_play = view.unseen, 3 - len(trick.cards)
    choices = legal.without_card(QUEEN_OF_SPADES)
    if to_play and QUEEN_OF_SPADES in unseen:
        choices = choices - (_QUEEN_CATCHERS - ducks) or choices
    high, low = choices.highest, choices.lowest
    if trick.points and _is_moon_near(view):
        return high
    if not trick.points and _is_harmless(view, unseen, high, to_play):
        return high
    if ducks:
        return ducks.highest
    return low if to_play * len(unseen.above(low)) > 2 * len(unseen.below(low)) else high


def _is_moon_near(view: View) -> bool:
    points = view.board.points
    return sum(points) == max(points) >= _MOON_ALARM and not points[view.seat]


def _is_harmless(view: View, unseen: CardSet, card: Card, to_play: int) -> bool:
    """Whether `card` can take a trick that has no points in it, with little to fear."""
    if not view.board.finished:
        return True
    if not to_play:
        return _has_exit(view.hand.without_card(card), unseen)
    is_plentiful = len(unseen.in_suit(card.suit)) >= _PLENTY_UNSEEN[to_play]
    return is_plentiful and not _is_shown_void(view, card, to_play)


def _has_exit(hand: CardSet, unseen: CardSet) -> bool:
    """Whether some lead from `hand` is likely to lose."""
    for suit in SUITS:
        held = hand.in_suit(suit)
        if held and len(unseen.above(held.lowest)) > len(unseen.below(held.lowest)):
            return True
    return False


def _is_shown_void(view: View, card: Card, to_play: int) -> bool:
    """Whether one of the next `to_play` seats has failed to follow the suit of `card`."""
    voids = view.board.voids
    return any(card in voids[(view.seat + step) % 4] for step in range(1, to_play + 1))


def _discard(view: View) -> Card:
    legal, unseen = view.legal, view.unseen
    if QUEEN_OF_SPADES in legal:
        return QUEEN_OF_SPADES
    if QUEEN_OF_SPADES in unseen and legal & _QUEEN_CATCHERS:
        return legal.highest

    def danger(suit: CardSet) -> int:
        high, low = suit.highest, suit.lowest
        if high in _QUEEN_GUARDS and QUEEN_OF_SPADES not in view.board.played:
            return -100
        if suit & HEARTS and _is_moon_near(view):
            return -50
        if not unseen.in_suit(high.suit):
            return -20
        beaten = len(unseen.below(high)) + 2 * len(unseen.below(low))
        return beaten - len(suit) + (2 if suit & HEARTS else 0)

    return max((held for suit in SUITS if (held := legal.in_suit(suit))), key=danger).highest
