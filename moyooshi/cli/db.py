"""`moyooshi db`"""

import click

from moyooshi.cli.output import counted, note
from storage.copying import copy_database
from storage.location import locate


@click.group()
def db() -> None:
    """Back up or move the database.

    \b
    Example:
      moyooshi db copy moyooshi.db postgresql://moyooshi@db.example/events
    """


@db.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy all of SOURCE to TARGET, a new file or an empty database.

    Each is a path or a PostgreSQL URL. SOURCE may be in use meanwhile.

    \b
    Example:
      moyooshi db copy postgresql://moyooshi@db.example/events backup-2027-01-05.db
    """
    for name, given in (("SOURCE", source), ("TARGET", target)):
        if not given.strip():  # as from an unset variable; elsewhere that means the default database
            raise click.UsageError(f"{name} is empty; give a path or a PostgreSQL URL")
    rows = copy_database(source, target)
    sites, pages, events = (counted(rows[f"{noun}s"], noun) for noun in ("site", "page", "event"))
    note(f"Copied {sites}, {pages} and {events} to {locate(target)}")
