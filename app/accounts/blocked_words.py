"""Finds the operator's words in a name, and leaves alone a name that only has their letters."""

import unicodedata
from collections.abc import Iterable
from itertools import accumulate, pairwise

from app.accounts.names import COENG, SEPARATORS, is_attached, visible_form
from app.accounts.skeletons import skeleton_of

_UNSPACED_SCRIPTS = ("KHMER", "THAI", "LAO", "MYANMAR", "CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_NO_SEPARATORS = dict.fromkeys(map(ord, SEPARATORS))


class BlockedWords:
    def __init__(self, whole: Iterable[str] = (), anywhere: Iterable[str] = ()) -> None:
        self._whole = set(map(bare_skeleton, whole))
        self._anywhere = set(map(bare_skeleton, anywhere))

    def are_in(self, name: str) -> bool:
        if not (self._whole or self._anywhere):
            return False
        return any(map(self._are_among, readings_of(name)))

    def _are_among(self, text: str) -> bool:
        pieces = [bare_skeleton(piece) for piece in _pieces(text)]
        runs = (run for start in range(len(pieces)) for run in accumulate(pieces[start:]))
        joined = "".join(pieces)
        return not self._whole.isdisjoint(runs) or any(word in joined for word in self._anywhere)


def bare_skeleton(text: str) -> str:
    """With no separators, which would otherwise be a way round any word."""
    return skeleton_of(text).translate(_NO_SEPARATORS)


def readings_of(name: str) -> set[str]:
    """I may stand for l, and among capitals l or 1 for I."""
    text = visible_form(name)
    as_capital_i = text.replace("l", "I") if text.replace("l", "").isupper() else text
    return {text, text.replace("I", "l"), as_capital_i.replace("1", "I")}


def _pieces(text: str) -> list[str]:
    """Words, numbers and separators, or syllables in a script that has no spaces."""
    cuts = [at for at in range(1, len(text)) if _is_boundary(text[at - 1], text[at])]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _is_boundary(before: str, after: str) -> bool:
    if is_attached(after) or (before == COENG and _is_unspaced(after)):
        return False
    return (
        any(each in SEPARATORS or _is_unspaced(each) for each in (before, after))
        or before.isdigit() != after.isdigit()
        or (before.islower() and after.isupper())
    )


def _is_unspaced(character: str) -> bool:
    return not character.isdigit() and unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)


NO_WORDS = BlockedWords()
