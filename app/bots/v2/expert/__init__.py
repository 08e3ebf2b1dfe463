"""Version 1's network, refined on playouts, with a second head that prices cards in points."""

from app.bots.v2.expert.player import Expert

__all__ = ["Expert"]
