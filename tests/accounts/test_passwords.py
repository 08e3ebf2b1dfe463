import unicodedata

import pytest
from argon2 import PasswordHasher
from hypothesis import given, settings
from hypothesis import strategies as st

from app.accounts import passwords
from tests.support.people import new_name, problem

KHMER = "ស្រីស្អាតណាស់"
VOWEL_FIRST = "សី្រស្អាតណាស់"
SPACED = "ស្រី\u200bស្អាត\u200bណាស់"


@pytest.fixture
def hashes_done(monkeypatch):
    """Makes hashing cheap, and lists each hash or check."""
    done = []

    class Counting(PasswordHasher):
        def hash(self, password):
            done.append(password)
            return super().hash(password)

        def verify(self, hashed, password):
            done.append(password)
            return super().verify(hashed, password)

    monkeypatch.setattr(passwords, "_ARGON2", Counting(1, 8, 1))
    return done


@pytest.mark.usefixtures("hashes_done")
@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (KHMER, VOWEL_FIRST, True),
        (KHMER, SPACED, True),
        (KHMER, "ស្រ\u200bីស្អាតណាស់", True),
        ("ស្ត្រី1234", "ស្រ្តី1234", True),
        ("caf\u00e9 au lait", "cafe\u0301\u00a0au lait", True),
        ("\ud800 unpaired", "\ud800 un\u200bpaired", True),
        ("Capital letter", "capital letter", False),
        ("with a space", "with a space ", False),
        ("squared x\u00b2", "squared x2", False),
        ("12345678", "១២៣៤៥៦៧៨", False),
        (KHMER, "ស្រិស្អាតណាស់", False),
        ("\u200b" * 8, "", False),
    ],
    ids=range(12),
)
def test_only_passwords_that_look_the_same_match(one, other, is_same):
    for chosen, typed in ((one, other), (other, one)):
        assert bool(passwords.verify_password(passwords.hash_password(chosen), typed)) == is_same


@pytest.mark.usefixtures("hashes_done")
@settings(max_examples=200)
@given(st.text(st.characters() | st.sampled_from(KHMER + "e\u0301\u0323"), min_size=1), st.data())
def test_any_password_matches_decomposed_and_with_a_zero_width_space(text, data):
    typed = unicodedata.normalize("NFD", chosen := f"{text}!")
    place = data.draw(st.integers(0, len(typed)))
    hashed = passwords.hash_password(chosen)
    assert passwords.verify_password(hashed, f"{typed[:place]}\u200b{typed[place:]}") == hashed


@pytest.mark.parametrize("guess", ["a wrong guess", VOWEL_FIRST + "?"])
def test_a_wrong_password_is_the_same_work_with_any_hash_or_none(hashes_done, guess):
    work = []
    for hashed in (None, passwords.hash_password(SPACED), PasswordHasher(1, 8, 1).hash(SPACED)):
        hashes_done.clear()
        assert passwords.verify_password(hashed, guess) is None
        work.append(len(hashes_done))
    assert work[0] == work[1] == work[2] > 0


async def test_a_password_hashed_as_it_was_typed_works_and_then_matches_any_typing(
    server, member, visitor
):
    name = new_name()
    owner, released = await member(server, name), PasswordHasher(2, 19 * 1024, 1).hash(SPACED)
    await server.execute(f"UPDATE users SET password_hash = '{released}' WHERE username = '{name}'")
    for typed in (SPACED, KHMER, VOWEL_FIRST, SPACED):
        assert (await visitor(server).login(name, typed)).username == name
    with problem(401, "bad_credentials"):
        await visitor(server).login(name, KHMER[:-1])
    assert (await owner.me()).username == name
