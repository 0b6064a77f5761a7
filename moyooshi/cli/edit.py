"""`moyooshi edit`"""

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import database_option
from storage.corrections.editing import edit_event
from storage.corrections.finding import event_with_id
from storage.corrections.typed import read_value
from storage.importing.results import RowError


@click.command()
@click.argument("public_id", metavar="ID")
@click.option("--name", metavar="TEXT")
@click.option("--days", metavar="DAYS", help="A day or a run of days, such as 2027-05-03 or 5月3日～5日.")
@click.option("--time", metavar="TIME", help="Such as 10:00 or 10:00～12:00.")
@click.option("--venue", metavar="TEXT")
@click.option("--address", metavar="TEXT")
@click.option("--municipality", metavar="NAME", help="Such as 倉敷市 or 広島県府中市.")
@click.option("--fee", metavar="TEXT")
@click.option("--booking", metavar="TEXT")
@click.option("--contact", metavar="TEXT")
@click.option("--notes", metavar="TEXT")
@click.option("--url", metavar="URL")
@click.option("--status", metavar="WORD", help="scheduled, cancelled, postponed or unlisted; or 開催, 中止 or 延期.")
@click.option("--kind", metavar="WORD", help="event, closure, notice, consultation or job.")
@click.option("--check", metavar="TEXT", help="The warning under 要確認.")
@database_option
def edit(public_id: str, db: str | None, **typed: str | None) -> None:
    """Correct an event. No later crawl changes a corrected field.

    An empty text, as in --fee=, clears a field.

    \b
    Example:
      moyooshi edit ev3k9x0q2m --days 2027-05-10 --venue 市民会館
    """
    texts = {field: text for field, text in typed.items() if text is not None}
    if not texts:
        raise click.UsageError("give a field to correct, such as --days 2027-05-10; --help lists them")
    with correcting(db) as (session, made):
        event = event_with_id(session, public_id)
        edits = {}
        for field, text in texts.items():
            try:
                edits[field] = read_value(field, text, event.first_day, event.prefecture)
            except RowError as error:
                raise click.UsageError(f"--{field}: {error}") from error
        made += edit_event(session, event, edits)
