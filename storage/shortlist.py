"""Narrows a search by venue or site to the few events that may match.

Walking the window of days soon fills a page with a common venue's events, but must test every event to find a rare
one's. Like the search index, a shortlist only narrows: every condition is still tested on the row.
"""

from sqlalchemy import ColumnElement, Select, func, or_, select
from sqlalchemy.orm import Session

from storage.bulk import among, rows_of
from storage.corrections.tables import Action, Correction
from storage.keys import venue_key
from storage.models import Event, Page, Sighting, Site, event_sightings

# Among a million events, fetching this many takes as long as walking to the first fifty of them.
_LONGEST = 5000

_EVENTS_WITH = select(event_sightings.c.event_id).where(among(event_sightings.c.sighting_id, "ids"))
# A corrected venue is no sighting's.
_MOVED_BY_HAND = (
    select(func.coalesce(Event.merged_into_id, Event.id))
    .join(Correction)
    .where(Correction.action == Action.EDIT, Correction.subject == "venue")
)


def sites_called(text: str) -> Select[int]:
    """The ids of those with this in their name or address."""
    address = text.partition("://")[2].rstrip("/") or text
    return select(Site.id).where(
        or_(Site.name.icontains(text, autoescape=True), Site.url.icontains(address, autoescape=True))
    )


def shortlist(session: Session, venue: str, site: str) -> list[int] | None:
    """Events' ids, or None if there would be too many."""
    pages = select(Page.id).where(Page.site_id.in_(sites_called(site))) if site else None
    if pages is not None and (ids := _events_if_few(session, Sighting.page_id.in_(pages))) is not None:
        return ids
    key = venue_key(venue)
    if key and (ids := _events_if_few(session, Sighting.venue_key.contains(key))) is not None:
        return [*ids, *session.scalars(_MOVED_BY_HAND)]
    return None


def _events_if_few(session: Session, of_sightings: ColumnElement[bool]) -> list[int] | None:
    ids = [id_ for (id_,) in rows_of(session, select(Sighting.id).where(of_sightings).limit(_LONGEST + 1))]
    return [id_ for (id_,) in rows_of(session, _EVENTS_WITH, ids=ids)] if len(ids) <= _LONGEST else None
