"""`moyooshi export`"""

from pathlib import Path

import click

from moyooshi.cli.filters import filter_options, why_empty
from moyooshi.cli.options import database_option
from moyooshi.cli.output import counted, note
from storage.corrections.pending import holds_pending_edits
from storage.database import open_database
from storage.errors import FeedError
from storage.feeds.files import guess_format, write_feed
from storage.feeds.formats import DEFAULT_TITLE, FORMATS
from storage.queries import EventFilter


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format", "form", type=click.Choice(list(FORMATS), case_sensitive=False), help="Default: by the file's name."
)
@click.option("--title", default=DEFAULT_TITLE, metavar="TEXT", help="The name of a calendar or an Atom feed.")
@filter_options
@database_option
def export(file: Path, form: str | None, title: str, wanted: EventFilter, db: str | None) -> None:
    """Write stored events as a sheet, calendar or feed.

    The filters are those of `query`. Only an earlier export is replaced, and only by a whole new one.

    \b
    Example:
      moyooshi export next-week.csv --week next --municipality 倉敷市
      moyooshi export events.ics --title 倉敷の催し
    """
    if str(file) == "-":
        raise click.UsageError("name a file; to print events, use `moyooshi query --format csv`")
    if any(map(guess_format, wanted.words)):
        raise click.UsageError("name one file, and put it before the words: moyooshi export FILE.csv WORD")
    with open_database(db, create=False) as database:
        if holds_pending_edits(database, file):
            raise FeedError(f"{file} has edits that were never imported; import it, delete it, or name another file")
        written = write_feed(database, wanted, file, form, title=title)
        note(f"Wrote {counted(written.events, 'event')} to {file}")
        if written.left_out:
            note(f"Left out {counted(written.left_out, 'event')} with no certain day, which a calendar cannot show.")
        elif not written.events:
            note(why_empty(database, wanted))
