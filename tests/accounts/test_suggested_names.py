import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.accounts.names import clean_name
from app.accounts.suggested_names import usernames_for

AWKWARD = "aក\u17d2\u17b8\u17b4\u0301\u200b\u200d\u3164\ufe0f\ufdfa \t\0\ud800@'_-😀"


@pytest.mark.parametrize(
    ("suggested", "username"),
    [
        ("Dara", "Dara"),
        ("  សុខ\u200bដារា  ", "សុខដារា"),
        ("12345", "12345"),
        ("sok.dara@example.org", "sok dara"),
        ("@dara", "dara"),
        ("O'Neil,\tJr.", "ONeil Jr"),
        ("<b>Dara</b>", "b Dara b"),
        ("Da\0ra\u202e", "Da ra"),
        ("❤\ufe0fDara 👩\u200d💻", "Dara"),
        ("x" * 1000, "x" * 32),
        # Six characters each, so the sixth does not fit.
        ("ស្ត្រី" * 6, "ស្ត្រី" * 5),
        ("A", r"A \d{4}"),
        ("", r"Player \d{4}"),
        ("\u3164\u3164", r"Player \d{4}"),
    ],
    ids=range(14),
)
def test_the_first_username_is_as_near_as_the_rules_allow(suggested, username):
    assert re.fullmatch(username, next(usernames_for(suggested)))


@given(st.text(max_size=60) | st.lists(st.sampled_from(AWKWARD), max_size=60).map("".join))
def test_every_username_could_have_been_registered(suggested):
    usernames = list(islice(usernames_for(suggested), 8))
    assert [clean_name(each) for each in usernames] == usernames
    assert len(set(usernames)) > 4
