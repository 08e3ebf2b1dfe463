"""Finds matches for the page's tests: `python -m tests.support.staging NAME [ARGUMENT…]`."""

import json
import random
import sys
from itertools import count

from threadpoolctl import threadpool_limits

from app.bots import BOTS_VERSION, Level, bot_for
from app.hearts import DECK, CardSet, Match, Rules, View, view_json
from tests.support.games import bot_matches, random_move, seed_of
from tests.support.logs import log_text
from tests.support.offline import play_solo, wins
from tests.support.positions import plain_form, positions_for

STAGED_BOTS = 1
"""A released version, so that a position stays where it was found."""

MOMENTS = {
    "all-points-taken": lambda match, view: sum(view.board.points) == 26 and len(view.hand) > 2,
    "the-rest": lambda match, view: (
        view.legal
        and not view.board.trick.cards
        and 2 < len(view.hand) < 13
        and 0 < sum(view.board.points[1:]) <= sum(view.board.points) < 26
        and holds_only_winners(view)
    ),
    "mid-trick": lambda match, view: (
        match.hand.number == 3
        and len(view.board.trick.cards) == 3
        and max(view.board.points) >= 13
        and 1 < len(view.legal) < len(view.hand) > 8
    ),
}
ENDINGS = {
    "moon": lambda match: match.winner is None and match.scored[-1].moon is not None,
    "third-hand": lambda match: len(match.scored) == 3,
    "tie": lambda match: match.winner is None and max(match.totals) >= 100,
    "win": lambda match: match.winner == 0,
}


def holds_only_winners(view):
    out = [card for card in DECK if card not in view.hand and card not in view.board.played]
    return not any(card.suit == own.suit and card > own for card in out for own in view.hand)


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
            move = bot_for(Level.EASY if seat else Level.NORMAL, STAGED_BOTS)(view)
            before, (match, _) = match, match.after(seat, move)
            moves += [] if seat else [as_json(move)]
            if len(match.scored) > len(before.scored) and name in ENDINGS and ENDINGS[name](match):
                return {"seed": match.seed, "moves": moves[:-1]}
    return None


def winning(ticket, level):
    """The first of a ticket's unspent matches that can be won, and how."""
    ticket = json.loads(ticket)
    return next(wins(ticket, level, first=ticket["next"]))[0]


def moves_to_the_end(seed, level):
    return play_solo(seed, level, Level.EASY)[0]


def whole_matches(level, how_many):
    return [
        {"seed": match.seed, "log": log_text(log), "view": view_json(match, 0)}
        for match, log in bot_matches(Level(level), BOTS_VERSION, int(how_many))
    ]


def recorded_positions():
    return [
        {kind: list(map(plain_form, views)) for kind, views in positions_for(version).items()}
        for version in range(1, BOTS_VERSION + 1)
    ]


def random_matches(variants):
    """For each set of rules, a match of random moves, with a digest of what each move shows."""
    played = []
    for number, variant in enumerate(json.loads(variants)):
        chance, log, shown = random.Random(number), [], []
        match = Match.start(seed_of(number), Rules.from_json(variant))
        while match.winner is None:
            seat = chance.choice(match.awaited())
            view = View.of(match, seat)
            log.append((seat, random_move(view.legal, match.hand.is_passing, chance)))
            match, events = match.after(*log[-1])
            shown.append([view.legal.texts(), match.hand.board.points, match.totals, len(events)])
        digest = seed_of(json.dumps(shown, separators=(",", ":")))
        played.append(
            {"seed": match.seed, "log": log_text(log), "shown": digest, "view": view_json(match, 0)}
        )
    return played


if __name__ == "__main__":
    threadpool_limits(1)
    stages = (
        position,
        winning,
        moves_to_the_end,
        whole_matches,
        recorded_positions,
        random_matches,
    )
    commands = {each.__name__: each for each in stages}
    json.dump(commands[sys.argv[1]](*sys.argv[2:]), sys.stdout)
