"""`moyooshi split`"""

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import database_option
from storage.corrections.finding import event_with_id
from storage.corrections.regrouping import split_event


@click.command()
@click.argument("public_id", metavar="ID")
@click.argument("numbers", metavar="[SOURCE]...", nargs=-1, type=int)
@database_option
def split(public_id: str, numbers: tuple[int, ...], db: str | None) -> None:
    """Take sources out of an event that they do not belong to.

    Each SOURCE is a number that `show` gives. An event with two sources needs none.

    \b
    Example:
      moyooshi split ev3k9x0q2m 2
    """
    with correcting(db) as (session, made):
        made.append(split_event(session, event_with_id(session, public_id), numbers))
