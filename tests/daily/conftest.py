from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.servers import Server


class Calendar:
    """Servers on one database, in zones that are a whole day apart and not near midnight."""

    def __init__(self, folder, database_url):
        self._folder, self._database_url = folder, database_url
        behind = next(hours for hours in (10, 11) if (datetime.now(UTC).hour - hours) % 24 != 23)
        self._zones = {"today": f"Etc/GMT+{behind}", "tomorrow": f"Etc/GMT-{24 - behind}"}
        self.zone = ZoneInfo(self._zones["today"])
        self.today = datetime.now(self.zone).date()

    def server(self, day="today", name="node", **settings):
        chosen = {"database_url": self._database_url, "timezone": self._zones[day]}
        return Server(self._folder / name, **chosen | settings)


@pytest.fixture
def calendar(tmp_path, new_database_url):
    return Calendar(tmp_path, new_database_url)
