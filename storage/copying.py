"""Copying a whole database, of either kind, into an empty one of either kind.

The tables are those that the migrations build, so a new one is copied without being named here. Rows pass in small
batches from one snapshot into one transaction. SQLite's triggers file the events in its search index as they arrive.
"""

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import JSON, Connection, MetaData, Row, Table, Text, bindparam, cast, func, literal, or_, select
from sqlalchemy.types import NullType

from storage.database import Database, open_database
from storage.errors import StorageError
from storage.location import locate
from storage.migrations import VERSION_TABLE
from storage.search import INDEX_TABLE

# A row may hold a page's body, so this bounds the memory of a copy.
_BATCH = 200

_Batch = Sequence[Row[*tuple[Any, ...]]]


def copy_database(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> dict[str, int]:
    """Returns the number of rows in each table."""
    with open_database(source, create=False) as original, _opened_target(target) as copy, copy.writing() as session:
        connection = session.connection()
        tables = _tables(connection)
        if any(connection.scalar(select(literal(1)).select_from(table).limit(1)) for table in tables):
            raise StorageError(f"the database {copy.location} already holds data; name a new file or an empty database")
        counts = {table.name: 0 for table in tables}
        with closing(_batches(original, tables)) as batches:
            for table, rows, is_second_pass in batches:
                if is_second_pass:
                    _link(connection, table, rows)
                else:
                    unlinked = dict.fromkeys(_self_references(table))
                    connection.execute(table.insert(), [row._asdict() | unlinked for row in rows])
                    counts[table.name] += len(rows)
        if not copy.location.path:
            _continue_sequences(connection, tables)
        return counts


@contextmanager
def _opened_target(target: str | os.PathLike[str]) -> Iterator[Database]:
    """A new file gets its name only when it is whole, so that a failed backup cannot pass for one."""
    path = locate(target).path
    try:
        if path is None or path.exists():
            with open_database(target) as database:
                yield database
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f"{path.name}.", suffix=".partial", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with open_database(draft) as database:
                yield database
            # Closing folds the log into the file, and says nothing if it cannot.
            if _log_of(draft).exists():
                raise StorageError(f"the database {path} cannot be written: the disk is full or failing")
            if path.exists():
                raise StorageError(f"the database {path} was made by another program during the copy")
            _log_of(path).unlink(missing_ok=True)  # a deleted database's, which would be replayed over this one
            draft.rename(path)
    except OSError as error:
        raise StorageError(f"the database {path} cannot be written: {error.strerror}") from error


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _tables(connection: Connection) -> list[Table]:
    """Each after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != VERSION_TABLE and not name.startswith(INDEX_TABLE))
    for table in metadata.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = NullType()  # passed on as text: parsing is slow, and would confuse null with NULL
    return metadata.sorted_tables


def _batches(database: Database, tables: list[Table]) -> Generator[tuple[Table, _Batch, bool], None, None]:
    """Each table's rows, then once more those that refer to others of their own table."""
    with database.reading() as session:
        connection, streaming = session.connection(), {"yield_per": _BATCH}
        originals = {table.name: table for table in _tables(connection)}
        for table in tables:
            original = originals[table.name]
            columns = (cast(each, Text) if isinstance(each.type, NullType) else each for each in original.columns)
            passes = {False: select(*columns).order_by(*original.primary_key)}
            if references := [original.c[name] for name in _self_references(table)]:
                is_linked = or_(*(column.is_not(None) for column in references))
                passes[True] = select(*original.primary_key, *references).where(is_linked)
            for is_second_pass, statement in passes.items():
                with connection.execute(statement, execution_options=streaming) as result:
                    yield from ((table, rows, is_second_pass) for rows in result.partitions())


def _self_references(table: Table) -> list[str]:
    """Such a column may name a row that comes later, so it is filled in when all have arrived."""
    return [key.parent.name for key in table.foreign_keys if key.column.table is table]


def _link(connection: Connection, table: Table, rows: _Batch) -> None:
    statement = table.update().where(*(column == bindparam(f"_{column.name}") for column in table.primary_key))
    names = [f"_{name}" if table.c[name].primary_key else name for name in rows[0]._fields]
    connection.execute(statement, [dict(zip(names, row, strict=True)) for row in rows])


def _continue_sequences(connection: Connection, tables: list[Table]) -> None:
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))
