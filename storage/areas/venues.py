"""Remembers where addresses have put each venue, for the events that name it without one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Column, ForeignKey, Index, Row, Table, Text, delete, select
from sqlalchemy.orm import Session

from storage.areas.gazetteer import Area, area_of_code
from storage.bulk import among, insert_rows, rows_of
from storage.models import Base, Sighting

venue_mentions = Table(
    "venue_mentions",
    Base.metadata,
    Column("sighting_id", ForeignKey("sightings.id", ondelete="CASCADE"), primary_key=True),
    Column("venue", Text, nullable=False),
    Column("code", Text),  # null if the sighting does not tell its municipality
    Column("is_rare", Boolean, nullable=False),
    Index(None, "venue", "code", "is_rare"),
)
_mentions = venue_mentions.c
# PostgreSQL cannot index a value of more than about 2,700 bytes.
_LONGEST_VENUE = 200

_OF_SIGHTINGS = among(_mentions.sighting_id, "ids")
_FORGET = delete(venue_mentions).where(_OF_SIGHTINGS)
_VENUES_PLACED = select(_mentions.venue).where(_OF_SIGHTINGS, _mentions.code.is_not(None))
_UNPLACED = select(_mentions.sighting_id).where(among(_mentions.venue, "venues"), _mentions.code.is_(None))
_PLACINGS = (
    select(_mentions.venue, _mentions.code, _mentions.is_rare)
    .distinct()
    .where(among(_mentions.venue, "venues"), _mentions.code > "")
)


class Mention(NamedTuple):
    area: Area
    is_rare: bool  # the next town would hardly have a venue of this name


class KnownVenues:
    """Where some venues are known to be, read with one query."""

    def __init__(self, session: Session, venue_keys: Iterable[str]) -> None:
        self._areas: dict[str, dict[Area, bool]] = defaultdict(lambda: defaultdict(bool))
        for venue, code, is_rare in _placings(session, {key[:_LONGEST_VENUE] for key in venue_keys}):
            self._areas[venue][area_of_code(code)] |= is_rare

    def area_of(self, venue_key: str, home: Area) -> Area | None:
        """The one municipality in which it is known, the source's own first, and never outside its prefecture."""
        if not (areas := self._areas.get(venue_key[:_LONGEST_VENUE])):
            return None
        fitting = [area for area in areas if not area.is_apart_from(home)]
        fitting = fitting or [area for area, is_rare in areas.items() if is_rare and area.prefecture == home.prefecture]
        return fitting[0] if len(fitting) == 1 and (home.prefecture or areas[fitting[0]]) else None


def note_venues(session: Session, sightings: Iterable[Sighting], mentions: Mapping[Sighting, Mention]) -> set[int]:
    """Replace what these sightings said of venues. Returns the ids of sightings that may now be placed otherwise."""
    rows: list[dict[str, Any]] = [
        {
            "sighting_id": sighting.id,
            "venue": sighting.venue_key[:_LONGEST_VENUE],
            "code": None if area.is_assumed else area.code,
            "is_rare": is_rare,
        }
        for sighting, (area, is_rare) in mentions.items()
    ]
    venues = {row["venue"] for row in rows if row["code"]}
    ids = [sighting.id for sighting in sightings if not sighting.is_new]
    if ids:
        venues.update(session.scalars(_VENUES_PLACED, {"ids": ids}))
    before = {(venue, code) for venue, code, _ in _placings(session, venues)}
    if ids:
        session.execute(_FORGET, {"ids": ids})
    insert_rows(session, venue_mentions, rows)
    after = {(venue, code) for venue, code, _ in _placings(session, venues)}
    moved = {venue for venue, _ in before ^ after}
    return set(session.scalars(_UNPLACED, {"venues": moved})) if moved else set()


def _placings(session: Session, venues: set[str]) -> Sequence[Row[str, str, bool]]:
    return rows_of(session, _PLACINGS, venues=venues) if venues else []
