"""The reasons as docs/coach.md words them, on a view's JSON. It imports nothing from the server.

Each meaning takes the move that it is said of, and the other move.
"""

from fractions import Fraction

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
TOP_SPADES, CATCHERS = {"QS", "KS", "AS"}, {"QD", "KD", "AD"}
GUARDS = {rank + "S" for rank in "23456789TJ"}
LOW_DIAMONDS = {rank + "D" for rank in "23456789T"}


def rank(card):
    return RANKS.index(card[0]) + 2


def of_suit(cards, suit):
    return [card for card in cards if card[1] == suit]


def points(cards):
    return len(of_suit(cards, "H")) + 13 * ("QS" in cards)


def above_ten(cards):
    return sum(rank(card) > 10 for card in cards)


def top(cards):
    return max(of_suit(cards, cards[0][1]), key=rank)


def taker(trick):
    return (trick["leader"] + trick["cards"].index(top(trick["cards"]))) % 4


class Said:
    """A move in a view."""

    def __init__(self, view, cards):
        self.view, self.cards, self.card, self.hand = view, set(cards), cards[0], view["hand"]
        self.rules = {"target": 100, "hands": None, "jack_of_diamonds": False}
        self.rules |= view.get("rules", {})
        self.jack = "JD" if self.rules["jack_of_diamonds"] else None
        self.played = [card for trick in view["tricks"] for card in trick["cards"]]
        self.out = set(DECK) - {*self.hand, *self.played}
        self.kept = set(self.hand) - self.cards
        finished = [trick for trick in view["tricks"] if len(trick["cards"]) == 4]
        self.takers = {taker(trick) for trick in finished if points(trick["cards"])}
        self.before = self.played[4 * len(finished) :]
        self.trick, self.is_last = [*self.before, self.card], len(self.before) == 3
        self.leader = (view["seat"] - len(self.before)) % 4
        self.kind = "discard"
        if len(cards) == 3 or not self.before:
            self.kind = "pass" if len(cards) == 3 else "lead"
        elif self.card[1] == self.before[0][1]:
            self.kind = "follow"
        self.wins = top(self.trick) == self.card
        self.lower, self.higher = self.around(self.card)
        self.is_sure = self.wins and (self.is_last or not self.higher)
        self.is_exit = self.higher and not self.lower
        self.length = len(of_suit(self.hand, self.card[1]))
        self.is_alone = self.takers <= {view["seat"]}
        self.is_threatened = len(self.takers) == 1 and not self.is_alone
        self.is_clean = not points(self.trick) and self.jack not in self.trick
        self.is_high_spade = self.card in ("KS", "AS") and "QS" in self.out
        self.jack_is_beatable = self.jack in self.hand and self.out & CATCHERS

    def around(self, card):
        ranks = [rank(other) for other in of_suit(self.out, card[1])]
        return sum(each < rank(card) for each in ranks), sum(each > rank(card) for each in ranks)

    def height(self, with_none_out=1, card=None):
        lower, higher = self.around(card or self.card)
        return Fraction(lower, lower + higher) if lower + higher else with_none_out

    def floor(self):
        return self.height(0, min(of_suit(self.hand, self.card[1]), key=rank))

    def winner(self, cards):
        return taker({"leader": self.leader, "cards": cards})

    def has_shown_void(self):
        return any(
            trick["cards"][0][1] == self.card[1] != card[1]
            and (trick["leader"] + place) % 4 != self.view["seat"]
            for trick in self.view["tricks"]
            for place, card in enumerate(trick["cards"])
        )

    def decides(self):
        """ "won", "lost" or None."""
        view, winner, target = self.view, self.winner(self.trick), self.rules["target"]
        counts = [sum(pair) for pair in zip(view["totals"], view["points"], strict=True)]
        can_be_beaten = not self.is_last and self.around(top(self.trick))[1]
        if self.rules["hands"] or max(counts) >= target or can_be_beaten:
            return None
        counts[winner] += points(self.trick) - 10 * (self.jack in self.trick)
        left = self.kept | self.out
        jack = 10 * (self.jack in left)
        if counts[winner] - jack < target or not self.takers - {winner}:
            return None
        own = counts.pop(view["seat"])
        if own + points(left) + jack < min(counts):
            return "won"
        return "lost" if min(counts) + points(left) + jack < own else None

    def could_lose(self):
        return any(Said(self.view, [card]).decides() == "lost" for card in self.view["legal"])

    def count(self, is_counted):
        return sum(map(is_counted, self.cards))

    def exposed(self):
        return self.count(lambda card: min(map(rank, of_suit(self.hand, card[1]))) >= 5)

    def shortest(self):
        return min(len(of_suit(self.kept, suit)) for suit in "CDH")

    def high_hearts(self):
        return self.count(lambda card: card[1] == "H" and rank(card) > 6)


ANY_PLAY = {
    "only_card": lambda a, _: a.view["legal"] == [a.card],
    "match_alive": lambda a, _: a.decides() != "lost" and a.could_lose(),
    "end_match": lambda a, _: a.decides() == "won",
    "drop_queen": lambda a, _: a.card == "QS" and not a.wins,
    "hold_queen": lambda a, _: not (a.card == "QS" and a.wins),
    "avoid_queen": lambda a, _: not (a.is_high_spade and a.wins and not a.is_last),
    "shoot_moon": lambda a, _: a.is_sure and a.takers == {a.view["seat"]},
    "try_moon": lambda a, b: a.is_alone and a.wins and (not b.wins or b.height() < a.height()),
    "keep_moon": lambda a, _: a.is_alone and (a.wins or not points(a.cards)),
    "keep_strength": lambda a, b: a.is_alone and a.height() < b.height(),
    "save_hearts": lambda a, _: (
        a.is_alone
        and a.kind == "lead"
        and a.card[1] != "H"
        and any(not a.around(card)[1] for card in of_suit(a.hand, "H"))
    ),
    "contest_moon": lambda a, _: a.is_threatened and a.before and a.wins,
    "keep_stopper": lambda a, b: (
        a.is_threatened and not a.wins and not b.wins and a.height(0) < b.height(0)
    ),
    "try_jack": lambda a, _: a.card == a.jack and a.wins and not a.is_sure,
    "stop_moon": lambda a, _: a.is_threatened and a.before and a.is_sure and points(a.trick),
    "starve_moon": lambda a, _: (
        a.is_threatened and a.takers == {a.winner(a.before)} and not points(a.cards)
    ),
    "guard_moon": lambda a, _: a.is_threatened and a.card != top(of_suit(a.hand, "H")),
    "take_jack": lambda a, _: a.is_sure and a.jack in a.trick,
    "chase_jack": lambda a, _: (
        a.card in CATCHERS and a.wins and (a.jack in a.trick or (a.jack in a.out and not a.is_last))
    ),
    "clear_for_jack": lambda a, _: (
        a.kind == "lead" and a.card[1] == "D" and a.card != "JD" and a.jack_is_beatable
    ),
    "keep_winner": lambda a, b: rank(a.card) < rank(b.card) and a.jack in {*a.hand, *a.out},
}
ANY_MOVE = {
    "keep_guards": lambda a, _: not a.cards & GUARDS and "QS" not in a.played,
    "keep_jack": lambda a, _: a.jack in a.kept,
    "keep_catcher": lambda a, _: not a.cards & CATCHERS and a.jack in a.out,
    "guard_jack": lambda a, _: not a.cards & LOW_DIAMONDS and a.jack_is_beatable,
}
FREE_CHOICE = {
    "keep_exit": lambda a, _: not a.is_exit,
    "shorten_suit": lambda a, b: a.length < b.length,
}
LEADING = {
    "flush_queen": lambda a, _: a.card in GUARDS and "QS" in a.out,
    "lead_loser": lambda a, _: a.is_exit,
    "lead_low": lambda a, _: a.higher > a.lower,
    "lead_to_void": lambda a, _: a.length == 1 and not a.is_sure,
    "lead_no_void": lambda a, _: a.lower + a.higher and not a.has_shown_void(),
    "lead_safer": lambda a, b: a.height() < b.height(),
    "lead_while_safe": lambda a, b: (
        a.height() > b.height() and (a.card in GUARDS or "QS" not in a.out)
    ),
    "lead_fresh": lambda a, b: a.lower + a.higher > b.lower + b.higher,
}
FOLLOWING = {
    "duck": lambda a, _: not a.wins,
    "duck_high": lambda a, b: not a.wins and not b.wins and rank(a.card) > rank(b.card),
    "shed_top_spade": lambda a, _: a.is_high_spade and (a.is_last or not a.wins),
    "take_safe": lambda a, _: a.is_last and a.wins and a.is_clean,
    "shed_early": lambda a, _: not a.is_last and a.wins and a.is_clean,
    "cannot_duck": lambda a, _: all(Said(a.view, [card]).wins for card in a.view["legal"]),
    "spend_high": lambda a, b: a.wins and b.wins and rank(a.card) > rank(b.card),
    "play_under": lambda a, b: a.wins and b.wins and not a.is_last and a.higher > b.higher,
    "take_cheap": lambda a, _: a.wins and points(a.trick) and "QS" not in a.trick,
}
DISCARDING = {
    "discard_danger": lambda a, _: a.is_high_spade,
    "discard_heart": lambda a, _: a.card[1] == "H",
    "discard_void": lambda a, _: a.length == 1,
    "discard_high": lambda a, _: a.lower > a.higher,
    "discard_higher": lambda a, b: a.height(0) > b.height(0),
    "discard_exposed": lambda a, b: a.floor() > b.floor(),
}
PASSING = {
    "pass_danger": lambda a, _: a.cards & TOP_SPADES,
    "pass_queen": lambda a, _: "QS" in a.cards,
    "pass_more_danger": lambda a, b: len(a.cards & TOP_SPADES) > len(b.cards & TOP_SPADES),
    "keep_guarded": lambda a, b: (
        len(a.cards & TOP_SPADES) < len(b.cards & TOP_SPADES) and len(a.kept & GUARDS) >= 3
    ),
    "pass_for_moon": lambda a, b: (
        above_ten(a.cards) < above_ten(b.cards) and above_ten(a.kept) >= 4
    ),
    "pass_void": lambda a, _: any(not of_suit(a.kept, card[1]) for card in a.cards),
    "pass_shorter": lambda a, b: a.shortest() < b.shortest(),
    "pass_hearts": lambda a, b: a.high_hearts() > b.high_hearts(),
    "pass_high": lambda a, _: min(map(rank, a.cards)) >= 10,
    "pass_higher": lambda a, b: a.count(rank) > b.count(rank),
    "pass_exposed": lambda a, b: a.exposed() > b.exposed(),
}
MEANINGS = {
    "lead": ANY_MOVE | ANY_PLAY | FREE_CHOICE | LEADING,
    "follow": ANY_MOVE | ANY_PLAY | FOLLOWING,
    "discard": ANY_MOVE | ANY_PLAY | FREE_CHOICE | DISCARDING,
    "pass": ANY_MOVE | PASSING,
}


def claims_nothing(reason, cards):
    return reason == ("pass_plan" if len(cards) == 3 else "best_odds")


def is_true(reason, view, cards, others=None):
    said = Said(view, cards)
    meaning = MEANINGS[said.kind].get(reason)
    return bool(meaning and meaning(said, others and Said(view, others)))


def tells_apart(reason, view, better, played):
    return is_true(reason, view, better, played) and not is_true(reason, view, played, better)
