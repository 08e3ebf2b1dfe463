"""Finished matches that anyone with the link may watch."""
