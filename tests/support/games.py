"""Ways to reach a position: told in cards, played at random, or played by bots."""

import random
from hashlib import sha256
from itertools import product

from app.bots import choose_many
from app.hearts import DECK, STANDARD_RULES, Card, CardSet, Hand, Match, View

card, cards = Card.parse, CardSet.parse
NO_PASS_HAND = 4

SWITCHES = {
    "passing": ("cycle", "left", "none"),
    "jack_of_diamonds": (False, True),
    "moon": ("add", "subtract", "either"),
    "queen_breaks_hearts": (True, False),
    "points_on_first_trick": (False, True),
}
COMBINATIONS = [dict(zip(SWITCHES, each, strict=True)) for each in product(*SWITCHES.values())]


def seed_of(label):
    return sha256(str(label).encode()).hexdigest()


def dealt(*holdings, hand_no=NO_PASS_HAND, totals=(0, 0, 0, 0), rules=STANDARD_RULES):
    """A match at a deal in which each seat holds the named cards, and the rest fill up in order."""
    held = [cards(holding) for holding in holdings]
    spare = [each for each in DECK if not any(each in holding for holding in held)]
    full = tuple(h | CardSet.of([spare.pop() for _ in range(13 - len(h))]) for h in held)
    return Match(seed_of("told"), Hand.dealt(hand_no, full, rules), totals=totals)


def after(match, *tricks):
    for each in " ".join(tricks).split():
        match, _ = match.after(match.hand.board.turn, card(each))
    return match


def random_move(legal, is_pass, chance):
    return CardSet.of(chance.sample(legal.cards(), 3)) if is_pass else chance.choice(legal.cards())


def random_match(label, rules=STANDARD_RULES):
    """Yields (match before, seat, move, events, match after) for a whole match of random moves."""
    chance, match = random.Random(label), Match.start(seed_of(label), rules)
    while match.winner is None:
        seat = chance.choice(match.awaited())
        move = random_move(View.of(match, seat).legal, match.hand.is_passing, chance)
        before, (match, events) = match, match.after(seat, move)
        yield before, seat, move, events, match


def bot_matches(level, version, how_many):
    """Each finished match with its log. They run side by side, to share the Expert's products."""
    matches = [Match.start(seed_of(f"{level} {number}")) for number in range(how_many)]
    logs = [[] for _ in matches]
    while due := [(n, match.awaited()[-1]) for n, match in enumerate(matches) if match.awaited()]:
        views = [View.of(matches[n], seat) for n, seat in due]
        for (n, seat), move in zip(due, choose_many(level, version, views), strict=True):
            matches[n], _ = matches[n].after(seat, move)
            logs[n].append((seat, move))
    return list(zip(matches, logs, strict=True))
