"""What a device says that it played, and the match that this comes to."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct

from app.bots import Level, bot_for
from app.hearts import Card, CardSet, IllegalMoveError, Match, Move
from app.hearts.hand import PASS_SIZE
from app.hearts.seats import SOUTH
from app.matches.packing import Logged, pack
from app.matches.replay import Replay
from app.sync.bodies import MATCHES_A_TICKET, Refusal, RefusedError


class Claim(Struct):
    index: Annotated[int, Meta(ge=0, lt=MATCHES_A_TICKET)]
    difficulty: Level
    bots: Annotated[int, Meta(ge=1)]
    moves: list[str | Annotated[list[str], Meta(min_length=PASS_SIZE, max_length=PASS_SIZE)]]
    played_at: Annotated[datetime, Meta(tz=True)] | None = None

    def __post_init__(self) -> None:
        self.parsed_moves()
        try:
            self.played_at = self.played_at and self.played_at.astimezone(UTC)
        except OverflowError:
            raise ValueError("`played_at` is outside the years 1 to 9999") from None

    def parsed_moves(self) -> list[Move]:
        return [
            Card.parse(move) if isinstance(move, str) else CardSet.of(map(Card.parse, move))
            for move in self.moves
        ]

    def play_out(self, seed: str) -> tuple[Match, bytes]:
        """The finished match and its whole log, packed to leave the worker's process cheaply."""
        replay, bot = Replay(Match.start(seed), people=[SOUTH]), bot_for(self.difficulty, self.bots)
        replay.add_replies(bot)
        for number, move in enumerate(self.parsed_moves(), 1):
            try:
                replay.add(Logged(SOUTH, move))
            except IllegalMoveError as error:
                raise RefusedError(Refusal.ILLEGAL_MOVE, f"Move {number}: {error}") from None
            replay.add_replies(bot)
        if replay.match.winner is None:
            raise RefusedError(Refusal.UNFINISHED, "The moves end before the match does.")
        return replay.match, pack(replay.log)
