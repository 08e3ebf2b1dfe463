"""A statement that SQLAlchemy compiles once, and that then goes straight to the driver.

It is for what runs at every move, hello or ending, where SQLAlchemy's own work around a
statement costs several times the statement.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import BindParameter, Boolean, Dialect, Insert, Select, Table, bindparam, insert
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.dml import UpdateBase

from app.storage.schema import Moment, microseconds_of, moment_at

Values = Mapping[str, object]
Rows = Sequence[Sequence[Any]]
_Statement = Select[*tuple[Any, ...]] | UpdateBase
_Changes = list[tuple[int, Callable[[Any], object]]]


class Prepared:
    """Its values can hold no list for an `IN`, and it fills in no column's default."""

    def __init__(self, statement: _Statement, on_postgres: _Statement | None = None) -> None:
        self._statements = {
            "sqlite": [statement],
            "postgresql": [statement if on_postgres is None else on_postgres],
        }
        self._compiled: dict[str, list[Compiled]] = {}

    @staticmethod
    def together(*inserts: Insert) -> "Prepared":
        """PostgreSQL gets them as one statement, which saves a trip for each."""
        *others, last = inserts
        prepared = Prepared(last, on_postgres=last.add_cte(*(each.cte() for each in others)))
        prepared._statements["sqlite"] = [*inserts]
        return prepared

    def compiled(self, dialect: Dialect) -> list["Compiled"]:
        if (name := dialect.name) not in self._compiled:
            self._compiled[name] = [Compiled(each, dialect) for each in self._statements[name]]
        return self._compiled[name]


class Compiled:
    def __init__(self, statement: _Statement, dialect: Dialect) -> None:
        compiled = _compile(statement, dialect)
        self.sql, self._names = compiled.string, compiled.positiontup or []
        binds = [compiled.binds[name] for name in self._names]
        self._on_way_in: _Changes = [
            (place, microseconds_of) for place, b in enumerate(binds) if isinstance(b.type, Moment)
        ]
        columns = statement.exported_columns
        self.returns_rows = bool(len(columns))
        self._on_way_out: _Changes = [
            (place, moment_at if isinstance(column.type, Moment) else bool)
            for place, column in enumerate(columns)
            if isinstance(column.type, Moment | Boolean)
        ]

    def arguments(self, values: Values) -> list[object]:
        return _changed([values[name] for name in self._names], self._on_way_in)

    def rows(self, fetched: Rows) -> Rows:
        changes = self._on_way_out
        return [_changed(list(row), changes) for row in fetched] if changes else fetched


def whole_row(table: Table) -> Insert:
    """An insert that takes a value for each column."""
    return insert(table).values(_each_column(table))


def merged_row(
    table: Table, changes: Callable[[Any], dict[str, Any]], values: dict[str, Any] | None = None
) -> Prepared:
    """The same, but a row with that key gets the `changes` that follow from the new columns."""
    on_sqlite, on_postgres = (
        start.values(values or _each_column(table)).on_conflict_do_update(
            index_elements=table.primary_key.columns, set_=changes(start.excluded)
        )
        for start in (sqlite.insert(table), postgresql.insert(table))
    )
    return Prepared(on_sqlite, on_postgres)


def replaced_row(table: Table) -> Prepared:
    """The same, where a row with that key gets all the new values."""
    names = [column.name for column in table.c if not column.primary_key]
    return merged_row(table, lambda new: {name: new[name] for name in names})


def _each_column(table: Table) -> dict[Any, Any]:
    return {column: bindparam(column.name) for column in table.c}


def _compile(statement: _Statement, dialect: Dialect) -> SQLCompiler:
    """Constants are written into the text, where the planner can use them."""

    class Compiler(dialect.statement_compiler):  # type: ignore[name-defined,misc]
        def visit_bindparam(self, bind: BindParameter[Any], **how: Any) -> Any:
            return super().visit_bindparam(bind, **how | {"literal_binds": not bind.required})

    return Compiler(dialect, statement)


def _changed(row: list[Any], changes: _Changes) -> list[Any]:
    for place, change in changes:
        if row[place] is not None:
            row[place] = change(row[place])
    return row
