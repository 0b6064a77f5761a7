"""Remembers where addresses have put each venue, for the events that name it without one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text, bindparam, delete, insert, select
from sqlalchemy.orm import Session

from storage.areas.gazetteer import Area, area_of_code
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
_PLACINGS = (
    select(_mentions.code, _mentions.is_rare)
    .distinct()
    .where(_mentions.venue == bindparam("venue"), _mentions.code > "")
)
# In a session's info: the placings that it has read. A page's events have few venues among them.
_KNOWN = "venue placings"


class Mention(NamedTuple):
    area: Area
    is_rare: bool  # the next town would hardly have a venue of this name


def note_venues(session: Session, sightings: Sequence[Sighting], mentions: Mapping[Sighting, Mention]) -> list[int]:
    """Replace what these sightings said of venues. Returns the ids of sightings that may now be placed otherwise."""
    of_these = _mentions.sighting_id.in_([sighting.id for sighting in sightings])
    rows = [
        {
            "sighting_id": sighting.id,
            "venue": sighting.venue_key[:_LONGEST_VENUE],
            "code": None if area.is_assumed else area.code,
            "is_rare": is_rare,
        }
        for sighting, (area, is_rare) in mentions.items()
    ]
    session.info.pop(_KNOWN, None)
    venues = {row["venue"] for row in rows if row["code"]}
    venues.update(session.scalars(select(_mentions.venue).where(of_these, _mentions.code.is_not(None))))
    placings = select(_mentions.venue, _mentions.code).where(_mentions.venue.in_(venues), _mentions.code > "")
    before = set(session.execute(placings.distinct()))
    session.execute(delete(venue_mentions).where(of_these))
    if rows:
        session.execute(insert(venue_mentions), rows)
    moved = {venue for venue, _ in before ^ set(session.execute(placings.distinct()))}
    unplaced = select(_mentions.sighting_id).where(_mentions.venue.in_(moved), _mentions.code.is_(None))
    return list(session.scalars(unplaced)) if moved else []


def area_of_venue(session: Session, venue_key: str, home: Area) -> Area | None:
    """The one municipality in which the venue is known, the source's own first, and never outside its prefecture."""
    known = session.info.setdefault(_KNOWN, {})
    if venue_key not in known:
        known[venue_key] = session.execute(_PLACINGS, {"venue": venue_key[:_LONGEST_VENUE]}).all()
    areas: dict[Area, bool] = defaultdict(bool)
    for code, is_rare in known[venue_key]:
        areas[area_of_code(code)] |= is_rare
    fitting = [area for area in areas if not area.is_apart_from(home)]
    fitting = fitting or [area for area, is_rare in areas.items() if is_rare and area.prefecture == home.prefecture]
    return fitting[0] if len(fitting) == 1 and (home.prefecture or areas[fitting[0]]) else None
