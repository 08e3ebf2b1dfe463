"""Makes usernames out of whatever a portal calls someone."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, dropwhile

from app.accounts.blocked_words import NO_WORDS, BlockedWords
from app.accounts.name_rules import reason_against
from app.accounts.names import (
    COENG,
    LONGEST,
    ZERO_WIDTH_SPACES,
    clean_name,
    is_allowed,
    is_attached,
    name_key,
)

NAMELESS = "Player"
_DROPPED = ZERO_WIDTH_SPACES | dict.fromkeys(map(ord, "'\N{RIGHT SINGLE QUOTATION MARK}"))
_FEWEST_DIGITS, _MOST_DIGITS, _TRIES_A_LENGTH = 4, 12, 3


def usernames_for(suggested: str, blocked: BlockedWords = NO_WORDS) -> Iterator[str]:
    """Valid names without end, the best first."""
    stem = _stem(suggested)
    if reason_against(stem, blocked):
        stem = ""
    with suppress(ValueError):
        if not reason_against(best := clean_name(_cut(stem, LONGEST)), blocked):
            yield best
    for tries in count():
        digits = min(_FEWEST_DIGITS + tries // _TRIES_A_LENGTH, _MOST_DIGITS)
        # Random, so that namesakes who arrive together do not all want the same next one.
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        names = (
            f"{each} {number}" for each in (_cut(stem, LONGEST - 1 - digits), NAMELESS) if each
        )
        # Whatever the list holds, a portal's user must get in.
        yield next((name for name in names if not reason_against(name, blocked)), str(number))


def _stem(suggested: str) -> str:
    text = suggested.translate(_DROPPED).strip()[: 8 * LONGEST]
    # A leaderboard is public, and must not show an e-mail address.
    words = (word.partition("@")[0] or word for word in text.split())
    spaced = "".join(each if is_allowed(each) else " " for each in " ".join(words))
    # An emoji leaves its selectors and joiners behind.
    bare = ("".join(dropwhile(is_attached, word)) for word in spaced.split())
    return " ".join(word for word in bare if name_key(word))


def _cut(name: str, length: int) -> str:
    """Between two syllables: a Khmer one that lost its last signs would be another."""
    while 0 < length < len(name) and (is_attached(name[length]) or name[length - 1] == COENG):
        length -= 1
    return name[:length].rstrip()
