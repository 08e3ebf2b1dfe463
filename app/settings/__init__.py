"""What an operator can set."""

from app.settings.environment import BUILT_PAGE, Settings
from app.settings.stores import parse_database_url, sqlite_url

__all__ = ["BUILT_PAGE", "Settings", "parse_database_url", "sqlite_url"]
