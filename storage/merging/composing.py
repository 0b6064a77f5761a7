"""An event's fields, each from the best of its sources."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import time
from typing import Any

from extraction.doubts import Doubt
from storage.areas import locate
from storage.areas.venues import KnownVenues
from storage.keys import search_key
from storage.kinds import kind_of
from storage.merging.grouping import Group
from storage.merging.likeness import are_names_alike
from storage.merging.places import are_venues_apart
from storage.merging.runs import Run
from storage.merging.standing import status_of, warning_of
from storage.sightings import CHECK_SEPARATOR, TEXT_FIELDS

DAYS_DISAGREE = "掲載ページによって日程が異なります"
TIMES_DISAGREE = "掲載ページによって時間が異なります"
VENUES_DISAGREE = "掲載ページによって会場が異なります"


def compose(group: Group, venues: KnownVenues) -> dict[str, Any]:
    members, witnesses = group.members, group.sightings
    # What a page has withdrawn speaks only if nothing else does.
    runs = [run for run in members if not run.is_withdrawn] or members
    runs.sort(key=group.strays.__contains__)
    exact = [run for run in runs if run not in group.shared and run not in group.strays] or [group.runs[0]]
    disagreeing = [run for run in group.strays if run.lead.dropped_at is None]
    if corrections := _corrections(exact[0], exact[1:] + disagreeing):
        exact, runs, disagreeing = corrections, list(dict.fromkeys(corrections + runs)), []
    sightings = [sighting for run in runs for sighting in run.sightings]
    days = _days(exact, disagreeing)
    timed = exact + [run for run in runs if run.is_own_page] if corrections else exact
    start_time = _first(timed, "time")
    texts = {field: _first(sightings, field) for field in TEXT_FIELDS}
    name = _name(exact, runs)
    area = locate((run.profile.area for run in runs), (run.venue for run in runs), venues)
    warnings = [warning_of(witnesses), days["check"], *_disputes(exact[0], start_time, disagreeing)]
    return {
        **days,
        **texts,
        "name": name,
        "start_time": start_time,
        "end_time": _first([run.lead for run in timed if run.time == start_time], "end_time"),
        "url": _first(sightings, "url"),
        "status": status_of(group, witnesses),
        "check": CHECK_SEPARATOR.join(filter(None, warnings)) or None,
        "prefecture": area.prefecture,
        "municipality": area.municipality,
        "municipality_code": area.code,
        "is_area_assumed": area.is_assumed,
        "kind": kind_of(name, texts["notes"]),
        "search_text": search_text([sighting.name for sighting in sightings], texts),
    }


def search_text(names: Iterable[str], fields: Mapping[str, Any]) -> str:
    texts = {*names, fields["venue"], fields["address"], fields["notes"]}
    return "\n".join(sorted(map(search_key, filter(None, texts))))


def _corrections(best: Run, others: list[Run]) -> list[Run]:
    """An own page that is gone still speaks, until a listing gives a new day, time or venue."""
    if not (best.is_own_page and best.lead.page.is_gone):
        return []
    return [
        run
        for run in others
        if run.lead.stated_at > best.lead.seen_at
        and (not run.overlaps(best) or run.time not in (None, best.time) or are_venues_apart(run.venue, best.venue))
    ]


def _disputes(best: Run, start_time: time | None, disagreeing: list[Run]) -> Iterator[str]:
    if not disagreeing:
        return
    if start_time and any(run.time not in (None, start_time) for run in disagreeing):
        yield TIMES_DISAGREE
    if any(are_venues_apart(run.venue, best.venue) for run in disagreeing):
        yield VENUES_DISAGREE


def _days(runs: list[Run], disagreeing: list[Run]) -> dict[str, Any]:
    """The surest statement of the days stands. Calendars each show a part, so theirs add up."""
    best = min(runs, key=_doubt_about_days)
    lead, others = best.lead, [run for run in runs if run is not best]
    first, last = best.first, best.last
    if others and lead.by_day and not best.is_own_page:
        pieces = [run for run in runs if run.lead.by_day]
        first, last = min(run.first for run in pieces), max(run.last for run in pieces)
    is_as_worded = (first, last) == (lead.first_day, lead.last_day)
    checks = (lead.check or "").split(CHECK_SEPARATOR)
    if disagreeing and any((run.first, run.last) != (first, last) for run in disagreeing):
        checks.append(DAYS_DISAGREE)
    if others and any(run.first < first or run.last > last for run in others if run.lead.is_definite):
        checks.append(DAYS_DISAGREE)
    if others and _is_met_on_lone_days(runs):
        checks.append(Doubt.UNREAD_EXCEPTION)
    return {
        "first_day": first,
        "last_day": last,
        "day_count": (last - first).days + 1,
        "open_start": lead.open_start,
        "open_end": lead.open_end,
        "when": lead.when if is_as_worded else None,
        "in_page_words": lead.in_page_words and is_as_worded,
        "check": CHECK_SEPARATOR.join(filter(None, dict.fromkeys(checks))),
    }


def _is_met_on_lone_days(runs: list[Run]) -> bool:
    """A course's own page may give a range where the calendar shows that it meets once a week."""
    pieces = [run for run in runs if run.lead.by_day]
    return len({run.first for run in pieces}) > 1 and all(run.day_count == 1 for run in pieces)


def _doubt_about_days(run: Run) -> tuple[bool, ...]:
    lead = run.lead
    is_vague = lead.in_page_words and run.day_count > 1
    is_piece = lead.by_day and not run.is_own_page
    # A calendar's piece of an open-ended run must not be taken for its end.
    is_open = lead.open_start or lead.open_end
    return is_vague, is_piece and run.day_count > 1, is_open, is_piece, not run.is_own_page, bool(lead.check)


def _name(exact: list[Run], runs: list[Run]) -> str:
    """The own page has the full title, unless its heading is some other text altogether."""
    best = exact[0]
    entry = next((run for run in runs if not run.is_own_page), best)
    return (best if are_names_alike(best.name, entry.name) else entry).lead.name


def _first(sources: Iterable[object], field: str) -> Any:
    for source in sources:
        if (value := getattr(source, field)) is not None:
            return value
    return None
