"""Reads and adds many rows with one statement that is built once.

Building a statement costs SQLAlchemy several times what running it costs the database, and so does passing a new row
through the session.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    CompoundSelect,
    Date,
    DateTime,
    Dialect,
    FunctionElement,
    Row,
    Select,
    SQLColumnExpression,
    Table,
    Time,
    TypeDecorator,
    bindparam,
    insert,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import NullType

# Well under any database's limit on the parameters of one statement.
_BATCH = 400
# SQLite writes out its search index after each statement, and must prepare one anew for each number of rows.
_ROWS_A_STATEMENT = 32
# A page's rows share a few values of these types, which are slow to spell.
_REPEATING = (Boolean, Date, DateTime, Time)

_Item = TypeVar("_Item")
_Columns = TypeVarTuple("_Columns")
_Encoder = Callable[[Any], Any]


def batches(items: Sequence[_Item], size: int = _BATCH) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def among(column: SQLColumnExpression[Any], parameter: str) -> ColumnElement[bool]:
    """Like `in_`, but any number of integers or keys make one parameter, so the statement stays the same."""
    return _Among(column, bindparam(parameter, type_=_Listed())).as_comparison(1, 2)


def rows_of(
    session: Session, statement: Select[*_Columns] | CompoundSelect[*_Columns], **parameters: object
) -> Sequence[Row[*_Columns]]:
    """Cheaper than the session's own `execute`, but it does not see what the session has yet to flush."""
    return session.connection().execute(statement, parameters).all()


def next_ids(session: Session, table: Table, count: int) -> Sequence[int]:
    """For rows that are inserted next. Writers take turns, so nobody else takes them meanwhile."""
    connection = session.connection()
    if connection.dialect.name == "sqlite":
        last = connection.exec_driver_sql(f"SELECT max(id) FROM {table.name}").scalar() or 0
        return range(last + 1, last + 1 + count)
    drawn = f"SELECT nextval(pg_get_serial_sequence('{table.name}', 'id')) FROM generate_series(1, %(count)s)"
    return connection.exec_driver_sql(drawn, {"count": count}).scalars().all()


def insert_rows(session: Session, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row gives every column. The session learns nothing of them."""
    if not rows:
        return
    connection, keys = session.connection(), table.columns.keys()
    if connection.dialect.name != "sqlite":
        connection.execute(insert(table), [{key: row[key] for key in keys} for row in rows])
        return
    values, width = list(chain.from_iterable(map(itemgetter(*keys), rows))), len(keys)
    for place, encode in _encoders(table, connection.dialect):
        values[place::width] = map(encode, values[place::width])
    whole = len(values) - len(values) % (size := width * _ROWS_A_STATEMENT)
    if whole:
        connection.exec_driver_sql(
            _insertion(table, _ROWS_A_STATEMENT), list(map(tuple, batches(values[:whole], size)))
        )
    if rest := tuple(values[whole:]):
        connection.exec_driver_sql(_insertion(table, len(rest) // width), rest)


@cache
def _insertion(table: Table, count: int) -> str:
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    row = f"({','.join('?' * len(table.columns))})"
    return f"INSERT INTO {table.name} ({names}) VALUES {','.join([row] * count)}"


@lru_cache(maxsize=32)
def _encoders(table: Table, dialect: Dialect) -> list[tuple[int, _Encoder]]:
    """The places of the columns whose values the driver does not take as they are."""
    return [
        (place, lru_cache(maxsize=1024)(encode) if isinstance(column.type, _REPEATING) else encode)
        for place, column in enumerate(table.columns)
        if (encode := column.type.dialect_impl(dialect).bind_processor(dialect))
    ]


class _Listed(TypeDecorator[Any]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return json.dumps(list(value)) if dialect.name == "sqlite" else list(value)


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _compile_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, listed = element.clauses
    tested, values = compiler.process(column, **options), compiler.process(listed, **options)
    if compiler.dialect.name == "sqlite":
        return f"{tested} IN (SELECT value FROM json_each({values}))"
    return f"{tested} = ANY({values}::{column.type.compile(compiler.dialect)}[])"
