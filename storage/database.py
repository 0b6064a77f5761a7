"""Opening the database, and transactions on it. Every failure leaves as a one-line StorageError."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Engine, Executable, Row, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from storage import migrations, postgresql
from storage.errors import LOCKED, ConnectionLostError, StorageError
from storage.location import Location, locate

# Storing a page holds the lock for milliseconds. Whoever holds it this long is not going to let go.
BUSY_SECONDS = 15.0
# Each attempt waits for the server to return. A write that loses this many connections may itself be the cause.
_ATTEMPTS = 3
# Kept prepared. Each table's insertion has a form for each number of rows.
_STATEMENTS = 400
# Each page that a commit logs costs two system calls. At twice SQLite's usual size, a crawl logs far fewer.
_PAGE_BYTES = 8192
# One site's events touch some 250 pages, mostly of indexes that the next site touches again.
_CACHED_PAGES, _LOGGED_PAGES = 1000, 3000

P = ParamSpec("P")
T = TypeVar("T")

_SQLITE_TROUBLES = {
    sqlite3.SQLITE_BUSY: LOCKED,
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
        """One snapshot, whatever is written meanwhile."""
        with self._plain_errors(), Session(self._engine) as session:
            if self.location.path:
                session.connection().exec_driver_sql("BEGIN")
            else:
                event.listen(session, "do_orm_execute", postgresql.repeat_first_read)
            yield session

    def fetch(self, statement: Executable, **parameters: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """The rows of a single statement, without the cost of a session."""
        with suppress(ConnectionLostError):
            return self._fetch(statement, parameters)
        return self._fetch(statement, parameters)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, committed on leaving. Writers take turns, so what it reads stays true."""
        with self._plain_errors(), self._sqlite_turn() if self.location.path else self._server_turn() as session:
            yield session

    def retrying(self, change: Callable[Concatenate["Database", P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function that writes one transaction, and again if a lost connection undid it."""
        for _ in range(_ATTEMPTS - 1):
            with suppress(ConnectionLostError):
                return change(self, *args, **kwargs)
        return change(self, *args, **kwargs)

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fetch(self, statement: Executable, parameters: dict[str, object]) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._plain_errors(), self._engine.connect() as connection:
            return connection.execute(statement, parameters).all()

    @contextmanager
    def _sqlite_turn(self) -> Iterator[Session]:
        with Session(self._engine) as session, session.begin():
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session

    @contextmanager
    def _server_turn(self) -> Iterator[Session]:
        # A snapshot would date from before the wait, and so miss what the last writer wrote.
        with Session(self._engine.execution_options(isolation_level="READ COMMITTED")) as session:
            transaction = postgresql.wait_for_turn(session)
            yield session
            try:
                session.commit()
            except DBAPIError as error:
                if not (error.connection_invalidated and postgresql.was_committed(self._engine, transaction)):
                    raise

    def _prepare(self, *, create: bool) -> None:
        """Nothing is written, not even the journal mode, before the database is known to be ours."""
        with self.reading() as session:
            is_current = migrations.is_current(session.connection(), str(self.location))
            if not (is_current or create or self.location.path or inspect(session.connection()).get_table_names()):
                raise StorageError(f"the database {self.location} is empty; `moyooshi crawl URL` fills it")
        if is_current:
            return
        if self.location.path:
            with self._plain_errors():
                _use_write_ahead_log(self.location.path)
        with self.writing() as session:
            if not migrations.is_current(session.connection(), str(self.location)):
                migrations.upgrade(session)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = self.location.without_secrets(str(cause).strip().partition("\n")[0])
            trouble = _SQLITE_TROUBLES.get(_primary_code(cause)) or postgresql.TROUBLES.get(
                getattr(cause, "sqlstate", "")
            )
            kind = ConnectionLostError if getattr(error, "connection_invalidated", False) else StorageError
            raise kind(f"the database {self.location} {trouble or f'failed: {reason}'}") from error


def open_database(location: str | os.PathLike[str] | None = None, *, create: bool = True) -> Database:
    """Open a path or URL and bring its schema up to date. None means MOYOOSHI_DB, then the default."""
    place = locate(location)
    if place.path:
        check_file(place.path, create=create)
    database = Database(place, sqlite_engine(place) if place.path else postgresql.server_engine(place))
    try:
        database._prepare(create=create)
    except BaseException:
        database.close()
        raise
    return database


def check_file(path: Path, *, create: bool) -> None:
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


def sqlite_engine(location: Location) -> Engine:
    engine = create_engine(location.url, connect_args={"timeout": BUSY_SECONDS, "cached_statements": _STATEMENTS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # leaves BEGIN to `reading` and `writing`
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(f"PRAGMA cache_size = {_CACHED_PAGES}")
        connection.execute(f"PRAGMA wal_autocheckpoint = {_LOGGED_PAGES}")
        connection.execute("PRAGMA temp_store = MEMORY")  # or each insertion of many rows journals to a file

    return engine


def _use_write_ahead_log(path: Path) -> None:
    """SQLite does not wait for the lock when two programs change the journal mode at once, so this does."""
    deadline = time.monotonic() + BUSY_SECONDS
    with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
        connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")  # heeded only by a new file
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
