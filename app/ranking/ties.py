"""Counts the players at each value of a board, which gives any rank without counting those ahead.

Nearly every win changes some count that other wins change too. So that none waits for another,
each only adds its changes to `tie_changes`. A reader sums both tables, and a chore folds the one
into the other.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec
from sqlalchemy import Integer, bindparam, delete, select

from app.base.ids import new_id
from app.ranking.schema import tie_changes, ties
from app.storage.connection import Connection
from app.storage.database import Database
from app.storage.prepared import Prepared, merged_row, whole_row

Tie = tuple[str, str, int]
"""A board, a sort and a value."""

FOLDED_AT_ONCE = 100
_FOLDING = "folding ties"
_KEY = ties.primary_key.columns.keys()
_decode = msgspec.json.Decoder(list[tuple[str, int, int]]).decode

_ADD = merged_row(ties, lambda new: {"players": ties.c.players + new.players})
_DROP_IF_EMPTY = Prepared(delete(ties).filter_by(players=0, **{k: bindparam(k) for k in _KEY}))
_TIES = Prepared(
    select(ties.c.value, ties.c.players).filter_by(board=bindparam("board"), sort=bindparam("sort"))
)
_NOTE = Prepared(whole_row(tie_changes))
_NOTED = Prepared(select(tie_changes.c.changes).filter_by(board=bindparam("board")))
_ANY = Prepared(select(tie_changes.c.id).limit(1))
_SOME = Prepared(select(tie_changes).limit(bindparam("most", type_=Integer)))
_FORGET = Prepared(delete(tie_changes).filter_by(board=bindparam("board"), id=bindparam("id")))


async def change_ties(connection: Connection, changes: Mapping[Tie, int]) -> None:
    by_board, change_id = defaultdict(list), new_id()
    for (board, sort, value), players in changes.items():
        if players:
            by_board[board].append((sort, value, players))
    rows = (
        {"board": board, "id": change_id, "changes": msgspec.json.encode(own).decode()}
        for board, own in by_board.items()
    )
    await connection.run(_NOTE, *rows)


async def read_ties(snapshot: Connection, board: str, sort: str) -> list[tuple[int, int]]:
    """Each value that somebody has, lowest first, with how many have it."""
    counts = {row[0]: row[1] for row in await snapshot.run(_TIES, {"board": board, "sort": sort})}
    for (changes,) in await snapshot.run(_NOTED, {"board": board}):
        for its_sort, value, players in _decode(changes):
            if its_sort == sort:
                counts[value] = counts.get(value, 0) + players
    return sorted(tie for tie in counts.items() if tie[1])


async def fold_ties(database: Database) -> None:
    async with database.read() as connection:
        has_more = bool(await connection.run(_ANY, {}))
    while has_more:
        async with database.write(_FOLDING) as connection:
            has_more = await _fold_some(connection) == FOLDED_AT_ONCE


async def _fold_some(connection: Connection) -> int:
    noted, sums = await connection.run(_SOME, {"most": FOLDED_AT_ONCE}), Counter[Tie]()
    for board, _, changes in noted:
        for sort, value, players in _decode(changes):
            sums[board, sort, value] += players
    rows = [dict(zip(_KEY, tie, strict=True), players=sums[tie]) for tie in sums if sums[tie]]
    await connection.run(_ADD, *rows)
    # Changes are folded in any order, so a count can reach nothing from either side.
    await connection.run(_DROP_IF_EMPTY, *rows)
    await connection.run(_FORGET, *({"board": board, "id": key} for board, key, _ in noted))
    return len(noted)
