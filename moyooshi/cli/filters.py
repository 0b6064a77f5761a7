"""The filters that `query` and `export` share, and what they left out."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time
from functools import wraps
from typing import Any

import click

from moyooshi.cli.options import DAY, PREFECTURE
from moyooshi.cli.output import counted, note
from storage import clock
from storage.database import Database, open_database
from storage.queries import EventFilter, count_events, count_notices, count_unplaced
from storage.weeks import named_window

_AS_GIVEN = ("words", "prefecture", "municipality", "venue", "site", "everything", "limit")
# Python cannot slice further on a 32-bit machine.
_HIGHEST_LIMIT = 2**31 - 1


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the filters to a command, which receives them as `wanted`. It must have `--db` too."""

    @click.argument("words", metavar="[WORD]...", nargs=-1)
    @click.option(
        "--from", "since", type=DAY, help="Events that are on from this day. Default: today, unless --to is past."
    )
    @click.option("--to", "until", type=DAY, help="Events that are on up to and including this day.")
    @click.option("--week", type=click.Choice(["this", "next"], case_sensitive=False), help="Monday to Sunday.")
    @click.option("--weekend", is_flag=True, help="This Saturday and Sunday, or those of --week.")
    @click.option("--prefecture", type=PREFECTURE, help="Such as 岡山県 or 岡山.")
    @click.option("--municipality", metavar="NAME", help="Such as 倉敷市 or 倉敷.")
    @click.option("--venue", metavar="TEXT", help="Part of the venue's name.")
    @click.option("--site", metavar="TEXT", help="Part of a source site's name or address.")
    @click.option("--changed-since", type=DAY, help="Events that are new, changed, cancelled or unlisted since then.")
    @click.option("--all", "everything", is_flag=True, help="Past, unlisted and hidden events, and notices, too.")
    @click.option("--limit", type=click.IntRange(1, _HIGHEST_LIMIT), metavar="N", help="Only the first N events.")
    @wraps(command)
    def with_filter(**given: Any) -> None:
        as_given = {name: given.pop(name) for name in _AS_GIVEN}
        texts = [*as_given["words"], *(text for text in as_given.values() if isinstance(text, str))]
        if any(0xD800 <= ord(letter) <= 0xDFFF for letter in "".join(texts)):
            raise click.UsageError("a word is not in this terminal's encoding")
        since, until = _window(*(given.pop(name) for name in ("since", "until", "week", "weekend")))
        looks_back = as_given["everything"] or (until is not None and until < clock.today())
        changed = given.pop("changed_since")
        wanted = EventFilter(
            since=since or (None if looks_back else clock.today()),
            until=until,
            changed_since=changed and datetime.combine(changed, time.min),
            **as_given,
        )
        command(wanted=wanted, **given)
        with open_database(given["db"], create=False) as database:
            _note_left_out(database, wanted)

    return with_filter


def _window(since: date | None, until: date | None, week: str | None, weekend: bool) -> tuple[date | None, date | None]:
    if (week or weekend) and (since or until):
        raise click.UsageError(f"give either {'--week' if week else '--weekend'} or --from and --to, not both")
    if since and until and since > until:
        raise click.UsageError(f"--from {since} is after --to {until}")
    return named_window(clock.today(), week, weekend=weekend) if week or weekend else (since, until)


def _note_left_out(database: Database, wanted: EventFilter) -> None:
    """Tell the person of events that they may have expected."""
    if notices := count_notices(database, wanted):
        note(f"Left out {notices:,} taken for closures, notices, consultations or job offers; --all shows them.")
    if unplaced := count_unplaced(database, wanted):
        note(f"Left out {counted(unplaced, 'event')} whose area is not known.")


def why_empty(database: Database, wanted: EventFilter) -> str:
    stored = count_events(database, EventFilter(everything=True))
    if not stored:
        return f"The database {database.location} holds no events yet; `moyooshi crawl URL` fills it."
    if on_other_days := count_events(database, replace(wanted, since=None, until=None)):
        if wanted.since == clock.today() and (past := count_events(database, replace(wanted, since=None))):
            return f"No coming events match; --all shows {counted(past, 'past event')}."
        return f"No events match on these days; {counted(on_other_days, 'event')} on other days would."
    if elsewhere := count_events(database, replace(wanted, prefecture=None, municipality=None)):
        return (
            f"No events are known to be in that area; {counted(elsewhere, 'event')} elsewhere or in no known area "
            "would match. An event's area comes from its address, its venue or its seed list."
        )
    if left_out := count_events(database, replace(wanted, everything=True)):
        return f"No listed events match; --all shows {counted(left_out, 'other')}."
    return f"No events match, of {stored:,} stored."
