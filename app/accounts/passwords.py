"""Argon2 hashes of passwords, which match however the same-looking text was typed."""

import unicodedata

import pheasa
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.accounts.names import ZERO_WIDTH_SPACES

SHORTEST, LONGEST = 8, 256
_LONGEST_DECOMPOSED = 4 * LONGEST
_SPACES = ZERO_WIDTH_SPACES | {ord("\N{NO-BREAK SPACE}"): " "}
# OWASP's settings for a small server: 19 MiB and some 30 ms a hash.
_ARGON2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def check_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise ValueError(f"A password has {SHORTEST} to {LONGEST} characters.")
    return password


def hash_password(password: str) -> str:
    return _ARGON2.hash(_bytes_of(_one_spelling(password)))


def verify_password(hashed: str | None, typed: str) -> str | None:
    """If the password is right, the hash to keep: a new one, if it was hashed as it was typed.

    The first release hashed them so. A wrong password takes the same work whichever hash it is
    tried against, or none, so the time taken does not tell whether an account exists.
    """
    spelling = _one_spelling(typed)
    if _matches(hashed, spelling):
        return hashed
    if spelling != typed and _matches(hashed, typed):
        return hash_password(typed)
    return None


def _one_spelling(typed: str) -> str:
    """Hashes of this are stored, so a change here locks people out."""
    visible = typed.translate(_SPACES)
    if not 0 < len(visible) <= _LONGEST_DECOMPOSED:
        return typed
    return str(pheasa.normalize(unicodedata.normalize("NFC", visible)))


def _matches(hashed: str | None, password: str) -> bool:
    if hashed is None:
        _ARGON2.hash(_bytes_of(password))
        return False
    try:
        return _ARGON2.verify(hashed, _bytes_of(password))
    except VerificationError:
        return False


def _bytes_of(password: str) -> bytes:
    return password.encode(errors="surrogatepass")
