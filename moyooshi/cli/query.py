"""`moyooshi query`"""

from collections.abc import Iterable
from itertools import chain

import click

from moyooshi.cli.filters import filter_options, why_empty
from moyooshi.cli.options import database_option, format_option
from moyooshi.cli.output import note, print_jsonl, print_table, print_utf8
from storage.database import open_database
from storage.feeds.rows import event_row
from storage.feeds.sheet import sheet_lines
from storage.feeds.wording import days_of
from storage.japanese import STATUS_WORDS, word_times
from storage.models import Event
from storage.queries import EventFilter, find_events


@click.command()
@filter_options
@format_option
@database_option
def query(wanted: EventFilter, form: str, db: str | None) -> None:
    """Show stored events, soonest first.

    An event matches if its name, venue, address or notes hold every WORD. Long runs that are already under way
    come after the rest.

    \b
    Example:
      moyooshi query 花火 --week next --prefecture 岡山県
    """
    with open_database(db, create=False) as database:
        found = find_events(database, wanted)
        first = next(found, None)
        events = chain([first] if first else [], found)
        if form == "jsonl":
            print_jsonl(map(event_row, events))
        elif form == "csv":
            print_utf8(sheet_lines(events))
        elif first:
            print_events(events)
        if not first:
            note(why_empty(database, wanted))


def print_events(events: Iterable[Event]) -> None:
    print_table(("日時", "催し", "会場"), map(_cells, events))


def _cells(event: Event) -> tuple[str, str, str]:
    badge = "" if event.status == "scheduled" else f"【{STATUS_WORDS[event.status]}】"
    hidden = "【非表示】" if event.is_hidden else ""
    days = days_of(event) if event.open_end else days_of(event).replace(")～", ")\n～")
    return (
        _lines(days, word_times(event.start_time, event.end_time)),
        _lines(hidden + badge + event.name.removeprefix(badge), event.check and f"要確認: {event.check}"),
        _lines(event.venue, event.municipality),
    )


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
