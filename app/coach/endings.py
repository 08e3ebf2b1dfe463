"""Whether a choice in the last tricks can matter. The Expert's costs are only estimates."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import combinations

from app.hearts import SEATS, BySeat, Card, Move, Seat, Trick, View
from app.hearts.cards import NO_CARDS
from app.hearts.rules import ALL_POINTS
from app.hearts.seats import by_seat, with_seat

LAST_TRICKS = 3
"""With so few cards left hearts are broken, and there are at most 1,680 deals."""
MOST_DEALS = 97
"""To search them all can take seconds. A choice that matters in none of these is too slight."""

Holding = tuple[Card, ...]
Held = BySeat[Holding]
Game = Hashable
"""The seat's one outcome, or else who has a choice and the games that it is among."""


def could_matter(view: View, card: Move, other: Move) -> bool:
    """True before the last tricks, and then only if a deal is found in which the games differ."""
    if len(view.hand) > LAST_TRICKS or not (isinstance(card, Card) and isinstance(other, Card)):
        return True
    seat, board = view.seat, view.board

    def after(held: Held, trick: Trick, played: Card, own: int, takers: int) -> Game:
        """`own` is the seat's points, and `takers` has a bit for each seat with a penalty."""
        turn = (trick.leader + len(trick.cards)) % len(SEATS)
        held = with_seat(held, turn, tuple(each for each in held[turn] if each != played))
        trick = Trick._make((trick.leader, (*trick.cards, played)))
        if len(trick.cards) < len(SEATS):
            return choice(held, trick, own, takers)
        winner = trick.winner
        own += view.rules.trick_points(trick) if winner == seat else 0
        return next_trick(held, winner, own, takers | bool(trick.points) << winner)

    def choice(held: Held, trick: Trick, own: int, takers: int) -> Game:
        turn = (trick.leader + len(trick.cards)) % len(SEATS)
        following = trick.cards and [c for c in held[turn] if c.suit is trick.cards[0].suit]
        games = {after(held, trick, each, own, takers) for each in following or held[turn]}
        return (turn, frozenset(games)) if len(games) > 1 else games.pop()

    @cache
    def next_trick(held: Held, leader: Seat, own: int, takers: int) -> Game:
        if held[leader]:
            return choice(held, Trick(leader), own, takers)
        if takers.bit_count() > 1:
            return own
        # Against the table's average, a moon is worth this whether it adds or subtracts.
        return own + ALL_POINTS // 2 - 2 * ALL_POINTS * (takers == 1 << seat)

    start = board.points[seat], sum(bool(board.penalties[each]) << each for each in SEATS)
    deals = list(_deals(view, (), view.unseen.cards()))
    tried = min(len(deals), MOST_DEALS)
    return any(
        after(held, board.trick, card, *start) != after(held, board.trick, other, *start)
        for held in (deals[place * len(deals) // tried] for place in range(tried))
    )


def _deals(view: View, held: tuple[Holding, ...], left: Holding) -> Iterator[Held]:
    """No seat gets a suit in which it has shown a void, or a card that was passed to another."""
    seat, trick = len(held), view.board.trick
    if seat == len(SEATS):
        yield by_seat([*held])
    elif seat == view.seat:
        yield from _deals(view, (*held, view.hand.cards()), left)
    else:
        size = len(view.hand) - ((seat - trick.leader) % len(SEATS) < len(trick.cards))
        elsewhere = NO_CARDS if seat == view.pass_direction.receiver(view.seat) else view.passed
        barred = view.board.voids[seat] | elsewhere
        for cards in combinations([card for card in left if card not in barred], size):
            yield from _deals(view, (*held, cards), tuple(c for c in left if c not in cards))
