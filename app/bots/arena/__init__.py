"""Plays two contestants against each other on duplicate deals."""
