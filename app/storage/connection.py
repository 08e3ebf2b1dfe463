"""What a query is run on, whichever the database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import CursorResult, Executable, Result, ScalarResult

from app.storage.prepared import Compiled, Prepared, Rows, Values

T = TypeVar("T")
AnyResult = Result[*tuple[Any, ...]]


class Connection(ABC):
    """Its results are fetched whole, and SQLAlchemy never begins or ends its transactions."""

    def __init__(self, sync: sqlalchemy.Connection) -> None:
        self.dialect, self._sync = sync.dialect, sync

    @abstractmethod
    async def run_sync(self, work: Callable[[sqlalchemy.Connection], T]) -> T: ...

    @abstractmethod
    async def _run(self, statement: Compiled, each: list[list[object]]) -> Rows: ...

    async def run(self, prepared: Prepared, *each: Values) -> Rows:
        """Runs it once for each set of values, in one trip, and gives all their rows."""
        rows: Rows = []
        for statement in prepared.compiled(self.dialect) if each else ():
            rows = statement.rows(await self._run(statement, [*map(statement.arguments, each)]))
        return rows

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> AnyResult:
        return await self.run_sync(lambda sync: _fetched(sync.execute(statement, values)))

    async def exec_driver_sql(self, sql: str) -> Rows:
        def fetch(sync: sqlalchemy.Connection) -> Rows:
            result = sync.exec_driver_sql(sql)
            return [*map(tuple, result)] if result.returns_rows else []

        return await self.run_sync(fetch)

    async def scalar(self, statement: Executable, values: Values | None = None) -> Any:
        return (await self.execute(statement, values)).scalar()

    async def scalars(
        self, statement: Executable, values: Values | None = None
    ) -> ScalarResult[Any]:
        return (await self.execute(statement, values)).scalars()


def _fetched(result: CursorResult[*tuple[Any, ...]]) -> AnyResult:
    return result.freeze()() if result.returns_rows else result
