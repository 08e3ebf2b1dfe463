import pytest

from hearts_client.backoff import Backoff
from tests.client.relay import Relay


@pytest.fixture
def pauses(monkeypatch):
    """Notes the pace and the Retry-After of each pause, and takes none."""
    asked = []
    monkeypatch.setattr(Backoff, "next_pause", lambda _, *why: asked.append(why) or 0)
    return asked


@pytest.fixture
async def relay(server):
    async with Relay(server) as made:
        yield made
