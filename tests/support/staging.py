"""Finds matches for the page's tests: `python -m tests.support.staging NAME [ARGUMENT…]`."""

import json
import random
import sys
from itertools import count

from threadpoolctl import threadpool_limits

from app.bots import BOTS_VERSION, Level, bot_for, choose_many
from app.bots.expert.guards import sensible_cards
from app.hearts import DECK, Board, CardSet, Match, Phase, Trick, View, view_json
from app.hearts.cards import ALL_CARDS, NO_CARDS, SUITS
from tests.support.games import seed_of
from tests.support.logs import log_text, review_of
from tests.support.offline import wins

MOMENTS = {
    "all-points-taken": lambda match, view: sum(view.board.points) == 26 and len(view.hand) > 2,
    "mid-trick": lambda match, view: (
        match.hand.number == 3
        and len(view.board.trick.cards) == 3
        and max(view.board.points) >= 13
        and 1 < len(view.legal) < len(view.hand) > 8
    ),
}
ENDINGS = {
    "moon": lambda match: match.winner is None and match.scored[-1].moon is not None,
    "tie": lambda match: match.winner is None and max(match.totals) >= 100,
    "win": lambda match: match.winner == 0,
}


def as_json(move):
    return move.texts() if isinstance(move, CardSet) else move.text


def position(name):
    """A seed and South's moves at Easy, up to a moment, or to one card before a hand's ending."""
    for number in count():
        match, moves = Match.start(seed_of(number)), []
        while match.winner is None:
            seat = match.awaited()[-1]
            view = View.of(match, seat)
            if seat == 0 and name in MOMENTS and MOMENTS[name](match, view):
                return {"seed": match.seed, "moves": moves}
            move = bot_for(Level.EASY if seat else Level.NORMAL)(view)
            before, (match, _) = match, match.after(seat, move)
            moves += [] if seat else [as_json(move)]
            if len(match.scored) > len(before.scored) and name in ENDINGS and ENDINGS[name](match):
                return {"seed": match.seed, "moves": moves[:-1]}
    return None


def winning(ticket, level):
    """The first of a ticket's unspent matches that can be won, and how."""
    ticket = json.loads(ticket)
    return next(wins(ticket, level, first=ticket["next"]))[0]


def whole_matches(level, how_many):
    """Bots in all four seats, side by side so that the Expert's products are shared."""
    matches = [Match.start(seed_of(f"{level} {number}")) for number in range(int(how_many))]
    logs = [[] for _ in matches]
    while due := [(n, match.awaited()[-1]) for n, match in enumerate(matches) if match.awaited()]:
        views = [View.of(matches[n], seat) for n, seat in due]
        for (n, seat), move in zip(
            due, choose_many(Level(level), BOTS_VERSION, views), strict=True
        ):
            matches[n], _ = matches[n].after(seat, move)
            logs[n].append((seat, move))
    return [
        {"seed": match.seed, "log": log_text(log), "view": view_json(match, 0)}
        for match, log in zip(matches, logs, strict=True)
    ]


def guarded_endings(how_many):
    """Random ends of hands, in which moons and lost matches are far nearer than in play."""
    chance, endings = random.Random(1), []
    for _ in range(int(how_many)):
        size, seat = chance.randint(2, 5), chance.randrange(4)
        before = chance.choice([0, 1, 2, 3, 3, 3])
        # Drawn from two suits, so that there is often a choice between winning and ducking.
        suits = chance.sample(SUITS, 2)
        shown = chance.sample([c for c in DECK if c.suit in suits], size + before)
        hand, on_table = CardSet.of(shown[:size]), tuple(shown[size:])
        trick = Trick((seat - len(on_table)) % 4, on_table)
        gone = chance.sample(list(ALL_CARDS - CardSet.of(shown)), 52 - 4 * size)
        takers = chance.sample(range(4), chance.choice([1, 2]))
        takers = [trick.winner] if on_table and chance.random() < 0.5 else takers
        points = [0] * 4
        for card in gone:
            points[chance.choice(takers)] += card.points
        earlier = (Trick(0, DECK[:4]),) * (13 - size)
        board = Board(trick, earlier, CardSet.of([*gone, *on_table]), tuple(points))
        totals = tuple(chance.randrange(50, 100) for _ in range(4))
        legal = board.legal(hand)
        view = View(seat, 4, Phase.PLAYING, hand, NO_CARDS, NO_CARDS, board, totals, legal)
        seen = {"trick": trick._asdict(), "played": list(board.played), "points": points}
        own = {"seat": seat, "hand": list(hand), "legal": list(legal), "totals": totals}
        endings.append([own | {"phase": "playing", "board": seen}, list(sensible_cards(view))])
    return endings


def reviews(how_many):
    return [
        played | {"review": review_of(played["seed"], played["log"], 0)}
        for played in whole_matches("easy", how_many)
    ]


if __name__ == "__main__":
    threadpool_limits(1)
    stages = (position, winning, whole_matches, guarded_endings, reviews)
    commands = {each.__name__: each for each in stages}
    json.dump(commands[sys.argv[1]](*sys.argv[2:]), sys.stdout)
