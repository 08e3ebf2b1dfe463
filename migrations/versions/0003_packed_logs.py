"""Packs every log, folds those that have ended, and moves offline matches in with the others.

It has its own copy of the packed format, which must stay as it is when the server's changes.
"""

import time
from collections import defaultdict
from collections.abc import Container
from functools import cache
from hashlib import sha256

from alembic import op
from sqlalchemy import Connection, text

revision = "0003"
down_revision = "0002"

MATCHES_AT_ONCE = 500
_DECK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def convert_some(connection: Connection) -> int:
    for table, convert in (("unconverted", _convert_online), ("offline_matches", _convert_offline)):
        some = text(f"SELECT id FROM {table} ORDER BY id LIMIT {MATCHES_AT_ONCE}")
        if ids := connection.scalars(some).all():
            span = {"first": ids[0], "last": ids[-1]}
            convert(connection, span)
            connection.execute(text(f"DELETE FROM {table} WHERE id BETWEEN :first AND :last"), span)
            break
    left = "SELECT (SELECT count(*) FROM unconverted) + (SELECT count(*) FROM offline_matches)"
    return int(connection.scalar(text(left)))


def upgrade() -> None:
    for table in ("unconverted", "text_moves", "offline_matches"):
        op.drop_table(table)
    # Each win used to take its player off the boards of past periods. The server counts them anew.
    op.execute("INSERT INTO facts (name, value) VALUES ('recount_after', '')")


def _convert_online(connection: Connection, span: dict[str, str]) -> None:
    within = "BETWEEN :first AND :last"
    texts, sitters, owned = defaultdict(list), defaultdict(set), set()
    rows = f"SELECT match_id, plays FROM text_moves WHERE match_id {within} ORDER BY match_id, seq"
    for match_id, plays in connection.execute(text(rows), span).all():
        texts[match_id].append(plays)
    seats = f"SELECT match_id, seat, user_id FROM seats WHERE match_id {within}"
    for match_id, seat, user_id in connection.execute(text(seats), span):
        sitters[match_id].add(str(seat))
        if user_id:
            owned.add(match_id)

    by_fate = defaultdict(list)
    matches = f"SELECT id, status FROM matches WHERE id {within}"
    for match_id, status in connection.execute(text(matches), span):
        log = _packed(" ".join(texts[match_id]), sitters[match_id])
        row = {"id": match_id, "log": log, "now": time.time_ns() // 1000}
        by_fate[status if match_id in owned else "erased"].append(row)
    for statement, chosen in (
        ("UPDATE matches SET log = :log WHERE id = :id", by_fate["over"] + by_fate["abandoned"]),
        ("INSERT INTO open_logs (match_id, opened_at) VALUES (:id, :now)", by_fate["playing"]),
        (
            "INSERT INTO moves (match_id, seq, log) VALUES (:id, 0, :log)",
            [row for row in by_fate["playing"] if texts[row["id"]]],
        ),
        # Everyone who sat in these has deleted their account.
        ("DELETE FROM seats WHERE match_id = :id", by_fate["erased"]),
        ("DELETE FROM matches WHERE id = :id", by_fate["erased"]),
    ):
        if chosen:
            connection.execute(text(statement), chosen)
    connection.execute(text(f"DELETE FROM text_moves WHERE match_id {within}"), span)


def _convert_offline(connection: Connection, span: dict[str, str]) -> None:
    played = """
        SELECT id, ticket_id, ticket_index, plays, user_id, difficulty, finished_at,
            (SELECT seed FROM tickets WHERE tickets.id = ticket_id) AS ticket_seed
        FROM offline_matches JOIN results ON match_id = id WHERE id BETWEEN :first AND :last
    """
    rows = [
        row._asdict()
        | {
            "seed": sha256(f"{row.ticket_seed}:{row.ticket_index}".encode()).hexdigest(),
            "log": _packed(row.plays, {"0"}),
            "no": False,
        }
        for row in connection.execute(text(played), span)
    ]
    match = """
        INSERT INTO matches (id, kind, seed, difficulty, bots, humans, practice, turn_seconds,
            status, revision, created_at, ticket_id, ticket_index, log)
        VALUES (:id, 'ranked', :seed, :difficulty, 1, 1, :no, 45,
            'over', 0, :finished_at, :ticket_id, :ticket_index, :log)
    """
    seat = """
        INSERT INTO seats (match_id, seat, user_id, seated_at, has_left, openings)
        VALUES (:id, 0, :user_id, :finished_at, :no, 0)
    """
    for statement in (match, seat) if rows else ():
        connection.execute(text(statement), rows)


def _packed(plays: str, sitters: Container[str]) -> bytes:
    """In the text, `0:AH,KH,QS` is a pass, `1:5C` a play, and `2:4D*` a stand-in's."""
    words = plays.split()
    bits = ["0" if word[0] in sitters and word[-1] != "*" else "1" for word in reversed(words)]
    by_bots = int("".join(bits) or "0", 2).to_bytes((len(words) + 7) // 8, "little")
    return b"".join(map(_codes, words)) + b"\xff" + by_bots


@cache
def _codes(word: str) -> bytes:
    seat, cards = int(word[0]), [_DECK.index(card) for card in word[2:].rstrip("*").split(",")]
    return bytes([64 * seat + cards[0]] if len(cards) == 1 else [64 * seat + 62, *cards])
