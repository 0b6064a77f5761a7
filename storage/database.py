"""Opening the database, and transactions on it. Every failure leaves as a one-line StorageError."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, Engine, create_engine, event, func, select
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from storage import migrations
from storage.errors import StorageError
from storage.location import Location, locate

# Storing a page holds the lock for milliseconds. Whoever holds it this long is not going to let go.
BUSY_SECONDS = 15.0
# Any number that other programs on the same PostgreSQL database are unlikely to lock.
_WRITERS_LOCK = int.from_bytes(b"moyooshi")

_SQLITE_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is locked by another program; close that program and try again",
    sqlite3.SQLITE_NOTADB: "is not a database file",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_READONLY: "cannot be written: it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that you may read and write it and its folder",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full",
}


class Database:
    def __init__(self, location: Location, engine: Engine) -> None:
        self.location = location
        self._engine = engine

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._plain_errors(), Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, committed on leaving. Writers take turns, so what it reads stays true."""
        with self._plain_errors(), Session(self._engine.execution_options(writing=True)) as session, session.begin():
            if not self.location.path:
                session.execute(select(func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            yield session

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(self) -> None:
        """Nothing is written, not even the journal mode, before the database is known to be ours."""
        with self.reading() as session:
            is_current = migrations.is_current(session.connection(), str(self.location))
        if is_current:
            return
        if self.location.path:
            with self._plain_errors():
                _use_write_ahead_log(self.location.path)
        with self.writing() as session:
            if not migrations.is_current(session.connection(), str(self.location)):
                migrations.upgrade(session.connection())

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = self.location.without_secrets(str(cause).strip().partition("\n")[0])
            trouble = _SQLITE_TROUBLES.get(_primary_code(cause), f"failed: {reason}")
            raise StorageError(f"the database {self.location} {trouble}") from error


def open_database(location: str | os.PathLike[str] | None = None, *, create: bool = True) -> Database:
    """Open a path or URL and bring its schema up to date. None means MOYOOSHI_DB, then the default."""
    place = locate(location)
    if place.path:
        _check_file(place.path, create=create)
    database = Database(place, _sqlite_engine(place) if place.path else _server_engine(place))
    try:
        database._prepare()
    except BaseException:
        database.close()
        raise
    return database


def _check_file(path: Path, *, create: bool) -> None:
    try:
        if path.is_dir():
            raise StorageError(f"the database {path} is a folder; name a file, such as {path / 'moyooshi.db'}")
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            raise StorageError(f"there is no database at {path}; `moyooshi crawl URL` makes and fills one")
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if path.exists() and path.stat().st_size == 1:
            raise StorageError(f"the database {path} {_SQLITE_TROUBLES[sqlite3.SQLITE_NOTADB]}")
    except OSError as error:
        raise StorageError(f"the database {path} cannot be opened: {error.strerror}: {error.filename}") from error


def _sqlite_engine(location: Location) -> Engine:
    engine = create_engine(location.url, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # leaves BEGIN to `begin`
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine


def _server_engine(location: Location) -> Engine:
    try:
        return create_engine(location.url, pool_pre_ping=True)
    except ImportError as error:
        raise StorageError(f"the database {location} needs the driver {error.name}, which is not installed") from None
    except ArgumentError:
        raise StorageError(f"the database URL names an unknown driver or option: {location}") from None


def _use_write_ahead_log(path: Path) -> None:
    """SQLite does not wait for the lock when two programs change the journal mode at once, so this does."""
    deadline = time.monotonic() + BUSY_SECONDS
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def _primary_code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
