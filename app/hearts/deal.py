"""Deals follow from a seed, so anyone who is shown the seed can check them."""

from hashlib import sha256

from app.hearts.cards import DECK, CardSet
from app.hearts.seats import BySeat, by_seat

HAND_SIZE = 13
_TEXTS = [card.text.encode() for card in DECK]


def deal(seed: str, hand_no: int) -> BySeat[CardSet]:
    prefix = f"{seed}:{hand_no}:".encode()
    digests = [sha256(prefix + text).digest() for text in _TEXTS]
    shuffled = sorted(DECK, key=digests.__getitem__)
    starts = range(0, len(DECK), HAND_SIZE)
    return by_seat([CardSet.of(shuffled[start : start + HAND_SIZE]) for start in starts])


def seed_hash(seed: str) -> str:
    """What is published before play, as a commitment to the seed."""
    if not isinstance(seed, str):
        raise TypeError(f"A seed is text, such as 64 hex digits, and not {type(seed).__name__}.")
    return sha256(seed.encode()).hexdigest()


def ticket_match_seed(ticket_seed: str, index: int) -> str:
    """The seed of one of the matches that an offline ticket is good for."""
    return sha256(f"{ticket_seed}:{index}".encode()).hexdigest()
