"""Codes that people read out and type: a table's, and an account's recovery code."""

import secrets
import unicodedata

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that pass for digits."""
_LONGEST_TYPED = 200
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str | None:
    """The code that was meant, whatever the case, spacing and digits. None if it can be no code."""
    if len(typed) > _LONGEST_TYPED:
        return None
    code = "".join(
        str(unicodedata.decimal(character, character))
        for character in typed.upper().translate(_LOOK_ALIKES)
        if not character.isspace() and unicodedata.category(character) not in ("Cf", "Pd")
    )
    return code if set(code) <= set(ALPHABET) else None
