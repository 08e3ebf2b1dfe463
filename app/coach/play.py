"""What playing one card would do, as far as the view can tell."""

from typing import NamedTuple

from app.coach.outlook import CATCHERS, LOW_SPADES, TOP_SPADES, Outlook
from app.hearts import SEATS, Card, Suit, Trick, View
from app.hearts.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from app.hearts.rules import JACK_POINTS, totals_after


class Play(NamedTuple):
    """Nothing is true of `Play()`, which stands for the player's card in a hint."""

    rank: int = 0
    suit: Suit | None = None
    length: int = 0
    """The cards held in its suit."""
    lower: int = 0
    higher: int = 0
    """Both count the cards of its suit that are out."""
    height: float = 0
    """The share of those that it beats, or 0 with none out."""
    floor: float = 0
    """The height of the lowest card held in its suit."""
    wins: bool = False
    ducks: bool = False
    is_sure: bool = False
    is_exit: bool = False
    is_followed: bool = False
    """Some of its suit is out, and no other seat has shown a void in it."""
    is_queen: bool = False
    is_heart: bool = False
    is_top_heart: bool = False
    is_guard: bool = False
    is_top_spade: bool = False
    """The king or the ace, while the queen is out."""
    is_jack: bool = False
    is_catcher: bool = False
    is_jack_guard: bool = False
    takes_jack: bool = False
    ends_won: bool = False
    ends_lost: bool = False

    @staticmethod
    def of(view: View, outlook: Outlook, card: Card) -> "Play":
        board, unseen, own = view.board, view.unseen, view.hand.in_suit(card.suit)
        trick = Trick(board.trick.leader, (*board.trick.cards, card))
        lower, higher = unseen.around(card)
        out, wins = lower + higher, trick.winning_card == card
        is_settled = len(trick.cards) == len(SEATS) or not unseen.above(trick.winning_card)
        has_jack = view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in trick.cards
        verdict = _verdict(view, trick) if is_settled else 0
        return Play(
            card.rank,
            card.suit,
            len(own),
            lower,
            higher,
            height=lower / (out or 1),
            floor=len(unseen.below(own.lowest)) / (out or 1),
            wins=wins,
            ducks=not wins and card.suit is trick.cards[0].suit,
            is_sure=wins and is_settled,
            is_exit=higher > 0 and not lower,
            is_followed=out > 0
            and not any(card in board.voids[seat] for seat in SEATS if seat != view.seat),
            is_queen=card == QUEEN_OF_SPADES,
            is_heart=card.suit is Suit.HEARTS,
            is_top_heart=card.suit is Suit.HEARTS and card == own.highest,
            is_guard=card in LOW_SPADES and QUEEN_OF_SPADES not in board.played,
            is_top_spade=card in TOP_SPADES and outlook.queen_is_out,
            is_jack=card == JACK_OF_DIAMONDS and outlook.holds_jack,
            is_catcher=card in CATCHERS,
            is_jack_guard=card in outlook.jack_guards,
            takes_jack=has_jack and wins and is_settled,
            ends_won=verdict > 0,
            ends_lost=verdict < 0,
        )

    @property
    def out(self) -> int:
        return self.lower + self.higher

    @property
    def is_point(self) -> bool:
        return self.is_heart or self.is_queen

    @property
    def danger(self) -> float:
        """As a lead. One in a suit that nobody else holds is sure to win."""
        return self.height if self.higher else 1


def _verdict(view: View, trick: Trick) -> int:
    """1 or -1 if the trick surely ends the match, with the seat surely first or surely not."""
    rules, board, taker = view.rules, view.board, trick.winner
    totals = [*totals_after(view.totals, board.points)]
    ends_moons = trick.points and sum(board.penalties) > board.penalties[taker]
    if rules.hands or max(totals) >= rules.target or not ends_moons:
        return 0
    totals[taker] += rules.trick_points(trick)
    left = (view.hand | view.unseen) - trick.cards
    relief = -JACK_POINTS if rules.jack_of_diamonds and JACK_OF_DIAMONDS in left else 0
    if totals[taker] - relief < rules.target:
        return 0
    swing = relief + sum(card.points for card in left)
    lead = min(totals[seat] for seat in SEATS if seat != view.seat) - totals[view.seat]
    return (lead > swing) - (lead < -swing)
