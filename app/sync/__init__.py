"""Tickets for offline play, and checking its results by replay."""
