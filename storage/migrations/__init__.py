"""The schema's history, run by Alembic. Revisions are numbered 0001, 0002 and so on."""

from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table
from sqlalchemy.orm import Session

from storage.errors import StorageError

# Stated here so that opening a current database need not import Alembic.
LATEST_REVISION = "0009"
# A name of our own, so that another program's Alembic database is not taken for ours.
VERSION_TABLE = "moyooshi_version"


def is_current(connection: Connection, name: str) -> bool:
    """False if the database is empty or older. Refuses one that is newer or another program's."""
    inspector = inspect(connection)
    tables = inspector.get_table_names()
    if VERSION_TABLE not in tables:
        if tables or inspector.get_view_names():
            raise StorageError(f"the database {name} belongs to another program, and was left untouched")
        return False
    revision = str(connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE))))
    if not revision.isdecimal() or int(revision) > int(LATEST_REVISION):
        raise StorageError(f"the database {name} was written by a newer moyooshi; upgrade moyooshi to open it")
    return revision == LATEST_REVISION


def upgrade(session: Session) -> None:
    """Run the missing revisions inside the session's transaction."""
    from alembic import command
    from alembic.config import Config

    from storage.merging.filing import restore_filing

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
    restore_filing(session)  # not in a revision, because the models fit only the latest schema
