"""Plays an offline match again from the player's moves alone."""

from app.bots import bot_for
from app.hearts import IllegalMoveError, Match, View
from app.hearts.seats import SOUTH
from app.ranking.results import Outcome
from app.sync.schemas import Refusal, RefusedError
from app.sync.signed import Claim
from app.tables.log import Logged, log_text


def replay(seed: str, claim: Claim) -> tuple[Outcome, str]:
    """What the match came to, and its whole log."""
    match, bot = Match.start(seed), bot_for(claim.difficulty, claim.bots)
    own, logged = claim.parsed_moves(), []
    made = 0
    while match.winner is None:
        seat = match.awaited()[-1]
        if seat != SOUTH:
            move = bot(View.of(match, seat))
        elif made < len(own):
            move, made = own[made], made + 1
        else:
            raise RefusedError(Refusal.UNFINISHED, "The moves end before the match does.")
        try:
            match, _ = match.after(seat, move)
        except IllegalMoveError as error:
            raise RefusedError(Refusal.ILLEGAL_MOVE, f"Move {made}: {error}") from None
        logged.append(Logged(seat, move))
    if made < len(own):
        raise RefusedError(Refusal.ILLEGAL_MOVE, "There are moves after the end of the match.")
    return Outcome.of(match, SOUTH, claim.difficulty, ranked=True), log_text(logged)
