"""The rules of Hearts, with no I/O, clock or randomness."""

from app.hearts.board import Board
from app.hearts.cards import DECK, Card, CardSet, Move, Suit
from app.hearts.deal import deal, seed_hash, ticket_match_seed
from app.hearts.errors import (
    BadRulesError,
    IllegalMoveError,
    ImpossibleViewError,
    NotACardError,
    Rule,
)
from app.hearts.events import Event
from app.hearts.hand import Hand
from app.hearts.match import Match
from app.hearts.rules import STANDARD_RULES, Rules
from app.hearts.seats import SEATS, BySeat, PassDirection, Seat
from app.hearts.trick import Trick
from app.hearts.view import Phase, View, view_json
from app.hearts.view_reader import read_view

__all__ = [
    "DECK",
    "SEATS",
    "STANDARD_RULES",
    "BadRulesError",
    "Board",
    "BySeat",
    "Card",
    "CardSet",
    "Event",
    "Hand",
    "IllegalMoveError",
    "ImpossibleViewError",
    "Match",
    "Move",
    "NotACardError",
    "PassDirection",
    "Phase",
    "Rule",
    "Rules",
    "Seat",
    "Suit",
    "Trick",
    "View",
    "deal",
    "read_view",
    "seed_hash",
    "ticket_match_seed",
    "view_json",
]
