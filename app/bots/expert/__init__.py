"""The Expert: a small network trained by self-play, and a few plain rules that guard it."""

from app.bots.expert.player import Expert, released

__all__ = ["Expert", "released"]
