"""What is compared of a sighting, and the keys under which it is filed.

Only sightings that share a key are ever compared. A key holds something rare, such as a host, a town, a proper name or
a venue, so that the おはなし会 of a thousand towns never meet.
"""

from collections.abc import Iterable

from storage.areas import area_of
from storage.areas.venues import Mention
from storage.keys import host_of, url_key
from storage.merging.names import read_name
from storage.merging.places import read_venue
from storage.merging.spelling import ends, spell, weight
from storage.models import Sighting

# A festival is known by a place name of two kanji or three kana.
# Any other title needs about three words to be one of a kind.
_FESTIVAL_WEIGHT = 1.5
UNIQUE_WEIGHT = 6
# A title such as a class or a check-up has may be used in many towns, unless it is longer still.
_UNIQUE_ROUTINE_WEIGHT = 10
# さくら公園 and 八幡神社 are everywhere. A proper name of three kanji or six kana seldom recurs in a prefecture.
_RARE_VENUE_WEIGHT = 3
# A long title is filed by its first pieces alone.
_FILED_PIECES = 5


class Profile:
    def __init__(self, sighting: Sighting) -> None:
        self.name_key, self.venue_key, self.time = sighting.name_key, sighting.venue_key, sighting.start_time
        self.name = read_name(sighting.name)
        self.venue = read_venue(sighting.venue or "")
        if self.venue.letters and self.venue_key in self.name_key and read_name(sighting.venue or "").is_festival:
            self.venue = read_venue("")  # the title again, for want of a venue
        self.area = area_of(sighting)
        page = sighting.page
        # An imported row is its own address's word. A file that gives none is a source to itself.
        self.host = host_of(url_key(sighting.source_url) if page.is_import else page.url_key) or page.url_key
        self.local_keys, self.wide_keys = self._local_keys(), self._wide_keys()

    @property
    def town(self) -> str:
        return spell(f"{self.area.prefecture or ''}{self.area.municipality or ''}")

    @property
    def unique_weight(self) -> float:
        """How much of its title another must share for the two to be one of a kind."""
        if self.name.is_festival:
            return _FESTIVAL_WEIGHT
        return _UNIQUE_ROUTINE_WEIGHT if self.name.is_routine and not self.name.editions else UNIQUE_WEIGHT

    @property
    def is_from_venue(self) -> bool:
        """Whether its host is named after its venue."""
        return any(word in self.host for word in self.venue.telling)

    @property
    def mention(self) -> Mention | None:
        """What it tells or asks of its venue's whereabouts. Every town has a 中央図書館, so that tells nothing."""
        return Mention(self.area, weight(self.venue.telling) >= _RARE_VENUE_WEIGHT) if self.venue.telling else None

    def _local_keys(self) -> set[str]:
        """These meet only within an area."""
        name, venue = self.name, self.venue
        outline = ends(["".join(name.telling) or name.letters or self.name_key])
        keys = {f"site {self.host} {end}" for end in outline}
        if self.area.municipality:
            keys |= {f"town {self.area.municipality} {end}" for end in outline}
        if weight(name.telling) >= self.unique_weight:
            keys |= {f"name {end}" for end in ends(name.telling[:_FILED_PIECES]) if weight([end]) > 1}
        if venue.telling:
            keys |= {f"venue {end}" for end in ends(venue.telling[:2])}
        if venue.building and self.area.prefecture:
            keys.add(f"facility {self.area.prefecture} {venue.building[-1]} {name.letters[-2:]}")
        return keys

    def _wide_keys(self) -> set[str]:
        """These meet across areas, as when a town lists its neighbour's festival."""
        keys = {f"listed {self.host} {self.name_key}"}
        if self.venue.telling:
            keys.add(f"both {self.name.letters} {self.venue.telling[0]}")
        return keys

    @property
    def keys(self) -> set[str]:
        return self.local_keys | self.wide_keys

    def meets(self, other: "Profile") -> bool:
        if not self.wide_keys.isdisjoint(other.wide_keys):
            return True
        return not self.area.is_apart_from(other.area) and not self.local_keys.isdisjoint(other.local_keys)


def profiles_of(sightings: Iterable[Sighting]) -> dict[Sighting, Profile]:
    return {sighting: Profile(sighting) for sighting in sightings}
