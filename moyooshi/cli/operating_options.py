"""What the commands for unattended running share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import click

from storage.database import Database, open_database
from storage.errors import StorageError
from storage.location import locate

config_option = click.option(
    "--config",
    "config_file",
    metavar="FILE",
    envvar="MOYOOSHI_CONFIG",
    help="The TOML file. Default: MOYOOSHI_CONFIG, or else moyooshi.toml in this folder if there is one.",
)


def open_existing(db: str | None) -> Database:
    """A mistyped path must not become an empty database, from which every feed would be emptied."""
    path = locate(db).path
    if path and not path.exists():
        raise StorageError(f"there is no database at {path}; `moyooshi sites add --prefecture 岡山県` makes one")
    return open_database(db, create=False)


@contextmanager
def stopping_on_signals() -> Iterator[Event]:
    """An event that Ctrl-C or SIGTERM sets."""
    stop = Event()

    def set_stop(*_: object) -> None:
        Thread(target=stop.set).start()  # this thread may have been interrupted while holding the event's lock

    handlers = {number: signal.signal(number, set_stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
