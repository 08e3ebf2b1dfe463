"""The Expert: a small network trained by self-play, and a few plain rules that guard it."""

from app.bots.v1.expert.player import Expert

__all__ = ["Expert"]
