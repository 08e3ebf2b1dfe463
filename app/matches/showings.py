"""What each person is rated by when a match ends for them, and whom they count as having met."""

from collections.abc import Collection, Iterator

from app.hearts import SEATS, Match, Seat
from app.matches.packing import shares_by_bots
from app.matches.roster import Roster
from app.ranking.ratings import Showing
from app.ranking.skill import LEAVERS_LEAD

BARS_A_RISE, COUNTS_AS_LEAVING = 1 / 4, 1 / 2
"""A stand-in's share of a seat's moves, when it is more than this."""


def showings(
    roster: Roster, match: Match, packed: bytes, moved: Collection[Seat]
) -> Iterator[Showing]:
    """A seat that was left, or mostly played by its stand-in, is a bot's to the others."""
    by_bots = shares_by_bots(packed) if roster.kind.terms.is_shared else {}
    users = {seat: sitter.user_id for seat in roster.people if (sitter := roster.sitters[seat])}
    present = {seat: users[seat] for seat in users if by_bots.get(seat, 0) <= COUNTS_AS_LEAVING}
    for seat in moved:
        sitter, others = roster.sitters[seat], [other for other in SEATS if other != seat]
        # Someone who sat twice, once as a guest, may already have been rated for leaving.
        if sitter and sitter.user_id and sitter.ranking_points is None:
            stayed, totals = match.winner is not None and seat in present, match.totals
            yield Showing(
                roster.id,
                seat,
                sitter.user_id,
                opponents=[present.get(other) for other in others],
                leads=[totals[o] - totals[seat] if stayed else LEAVERS_LEAD for o in others],
                bots=(roster.difficulty, roster.bots),
                may_rise=by_bots.get(seat, 0) <= BARS_A_RISE,
            )
