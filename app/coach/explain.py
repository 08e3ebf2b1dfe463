"""Picks the reason that a teacher would give for the Expert's move."""

from app.coach.outlook import Outlook
from app.coach.pass_claims import pass_claims
from app.coach.play_claims import play_claims
from app.coach.reasons import Reason
from app.hearts import Card, Move, View
from app.hearts.cards import NO_CARDS


def reason_for(view: View, move: Move, instead_of: Move | None = None) -> Reason:
    """The weightiest claim that is true of `move`, and false of the player's if there is one."""
    outlook = Outlook.of(view)
    if isinstance(move, Card):
        other = instead_of if isinstance(instead_of, Card) else None
        claims, fallback = play_claims(view, outlook, move, other), Reason.BEST_ODDS
    else:
        others = NO_CARDS | (instead_of or NO_CARDS)
        claims, fallback = pass_claims(view, outlook, move, others), Reason.PASS_PLAN
    return next((reason for reason, holds in claims if holds), fallback)
