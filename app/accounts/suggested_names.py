"""Makes usernames out of whatever a portal calls someone."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, dropwhile

from app.accounts.names import LONGEST, ZERO_WIDTH_SPACES, clean_name, is_allowed, name_key

NAMELESS = "Player"
_DROPPED = ZERO_WIDTH_SPACES | dict.fromkeys(map(ord, "'\N{RIGHT SINGLE QUOTATION MARK}"))
_COENG = "\N{KHMER SIGN COENG}"
_FEWEST_DIGITS, _MOST_DIGITS, _TRIES_A_LENGTH = 4, 12, 3


def usernames_for(suggested: str) -> Iterator[str]:
    """Valid names without end, the best first."""
    stem = _stem(suggested)
    with suppress(ValueError):
        yield clean_name(_cut(stem, LONGEST))
    for tries in count():
        digits = min(_FEWEST_DIGITS + tries // _TRIES_A_LENGTH, _MOST_DIGITS)
        # Random, so that namesakes who arrive together do not all want the same next one.
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        yield f"{_cut(stem, LONGEST - 1 - digits) or NAMELESS} {number}"


def _stem(suggested: str) -> str:
    text = suggested.translate(_DROPPED).strip()[: 8 * LONGEST]
    # A leaderboard is public, and must not show an e-mail address.
    words = (word.partition("@")[0] or word for word in text.split())
    spaced = "".join(each if is_allowed(each) else " " for each in " ".join(words))
    # An emoji leaves its selectors and joiners behind.
    bare = ("".join(dropwhile(_is_attached, word)) for word in spaced.split())
    return " ".join(word for word in bare if name_key(word))


def _cut(name: str, length: int) -> str:
    """Between two syllables: a Khmer one that lost its last signs would be another."""
    while 0 < length < len(name) and (_is_attached(name[length]) or name[length - 1] == _COENG):
        length -= 1
    return name[:length].rstrip()


def _is_attached(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
