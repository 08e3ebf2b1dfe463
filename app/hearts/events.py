"""What happened because of a move. Every seat may be told every event."""

from dataclasses import dataclass

from app.hearts.cards import Card
from app.hearts.seats import BySeat, Seat


@dataclass(slots=True)
class Passed:
    seat: Seat

    def to_json(self) -> dict[str, object]:
        return {"type": "passed", "seat": self.seat}


@dataclass(slots=True)
class Played:
    seat: Seat
    card: Card

    def to_json(self) -> dict[str, object]:
        return {"type": "played", "seat": self.seat, "card": self.card.text}


@dataclass(slots=True)
class TrickWon:
    seat: Seat
    points: int

    def to_json(self) -> dict[str, object]:
        return {"type": "trick_won", "seat": self.seat, "points": self.points}


@dataclass(slots=True)
class HandScored:
    hand_no: int
    scores: BySeat[int]
    moon: Seat | None

    def to_json(self) -> dict[str, object]:
        return {
            "type": "hand_scored",
            "hand_no": self.hand_no,
            "scores": list(self.scores),
            "moon": self.moon,
        }


@dataclass(slots=True)
class MatchOver:
    winner: Seat

    def to_json(self) -> dict[str, object]:
        return {"type": "match_over", "winner": self.winner}


Event = Passed | Played | TrickWon | HandScored | MatchOver
