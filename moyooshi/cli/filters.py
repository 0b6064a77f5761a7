"""The filters that `query` and `export` share, and why they may have found nothing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import wraps
from typing import Any

import click

from moyooshi.cli.options import DAY, PREFECTURE
from storage import clock
from storage.database import Database
from storage.queries import EventFilter, count_events


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the filters to a command, which receives them as `wanted`."""

    @click.argument("words", metavar="[WORD]...", nargs=-1)
    @click.option(
        "--from", "since", type=DAY, help="Events that are on from this day. Default: today, unless --to is past."
    )
    @click.option("--to", "until", type=DAY, help="Events that are on up to and including this day.")
    @click.option("--week", type=click.Choice(["this", "next"], case_sensitive=False), help="Monday to Sunday.")
    @click.option("--all", "with_past", is_flag=True, help="Past events too.")
    @click.option("--prefecture", type=PREFECTURE, help="Such as 岡山県 or 岡山.")
    @click.option("--municipality", metavar="NAME", help="Such as 倉敷市 or 倉敷.")
    @wraps(command)
    def with_filter(
        *,
        words: tuple[str, ...],
        since: date | None,
        until: date | None,
        week: str | None,
        with_past: bool,
        prefecture: str | None,
        municipality: str | None,
        **others: Any,
    ) -> None:
        if any(0xD800 <= ord(letter) <= 0xDFFF for letter in "".join([*words, municipality or ""])):
            raise click.UsageError("a word is not in this terminal's encoding")
        since, until = _window(since, until, week)
        looks_back = with_past or (until is not None and until < clock.today())
        since = since or (None if looks_back else clock.today())
        command(wanted=EventFilter(words, since, until, prefecture, municipality), **others)

    return with_filter


def _window(since: date | None, until: date | None, week: str | None) -> tuple[date | None, date | None]:
    if week and (since or until):
        raise click.UsageError("give either --week or --from and --to, not both")
    if since and until and since > until:
        raise click.UsageError(f"--from {since} is after --to {until}")
    if not week:
        return since, until
    today = clock.today()
    monday = today - timedelta(days=today.weekday()) + timedelta(weeks=week == "next")
    return monday, monday + timedelta(days=6)


def why_empty(database: Database, wanted: EventFilter) -> str:
    stored = count_events(database, EventFilter())
    if not stored:
        return f"The database {database.location} holds no events yet; `moyooshi crawl URL` fills it."
    if on_other_days := count_events(database, replace(wanted, since=None, until=None)):
        if wanted.since == clock.today() and (past := count_events(database, replace(wanted, since=None))):
            return f"No coming events match; --all shows {counted(past, 'past event')}."
        return f"No events match on these days; {counted(on_other_days, 'event')} on other days would."
    if elsewhere := count_events(database, replace(wanted, prefecture=None, municipality=None)):
        return (
            f"No events are known to be in that area; {counted(elsewhere, 'event')} elsewhere or in no known area "
            "would match. An event's area comes from the prefecture and municipality columns of its seed list."
        )
    return f"No events match, of {stored:,} stored."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
