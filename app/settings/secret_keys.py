"""The secrets that an operator gives, and the one that a node makes for itself."""

import os
import secrets
import tempfile
from pathlib import Path

from app.base.errors import SetupError

SHORTEST_SECRET = 32


def check_length(secret: str) -> None:
    if len(os.fsencode(secret)) < SHORTEST_SECRET:
        raise ValueError(f"the secret needs at least {SHORTEST_SECRET} bytes.")


def check_fits_a_header(secret: str) -> None:
    if secret != secret.strip() or not secret.isprintable():
        raise ValueError("it is sent in a header, so it can have no line break or outer space.")


def check_is_no_public_key(secret: str) -> None:
    """PyJWT would refuse it only at the first sign-in."""
    import jwt

    try:
        jwt.get_algorithm_by_name("HS256").prepare_key(os.fsencode(secret))
    except jwt.InvalidKeyError:
        raise ValueError(
            "this is a key file and no shared secret; for public keys set HEARTS_PORTAL_JWKS_URL."
        ) from None


def kept_secret(path: Path) -> bytes:
    """It is made on first use."""
    try:
        if not path.exists():
            _write_new_secret(path)
        secret = path.read_bytes().strip()
    except OSError as error:
        raise SetupError(f"Cannot keep the secret in {path}: {error.strerror}.") from None
    if len(secret) < SHORTEST_SECRET:
        raise SetupError(f"The secret in {path} is too short. Delete the file for a new one.")
    return secret


def _write_new_secret(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Renamed once it is whole, so that a crash cannot leave half a secret.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(secrets.token_hex(SHORTEST_SECRET) + "\n")
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
