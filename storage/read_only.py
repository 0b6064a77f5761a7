"""Opening a database so that the database itself refuses to be written."""

import os
import sqlite3

from sqlalchemy import event

from storage import migrations, postgresql
from storage.database import Database, check_file, sqlite_engine
from storage.errors import StorageError
from storage.location import locate


def open_read_only(location: str | os.PathLike[str] | None = None) -> Database:
    """Like `open_database`, but nothing is created or migrated."""
    place = locate(location)
    if place.path:
        check_file(place.path, create=False)
        engine = sqlite_engine(place)
        event.listen(engine, "connect", _refuse_writes)
    else:
        engine = postgresql.server_engine(place).execution_options(postgresql_readonly=True)
    database = Database(place, engine)
    try:
        with database.reading() as session:
            if not migrations.is_current(session.connection(), str(place)):
                raise StorageError(f"the database {place} is empty or older; run `moyooshi query` once to update it")
    except BaseException:
        database.close()
        raise
    return database


def _refuse_writes(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA query_only = ON")
