"""Lays a page's fresh sightings over its stored ones, so that each keeps its identity across crawls.

The two lists are paired in passes, from the surest likeness to the least. A pass groups what is left by a key, so it
compares only sightings that share a name or a day.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta

from sqlalchemy import bindparam, exists, or_, select
from sqlalchemy.orm import Session

from storage import clock
from storage.bulk import insert_rows, next_ids
from storage.merging.likeness import are_names_alike
from storage.models import Page, Sighting, assign
from storage.sightings import Fields

# With the same name on overlapping days, these must agree. Later passes let a time, venue or link change.
_PLAINLY_SAME_BY: tuple[tuple[str, ...], ...] = (
    ("first_day", "last_day", "start_time", "venue_key", "link_key", "status"),
    ("start_time", "venue_key", "link_key", "status"),
    ("start_time", "venue_key", "link_key"),
    ("start_time", "venue_key"),
)
_EDITED_BY = (("start_time", "link_key"), ("venue_key", "link_key"), ("link_key",))

_IN_PLAY = (
    select(Sighting)
    .where(Sighting.page_id == bindparam("page"))
    .where(or_(Sighting.dropped_at.is_(None), Sighting.last_day >= bindparam("earliest")))
    .order_by(Sighting.id)
)
_LISTED = {"dropped_at": None, "last_listed_at": None, "misses": 0}


class _Pairing:
    def __init__(self, stored: Sequence[Sighting], fresh: list[Fields]) -> None:
        self.stored, self.fresh = list(stored), fresh
        self.pairs: list[tuple[Sighting, Fields]] = []
        self.needs_link = False

    def pair(self, by: Sequence[str], fits: Callable[[Sighting, Fields], bool]) -> None:
        waiting = defaultdict(list)
        for sighting in self.stored:
            waiting[tuple(getattr(sighting, field) for field in by)].append(sighting)
        unpaired = []
        for fields in self.fresh:
            candidates = waiting[tuple(fields[field] for field in by)]
            if self.needs_link and not fields["link_key"]:
                unpaired.append(fields)
            elif match := next((sighting for sighting in candidates if fits(sighting, fields)), None):
                candidates.remove(match)
                self.pairs.append((match, fields))
            else:
                unpaired.append(fields)
        self.stored, self.fresh = [sighting for rest in waiting.values() for sighting in rest], unpaired


def reconcile(session: Session, page: Page, fresh: list[Fields], *, is_better_reading: bool) -> list[Sighting]:
    """Returns the sightings that are new, changed or dropped."""
    today = clock.today()
    earliest = min((fields["first_day"] for fields in fresh), default=today)
    pairing = _Pairing(session.scalars(_IN_PLAY, {"page": page.id, "earliest": earliest}).all(), fresh)
    for by in _PLAINLY_SAME_BY:
        pairing.pair(("name_key", *by), _overlaps)
    # A path may hold another file today, whose rows are no edits of the old ones, unless they have the same link.
    if page.is_import and len(pairing.pairs) < sum(sighting.dropped_at is None for sighting in pairing.stored):
        pairing.needs_link = True
    for by in _EDITED_BY:
        pairing.pair(("name_key", *by), _overlaps)
    pairing.pair(("first_day", "last_day", "start_time", "link_key"), _is_renamed)
    pairing.pair(("name_key", "link_key"), lambda sighting, fields: _has_moved(session, sighting, fields))

    touched = []
    starts = {}
    for fields in sorted(fresh, key=lambda each: each["first_day"], reverse=True):
        starts[fields["name_key"], fields["link_key"]] = fields["first_day"]
    for sighting, fields in pairing.pairs:
        if fields["first_day"] == starts[fields["name_key"], fields["link_key"]] <= today:
            _keep_past_days(sighting, fields)
        if _is_revised(sighting, fields) and not is_better_reading:
            sighting.revised_at = clock.now()
        if not _overlaps(sighting, fields):
            sighting.moved_from, sighting.stated_at = sighting.moved_from or sighting.first_day, clock.now()
        if differing := assign(sighting, fields | _LISTED):
            touched.append(sighting)
        if differing & {"start_time", "venue_key"} and not page.is_detail:
            sighting.stated_at = clock.now()
    for sighting in pairing.stored:
        if sighting.dropped_at is None:
            # A rule's coming days were our own inference, and so was whatever an older extractor misread.
            sighting.is_void = sighting.first_day > today if sighting.from_rule else is_better_reading
            drop(sighting)
            touched.append(sighting)
    return touched + add_sightings(session, [(page, fields) for fields in pairing.fresh])


def add_sightings(session: Session, fresh: Sequence[tuple[Page, Fields]]) -> list[Sighting]:
    """Returns views of them, for merging."""
    if not fresh:
        return []
    shared = {"stated_at": clock.now(), "moved_from": None, "revised_at": None, **_LISTED}
    ids = next_ids(session, Sighting.__table__, len(fresh))
    rows = [{**fields, **shared, "id": id_, "page_id": page.id} for id_, (page, fields) in zip(ids, fresh, strict=True)]
    insert_rows(session, Sighting.__table__, rows)
    return [Sighting.view({**row, "page": page, "is_new": True}) for row, (page, _) in zip(rows, fresh, strict=True)]


def drop(sighting: Sighting) -> None:
    """Its page lists it no longer."""
    sighting.last_listed_at, sighting.dropped_at = sighting.seen_at, clock.now()
    yesterday = clock.today() - timedelta(days=1)
    if sighting.open_end and sighting.first_day <= yesterday:
        sighting.last_day = min(sighting.last_day, yesterday)


def _overlaps(sighting: Sighting, fields: Fields) -> bool:
    return bool(sighting.first_day <= fields["last_day"] and fields["first_day"] <= sighting.last_day)


def _is_revised(sighting: Sighting, fields: Fields) -> bool:
    """Whether the page takes back what it said, rather than adds to it."""
    is_range = sighting.is_definite and not (sighting.by_day or sighting.from_rule)
    return (
        not _overlaps(sighting, fields)
        or (is_range and (sighting.first_day, sighting.last_day) != (fields["first_day"], fields["last_day"]))
        or any(
            getattr(sighting, field) and fields[field] and getattr(sighting, field) != fields[field]
            for field in ("start_time", "venue_key")
        )
    )


def _is_renamed(sighting: Sighting, fields: Fields) -> bool:
    if sighting.page.is_detail:
        return True
    is_same_place = sighting.link_key is not None or sighting.venue_key == fields["venue_key"]
    return is_same_place and are_names_alike(sighting.name_key, fields["name_key"])


def _has_moved(session: Session, sighting: Sighting, fields: Fields) -> bool:
    """A coming day gave way to another. A past day never moves, and the next date of a series is a new event."""
    today = clock.today()
    if sighting.from_rule or fields["from_rule"] or sighting.first_day <= today or fields["first_day"] < today:
        return False
    if sighting.page.is_detail:
        return True
    is_series = exists().where(
        Sighting.name_key == sighting.name_key,
        Sighting.link_key == sighting.link_key,
        Sighting.last_day >= today,
        Sighting.first_day.not_in([sighting.first_day, fields["first_day"]]),
        Sighting.page.has(site_id=sighting.page.site_id),
    )
    return not session.scalar(select(is_series))


def _keep_past_days(sighting: Sighting, fields: Fields) -> None:
    """A calendar that begins with today forgets the days before; we do not."""
    if (sighting.by_day and fields["by_day"]) or (sighting.open_start and fields["open_start"]):
        fields["first_day"] = min(sighting.first_day, fields["first_day"])
