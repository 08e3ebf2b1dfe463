"""A Hearts server: the rules, three bots, live tables, accounts and a leaderboard."""

__version__ = "1.1.0"
