"""A run of moves as bytes: at most 75 a hand. It is stored, so a change needs a migration.

A play is one byte, with the seat in its top two bits and the card in the rest. A pass is such a
byte with 62 for its card, and then its three cards. After the last move comes the byte 255, and
then a bit for each move, lowest first, which is set if a bot made it.
"""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from app.hearts import DECK, Card, CardSet, Move, Seat
from app.hearts.hand import PASS_SIZE

_SEAT_STEP, _PASS, _END = 64, 62, b"\xff"


class Logged(Struct, frozen=True, gc=False):
    seat: Seat
    move: Move
    by_bot: bool = False
    """A stand-in's move is a bot's too."""


def movers_in(log: Sequence[Logged]) -> set[Seat]:
    """The seats whose person has made a move of their own."""
    return {logged.seat for logged in log if not logged.by_bot}


def pack(log: Sequence[Logged]) -> bytes:
    codes, by_bots = [], 0
    for place, logged in enumerate(log):
        if isinstance(logged.move, Card):
            codes.append(logged.seat * _SEAT_STEP + logged.move)
        else:
            codes += [logged.seat * _SEAT_STEP + _PASS, *logged.move]
        by_bots |= logged.by_bot << place
    return bytes(codes) + _END + by_bots.to_bytes((len(log) + 7) // 8, "little")


def unpack(packed: bytes) -> list[Logged]:
    cards, _, bits = packed.partition(_END)
    codes, by_bots = iter(cards), int.from_bytes(bits, "little")
    log = []
    for place, code in enumerate(codes):
        seat, card = divmod(code, _SEAT_STEP)
        move: Move = (
            CardSet.of(DECK[each] for each in islice(codes, PASS_SIZE))
            if card == _PASS
            else DECK[card]
        )
        log.append(Logged(seat, move, bool(by_bots >> place & 1)))
    return log
