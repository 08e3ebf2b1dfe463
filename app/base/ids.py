"""The ids of users, sessions, matches and tickets."""

import re
import secrets
import time

_ID = re.compile("[0-9a-f]{32}")


def new_id() -> str:
    """Starts with the time, so that the rows being written lie together on the disk."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"


def is_id(text: object) -> bool:
    return isinstance(text, str) and _ID.fullmatch(text) is not None
