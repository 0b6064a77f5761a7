"""Where an event is: from its address, from a venue already placed, or else as an assumption from its source."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import urlsplit

from storage.areas.gazetteer import NOWHERE, Area, area_in, area_named, area_of_host
from storage.areas.venues import KnownVenues
from storage.models import Sighting

__all__ = ["Area", "area_of", "locate"]


def locate(areas: Iterable[Area], venue_keys: Iterable[str], venues: KnownVenues) -> Area:
    """The area of an event whose sightings have these areas and venues, the best source first."""
    area = min(areas, key=_doubt, default=NOWHERE)
    if area.municipality and not area.is_assumed:
        return area
    for key in venue_keys:
        if key and (placed := venues.area_of(key, area)):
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
    return _home_of_source(site.prefecture, site.municipality, sighting.source_url)


@lru_cache(maxsize=256)
def _home_of_source(prefecture: str | None, municipality: str | None, url: str) -> Area:
    seeded, hosted = area_named(prefecture, municipality), area_of_host(urlsplit(url).netloc)
    return seeded if seeded.municipality or hosted == NOWHERE or hosted.is_apart_from(seeded) else hosted


def _doubt(area: Area) -> tuple[bool, ...]:
    return area == NOWHERE, area.is_assumed and not area.municipality, area.is_assumed, not area.municipality
