"""Finds the event behind a listing's entry whose days its own page does not give.

Either the day was moved and one of the two pages lags, or the link stands for a series. The entry is the same event
only on evidence of the first and with none of the second. Each such entry is compared with the runs of its link.
"""

from datetime import date

from storage.merging.likeness import are_names_alike
from storage.merging.runs import Run


def moved_events(entry: Run, of_link: list[Run]) -> list[Run]:
    """Of the runs that share its link, those of the own page that it stands for."""
    owns = [run for run in of_link if run.is_own_page and not run.is_withdrawn and _is_stated(run)]
    if not owns or not _is_stated(entry):
        return []
    targets = [own for own in owns if _days_ever(own) & _days_ever(entry)] or _put_off(entry, owns)
    if len({own.first for own in targets}) != 1:
        return []
    since = targets[0].lead.stated_at.date()
    is_series = any(_is_another_date(entry, run, since) for run in of_link if not run.is_own_page)
    return [] if is_series else targets


def _is_stated(run: Run) -> bool:
    return run.lead.is_definite and not run.lead.from_rule


def _days_ever(run: Run) -> set[date]:
    return {run.first, run.lead.moved_from or run.first}


def _put_off(entry: Run, owns: list[Run]) -> list[Run]:
    """A move that we did not see. A page that shows a series' next date would not skip one that is still to come."""
    first_read = min(own.lead.stated_at for own in owns)
    targets = [own for own in owns if own.lead.stated_at.date() == first_read.date()]
    is_skipped = first_read.date() < entry.first and all(entry.last < own.first for own in targets)
    return targets if is_skipped and all(are_names_alike(entry.name, own.name) for own in targets) else []


def _is_another_date(entry: Run, other: Run, since: date) -> bool:
    """Whether it was listed alongside the entry, rather than in its place."""
    if other.is_withdrawn or other.last < since or _days_ever(other) & _days_ever(entry):
        return False
    return entry.lead.dropped_at is None or other.lead.stated_at.date() < entry.lead.dropped_at.date()
