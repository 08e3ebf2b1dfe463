"""Easy and Normal: version 1's, kept from cards that the jack or the match's end makes silly."""

from app.bots.v1 import easy as first_easy
from app.bots.v1 import normal as first_normal
from app.bots.v2.ending import hopeful_cards, is_harmless
from app.bots.v2.situation import situation_of
from app.bots.v2.stakes import ALL_POINTS
from app.hearts import CardSet, Move, Phase, View
from app.hearts.cards import DIAMONDS, JACK_OF_DIAMONDS, NO_CARDS, QUEEN_OF_SPADES

_JACK = CardSet(JACK_OF_DIAMONDS)
_CATCHERS = DIAMONDS.above(JACK_OF_DIAMONDS)


def easy(view: View) -> Move:
    return first_easy.choose(_minding_the_jack(view, NO_CARDS))


def normal(view: View) -> Move:
    legal = view.legal
    if _could_turn_match(view):
        view = view._replace(legal=CardSet(hopeful_cards(*situation_of(view), int(legal))))
    view = _minding_the_jack(view, _CATCHERS)
    if view.legal != legal and not view.board.trick.cards:
        # Version 1 leads from whole suits, so it is told that the cards struck out are gone.
        struck = legal - view.legal
        board = view.board._replace(played=view.board.played | struck)
        view = view._replace(hand=view.hand - struck, board=board)
    return first_normal.choose(view)


def _could_turn_match(view: View) -> bool:
    """A quick first look, since reading the situation takes longer than all of Normal's choice."""
    rules, board = view.rules, view.board
    if rules.hands:
        return view.hand_no >= rules.hands
    if max(view.totals) + ALL_POINTS < rules.target or len(view.legal) == 1:
        return False
    trick, legal = int(CardSet.of(board.trick.cards)), int(view.legal)
    return not is_harmless(view.totals, board.penalties, trick, legal, rules.target)


def _minding_the_jack(view: View, catchers: CardSet) -> View:
    """The view for a bot that knows no jack. It will save `catchers` while the jack is out."""
    if not view.rules.jack_of_diamonds:
        return view
    if view.phase is Phase.PASSING:
        return view._replace(hand=view.hand - _JACK - catchers)
    saved = catchers if JACK_OF_DIAMONDS in view.unseen else _JACK
    legal = _jack_takers(view) or _all_but(view, saved)
    return view._replace(legal=legal, board=view.board._replace(points=view.board.penalties))


def _jack_takers(view: View) -> CardSet:
    """The card that takes the jack, in a trick that the queen is not in."""
    trick = view.board.trick
    winners = view.legal.above(trick.winning_card) if trick.cards else view.legal
    if QUEEN_OF_SPADES in trick.cards:
        return NO_CARDS
    if JACK_OF_DIAMONDS in trick.cards:
        return winners.without_card(QUEEN_OF_SPADES)[-1:]
    is_safe = len(trick.cards) == 3 or not view.unseen.meets(_CATCHERS)
    return winners & _JACK if is_safe else NO_CARDS


def _all_but(view: View, saved: CardSet) -> CardSet:
    """The legal cards that are not `saved`, unless saving them could mean taking the queen."""
    kept, trick = view.legal - saved, view.board.trick
    if not trick.cards:
        return kept if kept.without_card(QUEEN_OF_SPADES) else view.legal
    is_risky = QUEEN_OF_SPADES in trick.cards and trick.cards[0] in DIAMONDS
    return view.legal if is_risky else kept or view.legal
