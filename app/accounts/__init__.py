"""Registering and signing in, and what becomes of all that a user has."""
