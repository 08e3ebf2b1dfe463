"""The rules again, straight from docs/rules.md, in card texts and with no code of the product."""

from hashlib import sha256

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]


def points(cards):
    return sum(13 if card == "QS" else card[1] == "H" for card in cards)


class Referee:
    def __init__(self, seed):
        self.seed, self.hand_no, self.totals, self.winner = seed, 0, [0] * 4, None
        self._deal()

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
            return held if points(self.played) else others or held
        followers = {card for card in held if card[1] == self.trick[0][1]}
        blanks = {card for card in held if not points([card])} if len(self.played) < 4 else None
        return followers or blanks or held

    def move(self, seat, cards):
        """Makes a legal move, and returns its events as they are sent."""
        self.held[seat] -= set(cards)
        return self._pass(seat, cards) if self.is_passing else self._play(seat, *cards)

    def _deal(self):
        self.hand_no += 1
        prefix = f"{self.seed}:{self.hand_no}:"
        deck = sorted(DECK, key=lambda card: sha256((prefix + card).encode()).hexdigest())
        self.held = [set(deck[13 * seat : 13 * seat + 13]) for seat in range(4)]
        self.passes, self.played, self.trick, self.taken = {}, [], [], [0] * 4
        self.is_passing, self.awaited = True, [0, 1, 2, 3]
        if self.hand_no % 4 == 0:
            self._start_play()

    def _start_play(self):
        self.is_passing, self.awaited = False, [s for s in range(4) if "2C" in self.held[s]]

    def _pass(self, seat, cards):
        self.passes[seat] = cards
        self.awaited.remove(seat)
        if not self.awaited:
            steps = {1: 1, 2: -1, 3: 2}[self.hand_no % 4]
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
            events.append({"type": "trick_won", "seat": taker, "points": points(self.trick)})
            self.taken[taker] += points(self.trick)
            self.trick, self.awaited = [], [taker]
        return events + self._score() if len(self.played) == 52 else events

    def _score(self):
        moon = self.taken.index(26) if 26 in self.taken else None
        scores = self.taken if moon is None else [26 * (seat != moon) for seat in range(4)]
        events = [{"type": "hand_scored", "hand_no": self.hand_no, "scores": scores, "moon": moon}]
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        lowest, second, _, highest = sorted(self.totals)
        if highest < 100 or lowest == second:
            self._deal()
            return events
        self.winner, self.awaited = self.totals.index(lowest), []
        return [*events, {"type": "match_over", "winner": self.winner}]
