"""Usernames as they are shown, and the key under which two of them are the same."""

import re
import unicodedata

import pheasa

SHORTEST, LONGEST = 2, 32
# Khmer keyboards type U+200B between words; the others arrive by copy and paste.
ZERO_WIDTH_SPACES = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
SEPARATORS = "_- "
COENG = "\N{KHMER SIGN COENG}"
_SUBSTANTIAL = ("Lu", "Ll", "Lt", "Lo", "Nd")
_JOINERS = "\u200c\u200d"
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def clean_name(typed: str) -> str:
    """The name to show, or a `ValueError`."""
    name = typed.translate(ZERO_WIDTH_SPACES).strip()
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValueError(f"A username has {SHORTEST} to {LONGEST} characters.")
    if not all(map(is_allowed, name)) or not name_key(name):
        raise ValueError("A username has letters, marks, digits, _, - and spaces.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case or in how they were typed.

    Keys are stored, so a change here needs a migration.
    """
    folded = unicodedata.normalize("NFKC", visible_form(name).casefold())
    return " ".join(str(pheasa.normalize(folded, fold_deprecated=True)).split())


def visible_form(name: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))


def key_of_typed(typed: str) -> str | None:
    """The key to look a name up by, or None for text that no account can have as its name."""
    name = typed.translate(ZERO_WIDTH_SPACES).strip()
    # Another way of typing a name of the longest length can be longer.
    return name_key(name) if len(name) <= 4 * LONGEST and all(map(is_allowed, name)) else None


def has_letter_or_digit(name: str) -> bool:
    """A modifier letter, such as the Khmer sign for a repeat, looks like punctuation."""
    return any(unicodedata.category(each) in _SUBSTANTIAL for each in name_key(name))


def is_allowed(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] in "LM" or kind == "Nd" or character in SEPARATORS + _JOINERS


def is_attached(character: str) -> bool:
    """Whether it belongs to the character before it."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
