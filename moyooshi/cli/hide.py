"""`moyooshi hide`"""

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import database_option
from moyooshi.cli.output import counted, note, one_line
from storage.corrections.editing import hide_by_rule, hide_event
from storage.corrections.finding import event_with_id
from storage.corrections.hiding import Rule


@click.command()
@click.argument("public_ids", metavar="[ID]...", nargs=-1)
@click.option("--word", metavar="TEXT", multiple=True, help="Every event with this in its name.")
@click.option("--venue", metavar="TEXT", multiple=True, help="Every event with this in its venue.")
@click.option("--site", metavar="TEXT", multiple=True, help="Every event that only this site lists.")
@database_option
def hide(public_ids: tuple[str, ...], db: str | None, **texts: tuple[str, ...]) -> None:
    """Keep events out of queries, feeds and the page for residents.

    A word, venue or site also hides the events that later crawls bring.

    \b
    Example:
      moyooshi hide ev3k9x0q2m
      moyooshi hide --word 献血
    """
    rules = [Rule(subject, one_line(text)) for subject, given in texts.items() for text in given]
    if not (public_ids or rules):
        raise click.UsageError("give an event's id, or --word, --venue or --site")
    hidden = 0
    with correcting(db) as (session, made):
        made += [hide_event(session, event_with_id(session, public_id)) for public_id in public_ids]
        for rule in rules:
            correction, count = hide_by_rule(session, rule)
            made.append(correction)
            hidden += count
    if rules:
        note(f"Hid {counted(hidden, 'stored event')}. Later ones that match will be hidden too.")
