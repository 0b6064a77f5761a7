"""`moyooshi worker`"""

from importlib.util import find_spec

import click

from extraction.errors import MoyooshiError
from moyooshi.cli.operating_options import config_option
from moyooshi.cli.options import database_option
from moyooshi.cli.run import keep_time, once_option
from storage.location import locate
from storage.postgresql import MISSING_EXTRA


@click.command()
@once_option
@config_option
@database_option
def worker(once: bool, config_file: str | None, db: str | None) -> None:
    """Like run, but sharing the sites with workers on other machines.

    The database must be PostgreSQL. Give every worker the same TOML file.

    \b
    Example:
      moyooshi worker --db postgresql://moyooshi@db.example/events
    """
    if path := locate(db).path:
        raise MoyooshiError(f"workers share a PostgreSQL database, and {path} is a file; use `moyooshi run` with it")
    if not find_spec("procrastinate"):
        raise MoyooshiError(MISSING_EXTRA)
    from moyooshi.workers.rounds import SharedRounds

    keep_time(SharedRounds, once, config_file, db)
