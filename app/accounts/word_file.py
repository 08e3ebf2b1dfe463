"""The operator's file of words that no new name may have."""

import asyncio
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from app.accounts.blocked_words import NO_WORDS, BlockedWords
from app.accounts.names import (
    LONGEST,
    has_letter_or_digit,
    is_allowed,
    is_attached,
    name_key,
)
from app.base.errors import SetupError
from app.base.logs import log

_SETTING = "HEARTS_BLOCKED_WORDS_FILE"
_SAVE_AS_UTF_8 = "is not UTF-8: save the file with that encoding"
_LONGEST_QUOTE = 40


class WordFile:
    def __init__(self, path: Path | None) -> None:
        self._path, self._last_good, self._complaint = path, NO_WORDS, ""

    def read(self) -> BlockedWords:
        """Or a `SetupError` that names the line."""
        if self._path:
            try:
                self._last_good = _parsed(_text_of(self._path))
            except ValueError as fault:
                raise SetupError(f"{_SETTING}: {str(self._path)!r} {fault}.") from None
        return self._last_good

    async def current(self) -> BlockedWords:
        """Read anew for each name, so that an edit needs no restart. A bad one is passed over."""
        if self._path:
            try:
                await asyncio.to_thread(self.read)
                self._complaint = ""
            except SetupError as fault:
                if str(fault) != self._complaint:
                    log.warning("blocked_words_not_read", cause=str(fault))
                self._complaint = str(fault)
        return self._last_good


@cache
def word_file(path: Path | None) -> WordFile:
    """One for the process, so that the list that was checked at the start is its first good one."""
    return WordFile(path)


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        number = len((error.object[: error.start] + b".").splitlines())
        raise ValueError(f"line {number} {_SAVE_AS_UTF_8}") from None


@lru_cache(maxsize=1)
def _parsed(text: str) -> BlockedWords:
    whole: list[str] = []
    anywhere: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if "\0" in line:
            raise ValueError(f"line {number} {_SAVE_AS_UTF_8}")
        visible = "".join(each for each in line if unicodedata.category(each) != "Cf")
        entry = " ".join(visible.split())
        if not entry or entry.startswith("#"):
            continue
        is_starred = entry[0] == entry[-1] == "*"
        word = entry[1:-1].strip() if is_starred else entry
        if flaw := _flaw_of(word):
            raise ValueError(
                f"line {number}, {entry[:_LONGEST_QUOTE]!r}, can match no name: {flaw}"
            )
        (anywhere if is_starred else whole).append(word)
    return BlockedWords(whole, anywhere)


def _flaw_of(word: str) -> str | None:
    if "*" in word:
        return "put a * at both ends of a word, or at neither"
    if strays := [each for each in word if not is_allowed(each)]:
        return f"no name has {strays[0]!r}. Write one word a line"
    if not has_letter_or_digit(word):
        return "it has no letter or digit"
    if is_attached(word[0]):
        return "it begins with a mark"
    if min(len(word), len(name_key(word))) > LONGEST:
        return f"a name has {LONGEST} characters at most"
    return None
