"""Narrows a search by venue or site to the few events that may match.

Walking the window of days soon fills a page with a common venue's events, but must test every event to find a rare
one's. Like the search index, a shortlist only narrows: every condition is still tested on the row.
"""

from typing import Any

from sqlalchemy import Select, func, or_, select, union_all
from sqlalchemy.orm import Session

from storage.corrections.tables import Action, Correction
from storage.keys import venue_key
from storage.models import Event, Page, Sighting, Site, event_sightings

# Among a million events, fetching this many takes as long as walking to the first fifty of them.
_LONGEST = 5000


def sites_called(text: str) -> Select[int]:
    """The ids of those with this in their name or address."""
    address = text.partition("://")[2].rstrip("/") or text
    return select(Site.id).where(
        or_(Site.name.icontains(text, autoescape=True), Site.url.icontains(address, autoescape=True))
    )


def shortlist(session: Session, venue: str, site: str) -> list[int] | None:
    """Events' ids, or None if there would be too many."""
    ids = None
    if site:
        pages = select(Page.id).where(Page.site_id.in_(sites_called(site)))
        ids = _if_few(session, _events_with(select(Sighting.id).where(Sighting.page_id.in_(pages))))
    if ids is None and (key := venue_key(venue)):
        there = select(Sighting.id).where(Sighting.venue_key.contains(key))
        ids = _if_few(session, _events_with(there), _moved_by_hand())
    return ids


def _events_with(sightings: Select[int]) -> Select[int]:
    few = sightings.limit(_LONGEST + 1)
    return select(event_sightings.c.event_id).where(event_sightings.c.sighting_id.in_(few))


def _moved_by_hand() -> Select[int]:
    """A corrected venue is no sighting's."""
    edits = select(func.coalesce(Event.merged_into_id, Event.id)).join(Correction)
    return edits.where(Correction.action == Action.EDIT, Correction.subject == "venue")


def _if_few(session: Session, *parts: Select[Any]) -> list[int] | None:
    ids = list(session.scalars(union_all(*parts)))
    return ids if len(ids) <= _LONGEST else None
