"""The forms under which two names that look alike are equal, after Unicode's UTS 39."""

import re
import unicodedata
from importlib.metadata import version
from typing import NamedTuple

from confusable_homoglyphs.confusables import confusables_data

from app.accounts.names import COENG, name_key, visible_form

VERSION = f"1 {version('confusable-homoglyphs')}"
"""Skeletons are stored, and are worked out again when this changes. Raise it with the rules."""

_DIRECTION_MARK = "\N{LEFT-TO-RIGHT MARK}"
_KHMER_CONSONANT = "[\u1780-\u17b3]"
_IDLE_COENG = re.compile(f"{COENG}(?!{_KHMER_CONSONANT})")
_DOUBLED_SUBSCRIPT = re.compile(f"({COENG}{_KHMER_CONSONANT})\\1+")
_REPEATED = re.compile(r"(\W)\1+")
_CAPITAL_L = "\ue000"
"""Stands in for L while case is folded. No name has a character for private use."""


def _read_prototypes() -> dict[str, str]:
    """The package lists each pair both ways. A prototype is the end with the other partners."""
    partners = {
        text.strip(_DIRECTION_MARK): [each["c"].strip(_DIRECTION_MARK) for each in listed]
        for text, listed in confusables_data.items()
    }

    def weight(text: str) -> tuple[int, int, int]:
        return len(partners[text]), len(text), -ord(text[0])

    return {
        text: others[0]
        for text, others in partners.items()
        if len(text) == 1 and weight(others[0]) > weight(text)
    }


_PROTOTYPES = _read_prototypes()
_TO_PROTOTYPES = str.maketrans(_PROTOTYPES)
_CAPITALS_AS_SHOWN = str.maketrans(
    {text: prototype for text, prototype in _PROTOTYPES.items() if text.isupper()}
)
_CAPITALS_AS_READ = {
    code: "I" if prototype == "l" else prototype for code, prototype in _CAPITALS_AS_SHOWN.items()
}


class Skeletons(NamedTuple):
    """Two names look alike if either is equal.

    One cannot do: I is a case of i and looks like l, yet Mali does not look like Mall.
    """

    skeleton: str
    shown_skeleton: str

    @staticmethod
    def of(name: str) -> "Skeletons":
        as_shown = _decomposed(name).translate(_CAPITALS_AS_SHOWN)
        return Skeletons(skeleton_of(name), _folded(as_shown.replace("L", _CAPITAL_L)))


def skeleton_of(name: str) -> str:
    # Capitals go first, since their small letters may look different: Greek eta is H, and then n.
    return _folded(_decomposed(name).translate(_CAPITALS_AS_READ))


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFD", visible_form(name))


def _folded(name: str) -> str:
    text = _DOUBLED_SUBSCRIPT.sub(r"\1", _IDLE_COENG.sub("", name_key(name)))
    # Twice, since a prototype may be a capital whose small letter has one of its own.
    for _ in range(2):
        text = unicodedata.normalize("NFD", text).translate(_TO_PROTOTYPES).casefold()
    return _REPEATED.sub(_once_if_mark, unicodedata.normalize("NFD", text))


def _once_if_mark(run: re.Match[str]) -> str:
    """A doubled mark is drawn on top of itself."""
    return run[1] if unicodedata.category(run[1]).startswith("M") else run[0]
