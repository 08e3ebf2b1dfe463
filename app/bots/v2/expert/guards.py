"""Plain rules that strike out a card which any good player would see is wrong.

A network makes a rare silly move, and players remember it. It chooses among the cards left.
Training compiles these too, so it learns and prices the very play that ships.
"""

from app.bots.v1.expert import position as first
from app.bots.v1.expert.features import cards_above, points_in
from app.bots.v1.expert.position import NO_CARD, ONE_SUIT, POINTS, QUEEN, Position
from app.bots.v2.ending import hopeful_cards
from app.bots.v2.stakes import (
    QUEEN_POINTS,
    Stakes,
    after_moon,
    given,
    is_end,
    standing,
    winner_with,
)
from app.hearts.cards import SUIT_SIZE

_QUEEN = 1 << QUEEN
_LAST_TRICKS = 4
_MOON_UNDER_WAY = 6
_FEW_POINT_CARDS = 3


def distinct_cards(position: Position, stakes: Stakes, legal: int) -> int:
    """`legal`, keeping only the lowest of each run of cards that win, lose and score alike."""
    distinct = first.distinct_cards(position, legal)
    if legal & stakes.jack:
        catchers = legal & 14 * stakes.jack
        distinct |= stakes.jack | catchers & -catchers
    return distinct


def is_settled(position: Position, stakes: Stakes) -> bool:
    """Whether every card that scores has been taken."""
    return (position.hand | position.unseen | position.trick) & (POINTS | stakes.jack) == 0


def sensible_cards(position: Position, stakes: Stakes, legal: int) -> int:
    if position.is_passing:
        return legal
    if is_settled(position, stakes):
        return legal & -legal
    legal = hopeful_cards(position, stakes, legal)
    points, is_leading = position.points, position.best == NO_CARD
    in_reach = position.hand | position.unseen if is_leading else position.trick | legal
    if in_reach & stakes.jack:
        return jack_takers(position, stakes, legal) or legal
    if legal & legal - 1 == 0:
        return legal
    if max(points) < points[0] + points[1] + points[2] + points[3]:
        return (
            leading(position, legal) if is_leading else following(position, stakes, legal)
        ) or legal
    if is_leading:
        return legal
    if may_drop_queen(position, legal):
        return following(position, stakes, legal)
    return moon_stoppers(position, stakes, legal) or legal


def winners(position: Position, legal: int) -> int:
    return cards_above(legal, position.best) << position.best + 1


def jack_takers(position: Position, stakes: Stakes, legal: int) -> int:
    """For the last to play, the cards that take the jack without the queen."""
    if position.trick.bit_count() < 3 or position.trick & _QUEEN:
        return 0
    return winners(position, legal) & (~_QUEEN if position.trick & stakes.jack else stakes.jack)


def may_drop_queen(position: Position, legal: int) -> bool:
    """While a moon is possible: unless it is the bot's own, or the queen would help it on."""
    if not legal & ~winners(position, legal) & _QUEEN:
        return False
    if position.points[0]:
        # Points that it cannot take end its moon.
        return position.trick & POINTS != 0 and winners(position, legal) == 0
    return position.points[position.winner] < _MOON_UNDER_WAY


def following(position: Position, stakes: Stakes, legal: int) -> int:
    losers = legal & ~winners(position, legal)
    if (losers | position.trick) & _QUEEN:
        if queen_could_lose_match(position, stakes):
            return legal
        return losers & _QUEEN or losers
    if position.trick.bit_count() == 3 or not cards_above(position.unseen, QUEEN):
        return legal & ~_QUEEN
    return legal


def queen_could_lose_match(position: Position, stakes: Stakes) -> bool:
    """Whether the queen would end the match on the trick's winner, with the bot behind."""
    points = given(position.points, position.winner, QUEEN_POINTS)
    totals = standing(stakes, points, stakes.jack_taker)
    is_out = stakes.hands_left != 0 or totals[position.winner] >= stakes.target
    return is_out and is_end(stakes, totals) and totals[0] > min(totals)


def leading(position: Position, legal: int) -> int:
    """Lead no suit that only the bot holds, while the others have points to throw on it."""
    unseen, shared, can_lose_lead = position.unseen, 0, False
    if not unseen & POINTS:
        return legal
    for suit in range(4):
        cards = ONE_SUIT << suit * SUIT_SIZE
        if unseen & cards:
            shared |= legal & cards
            exits = legal & cards & ~_QUEEN
            can_lose_lead |= 0 < exits & -exits < unseen & cards
    return shared if can_lose_lead else legal


def moon_stoppers(position: Position, stakes: Stakes, legal: int) -> int:
    """Late in the hand, the cards that take the trick from a seat that has had every point."""
    hand, trick, shooter = position.hand, position.trick, position.winner
    if trick.bit_count() < 3 or hand.bit_count() > _LAST_TRICKS:
        return 0
    if position.points[shooter] < max(position.points):
        return 0
    if winner_with(stakes, after_moon(stakes, shooter, stakes.jack_taker)) == 0:
        return 0
    is_cheap = points_in(trick) > 0 and not (hand | trick) & _QUEEN
    # Even a trick with no points is then worth taking: with the lead, the shooter may run the rest.
    is_nearly_shot = ((position.unseen | hand) & POINTS).bit_count() <= _FEW_POINT_CARDS
    return winners(position, legal) if is_cheap or is_nearly_shot else 0
