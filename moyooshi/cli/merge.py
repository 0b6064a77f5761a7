"""`moyooshi merge`"""

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import database_option
from moyooshi.cli.output import note
from storage.corrections.finding import event_with_id
from storage.corrections.regrouping import merge_events


@click.command()
@click.argument("one", metavar="ID")
@click.argument("others", metavar="ID...", nargs=-1, required=True)
@database_option
def merge(one: str, others: tuple[str, ...], db: str | None) -> None:
    """Make one event of several. The oldest id stays, and the others lead to it.

    \b
    Example:
      moyooshi merge ev3k9x0q2m ev7t4hc81d
    """
    with correcting(db) as (session, made):
        for other in others:
            made.append(merge_events(session, event_with_id(session, one), event_with_id(session, other)))
        is_hidden = event_with_id(session, one).is_hidden
    if is_hidden:
        note(f"The merged event is hidden; `moyooshi show {one}` tells by which correction.")
