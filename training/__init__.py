"""Trains the Expert by self-play. Serving never needs it: run `python -m training --help`."""
