"""The rules for a new name, with no server."""

import json
import re
import unicodedata
from itertools import combinations, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.accounts.blocked_words import NO_WORDS, BlockedWords
from app.accounts.name_rules import reason_against
from app.accounts.names import clean_name
from app.accounts.skeletons import Skeletons
from app.accounts.suggested_names import usernames_for
from app.accounts.word_file import WordFile
from app.base.errors import SetupError

TEXTS = Path(__file__).parents[2] / "clients/web/src/text"
ORDINARY = """
    player host user test friend ខ្ញុំ 12345 Westley Eastwood admin2 Guesthouse ខ្លាធំ 李明 محمد Иван
    សុខ សូខ សុក សុខា សុខៈ សំ សុំ សាំ សិរី សីរី សឹង សឺង ស្រី ស្រែ សរី ដារា តារា ដារ៉ា បុប្ផា បុផា ចាន់ ចាន កញ្ញា កញា
    dara dara1 dara2 dara11 dara១ daara dará da_ra da-ra da__ra Mali Mall Ian Lan Nguyễn Nguyên
""".split()  # noqa: SIM905 - a list would take a line for each


def look_alike(one, other):
    return any(map(str.__eq__, Skeletons.of(one), Skeletons.of(other)))


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Dara", "D\u0430r\u0430"),
        ("dara", "D\u0410R\u0410"),
        ("coco", "\u0441\u043e\u0441\u043e"),
        ("Bopha", "\u0412opha"),
        ("heng", "\u0397ENG"),
        ("ivan", "\u0406van"),
        ("Ivan", "lvan"),
        ("bill", "BiII"),
        ("Bill", "Bi11"),
        ("sok", "S0K"),
        ("mony", "rnony"),
        ("Zo\u00eb", "Zo\u0451"),
        ("Ren\u00e9", "Ren\u00e9\u0301"),
        ("ខ្ញុំ", "ខ្ញុំ\u17c6"),
        ("ខ្ញុំ", "ខ្ញុំ\u17bb\u17c6"),
        ("ខ្ញុំ", "ខ\u17d2\u17d2ញុំ"),
        ("ខ្ញុំ", "ខ្ញ\u17d2ញុំ"),
        ("សុខ", "សុខ\u17d2"),
        ("ស្រី", "ស្រ\u0e35"),
    ],
)
def test_names_that_look_alike(name, twin):
    assert look_alike(name, twin)


def test_ordinary_names_are_allowed_and_all_differ():
    assert [name for name in ORDINARY if reason_against(clean_name(name), NO_WORDS)] == []
    assert [pair for pair in combinations(ORDINARY, 2) if look_alike(*pair)] == []


@pytest.mark.parametrize("name", ["\u17d2\u17d2", "--", "_ -", "\u17b6\u17c6", "ៗៗ", "-\u3164"])
def test_marks_and_punctuation_alone_are_no_name(name):
    assert reason_against(name, NO_WORDS) == "no_letters"


@pytest.mark.parametrize(
    "name", ["Guest", "ភ្ញៀវ", "gu\u0435st", "ADMlN", "ADM1N", "adrnin", "_admin_", "ខាង លិច", "B0t"]
)
def test_a_reserved_word_is_refused_in_any_disguise(name):
    assert reason_against(name, NO_WORDS) == "reserved"


@pytest.mark.parametrize("language", ["en", "km"])
def test_all_that_the_page_calls_a_nameless_player_is_reserved(language):
    files = (TEXTS / language).glob("*.json")
    texts = {key: text for file in files for key, text in json.loads(file.read_text()).items()}
    names = [texts[key] for key in texts if re.fullmatch(r"you|computer|seat\.\d|animal\.\w+", key)]
    assert len(names) >= 14
    assert [name for name in names if reason_against(name, NO_WORDS) != "reserved"] == []


WORDS = "ass\nbig idiot\nCaf\u00e9\nឆ្កែ\nក្ដ\n*crap*\n"
HAVE_ONE = ["ASS", "Big_Ass99", "BigAss", "a s s", "\u0430ss", "BigIdiot", "big 1diot", "CAFÉ 7"]
HAVE_ONE += ["អាឆ្កែធំ", "daraឆ្កែ", "ឆ្កែ\u17c2", "អាក្ត", "scrappy", "c-r-a-p"]
INNOCENT = ["Cassandra", "Assam", "BASS", "idiot", "cafe", "ក្ដាន់តូច", "សក្ដិ", "កែវ"]


def blocked_by(tmp_path, content):
    (tmp_path / "words.txt").write_bytes(content)
    words = WordFile(tmp_path / "words.txt").read()
    return [name for name in HAVE_ONE + INNOCENT if words.are_in(name)]


@pytest.mark.parametrize(
    "content",
    [
        WORDS.encode(),
        WORDS.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
        WORDS.replace("\n", "\r").encode(),
        ("# Rude, all!\n\n" + WORDS.replace("\n", " \t\n\u00a0\n  ")).encode(),
        WORDS.replace("\n", "\u200b\n\u200b\n\u200e").replace(" ", "\u00a0").encode(),
        unicodedata.normalize("NFD", WORDS.upper()).encode(),
    ],
    ids=["clean", "notepad", "cr", "spaces", "invisible", "capitals-decomposed"],
)
def test_the_list_finds_its_words_however_it_was_saved(tmp_path, content):
    assert blocked_by(tmp_path, content) == HAVE_ONE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WORDS.encode("utf-16"), "line 1 is not UTF-8"),
        ("ass\n".encode("utf-16-le"), "line 1 is not UTF-8"),
        ("ass\r\n\r\ncafé".encode("cp1252"), "line 3 is not UTF-8"),
        (b"ass\nfool, idiot", "line 2, 'fool, idiot', can match no name: no name has ','"),
        (b"\nidiot*", "line 2, .* both ends"),
        (b"---", "line 1, .* no letter"),
        ("\u17b6ក".encode(), "line 1, .* begins with a mark"),
        (b"x" * 33, "line 1, .* 32 characters"),
    ],
    ids=range(8),
)
def test_a_bad_list_is_refused_with_its_line(tmp_path, content, cause):
    with pytest.raises(SetupError, match=f"HEARTS_BLOCKED_WORDS_FILE: .*words.txt' {cause}"):
        blocked_by(tmp_path, content)


@pytest.mark.parametrize(
    ("suggested", "words", "username"),
    [
        ("Admin", [], r"Player \d{4}"),
        ("--", [], r"Player \d{4}"),
        ("Big Ass", ["ass"], r"Player \d{4}"),
        ("", ["player"], r"\d{4}"),
        # What is left of it once it is cut to length.
        ("x" * 28 + " assistant", ["ass"], "x" * 27 + r" \d{4}"),
    ],
)
def test_a_portals_refused_name_gives_way_to_another(suggested, words, username):
    assert re.fullmatch(username, next(usernames_for(suggested, BlockedWords(words))))


@settings(max_examples=50)
@given(st.lists(st.sampled_from(["West", "ass", "ឆ្កែ", "\u17d2", "-", " ", "x" * 27, "ﷺ"])))
def test_every_name_for_a_portals_user_passes_the_rules(parts):
    blocked = BlockedWords(["ass", "ឆ្កែ"])
    for name in islice(usernames_for("".join(parts), blocked), 3):
        assert (clean_name(name), reason_against(name, blocked)) == (name, None)
