"""What is particular to PostgreSQL: connecting, outlasting a restart, and making writers take turns."""

import re
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Dialect, Engine, create_engine, event, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError
from sqlalchemy.orm import ORMExecuteState, Session

from storage.errors import LOCKED, StorageError
from storage.location import Location

MISSING_EXTRA = 'PostgreSQL needs an extra that is not installed: pip install "moyooshi[postgres]"'
# A restart or a failover takes seconds. A server that is gone for longer needs a person.
RECONNECT_SECONDS = 60.0
# Many workers may be queueing for their turn, and the lock of a machine that vanished lasts a minute.
LOCK_SECONDS = 120.0
TROUBLES = {
    "55P03": LOCKED,
    "53100": "cannot be written: the server's disk is full",
    "25006": "cannot be written: it is read-only",
}
# Its text holds no NUL, and no driver takes a lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

# Any number that other programs on the same database are unlikely to lock.
_WRITERS_LOCK = int.from_bytes(b"moyooshi")
# Both ends notice within a minute that the other has vanished. The system's default is two hours.
_KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}


def connection_arguments(location: Location) -> dict[str, Any]:
    """For psycopg. What the URL states outranks our defaults."""
    _, stated = location.url.get_dialect()().create_connect_args(location.url)
    return {"connect_timeout": 10, "application_name": "moyooshi", **_KEEPALIVES, **stated, "client_encoding": "utf8"}


def server_engine(location: Location) -> Engine:
    """Its transactions see one snapshot, as on SQLite."""
    try:
        engine = create_engine(
            location.url,
            connect_args=connection_arguments(location),
            pool_pre_ping=True,
            isolation_level="REPEATABLE READ",
        )
    except ImportError:
        raise StorageError(MISSING_EXTRA) from None
    except ArgumentError:
        raise StorageError(f"the database URL has an option that cannot be read: {location}") from None
    event.listen(engine, "do_connect", _Connector(location).connect)
    event.listen(engine, "before_cursor_execute", _with_storable_text, retval=True)
    return engine


def wait_for_turn(session: Session) -> str:
    """Keep other writers out until this transaction ends. Returns the transaction's id."""
    return str(session.scalar(text(f"SELECT pg_current_xact_id()::text FROM pg_advisory_xact_lock({_WRITERS_LOCK})")))


def was_committed(engine: Engine, transaction: str) -> bool:
    """Settles a commit whose answer was lost with the connection, so that nothing is written twice."""
    # A crash can make the server forget that it ever gave out the id, and then it refuses the question.
    with suppress(DataError), engine.connect() as connection:
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"))  # so it has ended, either way
        status = connection.scalar(text("SELECT pg_xact_status(CAST(:id AS xid8))"), {"id": transaction})
        return bool(status == "committed")
    return False


def repeat_first_read(state: ORMExecuteState) -> Any:
    """A reader that has seen nothing yet can start again on a new connection."""
    if state.session.in_transaction():
        return None
    try:
        return state.invoke_statement()
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
    state.session.rollback()
    return state.invoke_statement()


class _Connector:
    """A server that has answered once is waited for. One that never did is more likely misnamed than restarting."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._is_worth_waiting = False

    def connect(self, dialect: Dialect, _: object, args: list[Any], arguments: dict[str, Any]) -> Any:
        deadline = time.monotonic() + RECONNECT_SECONDS
        while True:
            try:
                connection = self._configured(dialect.connect(*args, **arguments))
            except dialect.loaded_dbapi.OperationalError:
                if not self._is_worth_waiting or time.monotonic() > deadline:
                    self._is_worth_waiting = False  # or each later statement would wait as long again
                    raise
                time.sleep(0.25)
            else:
                self._is_worth_waiting = True
                return connection

    def _configured(self, connection: Any) -> Any:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            raise StorageError(
                f"the database {self._location} is encoded in {encoding}; make one with `createdb -E UTF8 -T template0`"
            )
        settings = {f"tcp_{name}": value for name, value in _KEEPALIVES.items()}
        settings["lock_timeout"] = round(LOCK_SECONDS * 1000)
        connection.execute("; ".join(f"SET {name} = {value}" for name, value in settings.items()))
        connection.commit()
        return connection


def _with_storable_text(_: object, __: object, statement: str, parameters: Any, *___: object) -> tuple[str, Any]:
    """PostgreSQL's text cannot hold NUL. Mending it in look-ups too means that what was stored is found."""
    if isinstance(parameters, dict):
        return statement, _storable(parameters)
    return statement, parameters and [_storable(row) for row in parameters]


def _storable(row: dict[str, object]) -> dict[str, object]:
    return {name: _mended(value) for name, value in row.items()}


def _mended(value: object) -> object:
    if isinstance(value, list):
        return list(map(_mended, value))
    return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
