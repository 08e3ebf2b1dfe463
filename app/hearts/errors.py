"""What the rules refuse, and why."""

import reprlib
from enum import StrEnum


class Rule(StrEnum):
    """A rule that a move can break. The values are the socket's error codes."""

    MATCH_OVER = "match_over"
    WRONG_HAND = "wrong_hand"
    BAD_PASS = "bad_pass"
    NOT_YOUR_TURN = "not_your_turn"
    CARD_NOT_HELD = "card_not_held"
    MUST_LEAD_TWO_OF_CLUBS = "must_lead_two_of_clubs"
    MUST_FOLLOW_SUIT = "must_follow_suit"
    NO_POINTS_ON_FIRST_TRICK = "no_points_on_first_trick"
    HEARTS_NOT_BROKEN = "hearts_not_broken"


_EXPLANATIONS = {
    Rule.MATCH_OVER: "The match is over.",
    Rule.WRONG_HAND: "That move is not for the hand being played.",
    Rule.BAD_PASS: "A pass is three different cards.",
    Rule.NOT_YOUR_TURN: "It is not your turn to play.",
    Rule.CARD_NOT_HELD: "A move must use cards that you hold.",
    Rule.MUST_LEAD_TWO_OF_CLUBS: "The two of clubs leads the first trick.",
    Rule.MUST_FOLLOW_SUIT: "You must follow the suit that was led.",
    Rule.NO_POINTS_ON_FIRST_TRICK: "Hearts and the queen of spades stay out of the first trick.",
    Rule.HEARTS_NOT_BROKEN: "A heart cannot be led until hearts are broken.",
}


class IllegalMoveError(ValueError):
    """A move that the rules do not allow now."""

    def __init__(self, rule: Rule, explanation: str | None = None) -> None:
        super().__init__(explanation or _EXPLANATIONS[rule])
        self.rule = rule


class NotACardError(ValueError):
    """Text that names no card."""

    def __init__(self, text: object) -> None:
        shown = reprlib.repr(text)
        super().__init__(f"{shown} is not a card: write a rank and a suit, such as QS or TH.")


class BadRulesError(ValueError):
    """Rules that no table may choose."""

    @staticmethod
    def of(name: str, value: object, allowed: str) -> "BadRulesError":
        return BadRulesError(f"The rule {name} is {allowed}, and not {reprlib.repr(value)}.")


class ImpossibleViewError(ValueError):
    """A description of a view that no game could produce."""
