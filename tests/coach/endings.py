"""Searches every deal that a view allows, and every way to play it out."""

from itertools import combinations

from app.hearts import SEATS, CardSet
from app.hearts.cards import NO_CARDS
from app.hearts.seats import with_seat


def deals(view):
    """Each seat holds as many cards as it should, none in a void, and any that it was passed."""
    board = view.board
    has_played = {seat for seat, _ in board.trick.plays()}
    receiver = view.pass_direction.receiver(view.seat)

    def share(held, left, seats):
        if not seats:
            yield held
            return
        seat, size = seats[0], len(view.hand) - (seats[0] in has_played)
        barred = board.voids[seat] | (NO_CARDS if seat == receiver else view.passed)
        for cards in map(CardSet.of, combinations(left - barred, size)):
            yield from share(with_seat(held, seat, cards), left - cards, seats[1:])

    return share((view.hand,) * 4, view.unseen, [seat for seat in SEATS if seat != view.seat])


def could_matter(view, card, other):
    """Whether some deal makes the two cards different games, by the seat's score less the mean."""
    rules, games = view.rules, {}

    def game(held, board, played):
        """The one outcome, or else the seat that has a choice and the games among which it is."""
        held = with_seat(held, board.turn, held[board.turn].without_card(played))
        board = board.after(played)
        # The order of earlier tricks is forgotten, so that the deals share most of the work.
        key = held, board.trick, board.points, board.jack_taker
        if key not in games:
            games[key] = outcome(board) if board.is_played_out else choice(held, board)
        return games[key]

    def choice(held, board):
        options = frozenset(game(held, board, each) for each in board.legal(held[board.turn]))
        return (board.turn, options) if len(options) > 1 else min(options)

    def outcome(board):
        scores = rules.hand_scores(board.penalties, board.jack_taker, view.totals, view.hand_no)
        return 4 * scores[view.seat] - sum(scores)

    return any(
        game(held, view.board, card) != game(held, view.board, other) for held in deals(view)
    )
