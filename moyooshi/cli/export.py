"""`moyooshi export`"""

from pathlib import Path

import click

from moyooshi.cli.filters import counted, filter_options, why_empty
from moyooshi.cli.options import database_option
from moyooshi.cli.output import note
from storage.database import open_database
from storage.feeds.files import export_sheet
from storage.queries import EventFilter


@click.command()
@click.argument("file", metavar="FILE.csv", type=click.Path(path_type=Path, readable=False))
@filter_options
@database_option
def export(file: Path, wanted: EventFilter, db: str | None) -> None:
    """Write stored events to a CSV that Excel opens.

    The filters are those of `query`. Only an earlier export is replaced, and only by a whole new one.

    \b
    Example:
      moyooshi export next-week.csv --week next --municipality 倉敷市
    """
    if str(file) == "-":
        raise click.UsageError("to print the CSV, use `moyooshi query --format csv`")
    if any(word.lower().endswith(".csv") for word in wanted.words):
        raise click.UsageError("name one file, and put it before the words: moyooshi export FILE.csv WORD")
    with open_database(db, create=False) as database:
        count = export_sheet(database, wanted, file)
        note(f"Wrote {counted(count, 'event')} to {file}")
        if not count:
            note(why_empty(database, wanted))
