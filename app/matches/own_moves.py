"""Which of a seat's moves a person made themselves, as opposed to a bot or another sitter."""

from collections.abc import Collection, Sequence

from app.hearts import Seat
from app.matches.packing import Logged, movers_among
from app.matches.roster import Roster, Sitter


def movers(roster: Roster, packed: bytes, seats: Collection[Seat]) -> set[Seat]:
    """Those of the seats whose present sitter has made a move."""
    sitters = [sitter for seat in seats if (sitter := roster.sitters[seat])]
    since = {sitter.seat: sitter.since_seq for sitter in sitters}
    return movers_among(packed, since) | {each.seat for each in sitters if each.earlier_moves}


def own_moves(sitter: Sitter, log: Sequence[Logged]) -> int:
    """A bit for each move of the log, lowest first."""
    own = int.from_bytes(sitter.earlier_moves or b"", "little")
    for seq in () if sitter.is_former else range(sitter.since_seq, len(log)):
        own |= (log[seq].seat == sitter.seat and not log[seq].by_bot) << seq
    return own


def as_stored(own: int) -> bytes | None:
    return own.to_bytes((own.bit_length() + 7) // 8, "little") or None


def credited_to(sitter: Sitter, log: Sequence[Logged]) -> list[Logged]:
    """The log with everyone else's moves marked as bots'."""
    own = own_moves(sitter, log)
    return [Logged(each.seat, each.move, not own >> seq & 1) for seq, each in enumerate(log)]
