import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.accounts.names import clean_name, key_of_typed, name_key

SA, TA, DA, RO, COENG, II = "\u179f", "\u178f", "\u178a", "\u179a", "\u17d2", "\u17b8"


@pytest.mark.parametrize(
    "spellings",
    [
        [
            SA + COENG + TA + COENG + RO + II,
            SA + COENG + RO + COENG + TA + II,
            SA + COENG + TA + II + COENG + RO,
            SA + COENG + DA + COENG + RO + II,
        ],
        ["សុខដារា", "សុខ\u200bដារា", " សុខដារា\u200b "],
        ["Dara", "DARA", "\uff24ara"],
        ["Ren\u00e9", "Rene\u0301"],
        ["Straße", "STRASSE"],
    ],
)
def test_one_name_typed_in_several_ways_has_one_key(spellings):
    assert len({name_key(clean_name(each)) for each in spellings}) == 1


def test_names_that_look_different_stay_different():
    names = ["សុខ", "សូខ", "សុក", "dara", "da ra", "da_ra", "dará"]
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "a",
        " a ",
        "a\u200b",
        "x" * 33,
        "<b>x</b>",
        "a\nb",
        "a\0b",
        "a\u202eb",
        "😀😀",
        "a\ud800",
    ],
)
def test_what_is_no_name(name):
    with pytest.raises(ValueError, match="A username has"):
        clean_name(name)


@given(
    st.text(
        st.characters(categories=["L", "M", "Nd"])
        | st.characters(min_codepoint=0x1780, max_codepoint=0x17D3),
        min_size=2,
        max_size=32,
    )
)
def test_a_name_that_registers_also_signs_in(typed):
    try:
        name = clean_name(typed)
    except ValueError:
        return
    assert key_of_typed(typed) == key_of_typed(name) == name_key(name)
