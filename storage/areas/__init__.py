"""Where an event is: from its address, from a venue already placed, or else as an assumption from its source."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlalchemy.orm import object_session

from storage.areas.gazetteer import NOWHERE, Area, area_in, area_named, area_of_host
from storage.areas.venues import area_of_venue
from storage.models import Sighting

__all__ = ["Area", "area_of", "locate"]


def locate(sightings: Sequence[Sighting]) -> Area:
    """The area of the event that these sightings make up, given the best source first."""
    area = min(map(area_of, sightings), key=_doubt, default=NOWHERE)
    if area.municipality and not area.is_assumed:
        return area
    for sighting in {each.venue_key: each for each in sightings if each.venue_key}.values():
        session = object_session(sighting)
        if session and (placed := area_of_venue(session, sighting.venue_key, area)):
            return placed
    return area


def area_of(sighting: Sighting) -> Area:
    """What one sighting and its source tell, whatever else is stored."""
    home = _home_of(sighting)
    addressed = area_in(sighting.address or "", home, is_address=True)
    if addressed.code:
        return addressed
    if sighting.municipality:
        return home
    named = area_in(sighting.venue or "", home if addressed == NOWHERE else addressed, is_address=False)
    if named.code:
        return named
    stated = addressed if addressed.prefecture else named
    if stated.prefecture and (stated.is_apart_from(home) or not home.municipality):
        return stated
    return home._replace(is_assumed=home != NOWHERE)


def _home_of(sighting: Sighting) -> Area:
    site = sighting.page.site
    if sighting.prefecture or sighting.municipality:
        return area_named(sighting.prefecture or site.prefecture, sighting.municipality)
    seeded = area_named(site.prefecture, site.municipality)
    hosted = area_of_host(urlsplit(sighting.source_url).netloc)
    return seeded if seeded.municipality or hosted == NOWHERE or hosted.is_apart_from(seeded) else hosted


def _doubt(area: Area) -> tuple[bool, ...]:
    return area == NOWHERE, area.is_assumed and not area.municipality, area.is_assumed, not area.municipality
