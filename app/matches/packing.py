"""A run of moves as bytes: at most 75 a hand. It is stored, so a change needs a migration.

A play is one byte, with the seat in its top two bits and the card in the rest. A pass is such a
byte with 62 for its card, and then its three cards. After the last move comes the byte 255, and
then a bit for each move, lowest first, which is set if a bot made it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from app.hearts import DECK, Card, CardSet, Move, Seat
from app.hearts.hand import PASS_SIZE

_SEAT_STEP, _PASS, _END = 64, 62, b"\xff"
_PASS_CODES = range(_PASS, 256, _SEAT_STEP)


class Logged(Struct, frozen=True, gc=False):
    seat: Seat
    move: Move
    by_bot: bool = False
    """A stand-in's move is a bot's too."""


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
    return list(_each_in(packed))


def moves_in(packed: bytes) -> int:
    cards = packed.partition(_END)[0]
    return len(cards) - PASS_SIZE * sum(map(cards.count, _PASS_CODES))


def movers_among(packed: bytes, since: Mapping[Seat, int]) -> set[Seat]:
    """The seats at which a person has moved, each counted from the `seq` that is given for it."""
    movers = set()
    for seq, logged in enumerate(_each_in(packed)):
        if not logged.by_bot and logged.seat in since and seq >= since[logged.seat]:
            movers.add(logged.seat)
        if len(movers) == len(since):
            break
    return movers


def shares_by_bots(packed: bytes) -> dict[Seat, float]:
    """Of each seat's moves, for the seats that have made any."""
    made = Counter((logged.seat, logged.by_bot) for logged in _each_in(packed))
    return {seat: made[seat, True] / (made[seat, True] + made[seat, False]) for seat, _ in made}


def joined(runs: Sequence[tuple[int, bytes]]) -> bytes:
    """Makes one of runs that follow each other. Each comes with the number of its first move."""
    codes, by_bots, number = [], 0, int.from_bytes
    for seq, packed in runs:
        cards, _, bits = packed.partition(_END)
        codes.append(cards)
        by_bots |= number(bits, "little") << seq
    cards, by_bots = b"".join(codes), by_bots >> (runs[0][0] if runs else 0)
    return cards + _END + by_bots.to_bytes((moves_in(cards) + 7) // 8, "little")


def _each_in(packed: bytes) -> Iterator[Logged]:
    cards, _, bits = packed.partition(_END)
    codes, by_bots = iter(cards), int.from_bytes(bits, "little")
    for place, code in enumerate(codes):
        seat, card = divmod(code, _SEAT_STEP)
        move: Move = (
            CardSet.of(DECK[each] for each in islice(codes, PASS_SIZE))
            if card == _PASS
            else DECK[card]
        )
        yield Logged(seat, move, bool(by_bots >> place & 1))
