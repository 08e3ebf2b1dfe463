"""Positions from play in which the right cards are plain, each judged by the rules alone."""

from collections.abc import Callable, Iterator
from itertools import combinations, count, islice

from app.bots import BOTS_VERSION, Level, choose_many
from app.hearts import (
    SEATS,
    Board,
    BySeat,
    CardSet,
    Hand,
    Match,
    Seat,
    View,
    deal,
    seed_hash,
)
from app.hearts.cards import NO_CARDS, QUEEN_OF_SPADES, SPADES
from app.hearts.rules import ALL_POINTS
from app.hearts.seats import by_seat, with_seat

Judge = Callable[[View], CardSet]
"""The right cards, or none if the view is not of this kind."""

_QUEEN = CardSet.of([QUEEN_OF_SPADES])
_TABLES = (
    (Level.EXPERT, Level.NORMAL, Level.NORMAL, Level.NORMAL),
    (Level.EXPERT, Level.EASY, Level.EXPERT, Level.NORMAL),
    (Level.EASY, Level.NORMAL, Level.EASY, Level.EXPERT),
    (Level.EXPERT,) * 4,
    (Level.NORMAL,) * 4,
)
_MOON_TABLES = (
    (Level.EXPERT, Level.NORMAL, Level.NORMAL, Level.NORMAL),
    (Level.EXPERT, Level.EASY, Level.NORMAL, Level.NORMAL),
    (Level.EASY, Level.NORMAL, Level.NORMAL, Level.NORMAL),
)
_TRIES_FOR_A_MOON = 6
_HANDS_AT_ONCE = 100


def _losers(view: View) -> CardSet:
    return view.legal - view.legal.above(view.board.trick.winning_card)


def duck_the_queen(view: View) -> CardSet:
    return _losers(view) if QUEEN_OF_SPADES in view.board.trick.cards else NO_CARDS


def drop_the_queen(view: View) -> CardSet:
    return _losers(view) & _QUEEN


def keep_the_queen(view: View) -> CardSet:
    """Spades are led, and the queen would be winning the trick."""
    would_win = QUEEN_OF_SPADES in view.legal - _losers(view) and view.legal == view.legal & SPADES
    return view.legal - _QUEEN if would_win else NO_CARDS


def stop_the_moon(view: View) -> CardSet:
    """Last to play in the last four tricks, and every duck lets the winning seat force a moon."""
    board, trick = view.board, view.board.trick
    if (
        len(trick.cards) < 3
        or len(view.hand) > 4
        or board.points[trick.winner] != sum(board.points)
    ):
        return NO_CARDS
    ducks = _losers(view)
    if not ducks or ducks == view.legal or sum(board.points) == ALL_POINTS:
        return NO_CARDS

    def is_always_moon(cards: CardSet) -> bool:
        return all(
            _forces_moon(
                trick.winner,
                board.after(card),
                with_seat(held, view.seat, view.hand.without_card(card)),
            )
            for card in cards
            for held in _fitting_deals(view)
        )

    takers = view.legal - ducks
    return takers if is_always_moon(ducks) and not is_always_moon(takers) else NO_CARDS


def _fitting_deals(view: View) -> Iterator[BySeat[CardSet]]:
    size, unseen = len(view.hand) - 1, view.unseen
    receiver = view.pass_direction.receiver(view.seat)
    for left in map(CardSet.of, combinations(unseen, size)):
        for across in map(CardSet.of, combinations(unseen - left, size)):
            turned = [view.hand, left, across, unseen - left - across]
            held = by_seat([turned[(seat - view.seat) % 4] for seat in SEATS])
            has_shown_void = any(held[s] & view.board.voids[s] for s in SEATS)
            if not has_shown_void and not (view.passed & unseen) - held[receiver]:
                yield held


def _forces_moon(shooter: Seat, board: Board, held: BySeat[CardSet]) -> bool:
    """With all hands face up, and the other three doing their best to stop it."""
    if board.points[shooter] != sum(board.points):
        return False
    if board.points[shooter] == ALL_POINTS:
        return True
    seat = board.turn
    outcomes = (
        _forces_moon(
            shooter, board.after(card), with_seat(held, seat, held[seat].without_card(card))
        )
        for card in board.legal(held[seat])
    )
    return any(outcomes) if seat == shooter else all(outcomes)


def _deal(seed: str, number: int, for_a_moon: bool) -> Match:
    """For a moon, South gets the highest of several deals' hands."""
    hand_no, tries = number % 4 + 1, _TRIES_FOR_A_MOON if for_a_moon else 1
    deals = [deal(seed_hash(f"{seed}:{number}:{attempt}"), hand_no) for attempt in range(tries)]
    turned = [by_seat([*held[seat:], *held[:seat]]) for held in deals for seat in SEATS]
    best = (
        max(turned, key=lambda held: sum(card.rank for card in held[0])) if for_a_moon else deals[0]
    )
    return Match(seed, Hand.dealt(hand_no, best))


def views_in_play(seed: str, for_a_moon: bool) -> Iterator[View]:
    """Every view with a choice of card to follow with, at tables of mixed levels."""
    tables = _MOON_TABLES if for_a_moon else _TABLES

    def is_live(match: Match) -> bool:
        return not match.scored and not (for_a_moon and match.hand.board.points.count(0) < 3)

    for batch in count():
        matches = [_deal(f"{seed}:{batch}", n, for_a_moon) for n in range(_HANDS_AT_ONCE)]
        while due := [(n, View.of(m, m.awaited()[0])) for n, m in enumerate(matches) if is_live(m)]:
            for level in Level:
                own = [(n, view) for n, view in due if tables[n % len(tables)][view.seat] is level]
                moves = choose_many(level, BOTS_VERSION, [view for _, view in own])
                for (n, view), move in zip(own, moves, strict=True):
                    matches[n], _ = matches[n].after(view.seat, move)
            yield from (view for _, view in due if view.board.trick.cards and len(view.legal) > 1)


def plain_positions(judge: Judge, how_many: int, seed: str) -> list[tuple[View, CardSet]]:
    """Views with the right cards for each. At least one legal card in each is wrong."""
    judged = ((view, judge(view)) for view in views_in_play(seed, judge is stop_the_moon))
    return list(islice(((v, right) for v, right in judged if right and right != v.legal), how_many))
