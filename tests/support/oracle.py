"""Hands refereed by OpenSpiel, and deal vectors, from a folder beside the checkout."""

import json
import os
from pathlib import Path

import pytest

ORACLE = Path(__file__).resolve().parents[3] / "shared" / "oracle"


def oracle(name):
    path = ORACLE / name
    if not path.exists():
        reason = f"the reference data ../shared/oracle/{name} is not beside this checkout"
        if os.environ.get("REQUIRE_ORACLE"):
            pytest.fail(reason)
        pytest.skip(reason)
    return [json.loads(line) for line in path.read_text().splitlines()]
