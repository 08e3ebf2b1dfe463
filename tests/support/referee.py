"""The rules again, straight from docs/rules.md, in card texts and with no code of the product."""

from hashlib import sha256

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
STANDARD = {
    "target": 100,
    "hands": None,
    "passing": "cycle",
    "jack_of_diamonds": False,
    "moon": "add",
    "queen_breaks_hearts": True,
    "points_on_first_trick": False,
}


def points(cards):
    return sum(13 if card == "QS" else card[1] == "H" for card in cards)


class Referee:
    def __init__(self, seed, rules=None, hand_no=1, totals=(0, 0, 0, 0), held=None):
        """With `held`, the first hand is that deal and not the seed's."""
        self.seed, self.hand_no, self.totals, self.winner = seed, hand_no - 1, [*totals], None
        self.rules, self.scores = STANDARD | (rules or {}), []
        self._deal(held)

    @property
    def direction(self):
        cycle = ["none", "left", "right", "across"][self.hand_no % 4]
        return cycle if self.rules["passing"] == "cycle" else self.rules["passing"]

    @property
    def is_broken(self):
        is_by_queen = self.rules["queen_breaks_hearts"] and "QS" in self.played
        return is_by_queen or any(card[1] == "H" for card in self.played)

    def worth(self, cards):
        return points(cards) - 10 * (self.rules["jack_of_diamonds"] and "JD" in cards)

    def legal(self, seat):
        held = self.held[seat]
        if self.winner is not None or seat not in self.awaited:
            return set()
        if self.is_passing:
            return held
        if not self.played:
            return {"2C"}
        if not self.trick:
            others = {card for card in held if card[1] != "H"}
            return held if self.is_broken else others or held
        followers = {card for card in held if card[1] == self.trick[0][1]}
        is_bloodless = len(self.played) < 4 and not self.rules["points_on_first_trick"]
        blanks = {card for card in held if not points([card])} if is_bloodless else None
        return followers or blanks or held

    def move(self, seat, cards):
        """Makes a legal move, and returns its events as they are sent."""
        self.held[seat] -= set(cards)
        return self._pass(seat, cards) if self.is_passing else self._play(seat, *cards)

    def _deal(self, held=None):
        self.hand_no += 1
        prefix = f"{self.seed}:{self.hand_no}:"
        deck = sorted(DECK, key=lambda card: sha256((prefix + card).encode()).hexdigest())
        self.held = [*map(set, held or [deck[13 * seat : 13 * seat + 13] for seat in range(4)])]
        self.passes, self.played, self.trick, self.taken = {}, [], [], [[], [], [], []]
        self.is_passing, self.awaited = True, [0, 1, 2, 3]
        if self.direction == "none":
            self._start_play()

    def _start_play(self):
        self.is_passing, self.awaited = False, [s for s in range(4) if "2C" in self.held[s]]

    def _pass(self, seat, cards):
        self.passes[seat] = cards
        self.awaited.remove(seat)
        if not self.awaited:
            steps = {"left": 1, "right": -1, "across": 2}[self.direction]
            for giver, given in self.passes.items():
                self.held[(giver + steps) % 4] |= set(given)
            self._start_play()
        return [{"type": "passed", "seat": seat}]

    def _play(self, seat, card):
        self.played.append(card)
        self.trick.append(card)
        self.awaited = [(seat + 1) % 4]
        events = [{"type": "played", "seat": seat, "card": card}]
        if len(self.trick) == 4:
            followers = [each for each in self.trick if each[1] == self.trick[0][1]]
            best = max(followers, key=lambda each: RANKS.index(each[0]))
            taker = (seat + 1 + self.trick.index(best)) % 4
            events.append({"type": "trick_won", "seat": taker, "points": self.worth(self.trick)})
            self.taken[taker] += self.trick
            self.trick, self.awaited = [], [taker]
        return events + self._score() if len(self.played) == 52 else events

    def _score(self):
        moon = next((seat for seat in range(4) if points(self.taken[seat]) == 26), None)
        scores = [self.worth(cards) for cards in self.taken]
        if moon is not None:
            jack = [self.worth(cards) - points(cards) for cards in self.taken]
            scores = [jack[seat] + 26 * (seat != moon) for seat in range(4)]
            would_lose = self._winner_with(scores) not in (None, moon)
            if self.rules["moon"] == "subtract" or (self.rules["moon"] == "either" and would_lose):
                scores = [jack[seat] - 26 * (seat == moon) for seat in range(4)]
        events = [{"type": "hand_scored", "hand_no": self.hand_no, "scores": scores, "moon": moon}]
        self.winner = self._winner_with(scores)
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        self.scores.append(scores)
        if self.winner is None:
            self._deal()
            return events
        self.awaited = []
        return [*events, {"type": "match_over", "winner": self.winner}]

    def _winner_with(self, scores):
        totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        lowest, second, _, highest = sorted(totals)
        if lowest == second:
            return None
        if self.rules["hands"]:
            return None if self.hand_no < self.rules["hands"] else totals.index(lowest)
        return None if highest < self.rules["target"] else totals.index(lowest)
