"""Weighs name, place and time together: the less one of them shows, the more the others must."""

from datetime import time
from functools import cached_property

from storage.merging.names import Likeness, compare_names, shared_weight
from storage.merging.places import Nearness, are_of_a_kind, compare_venues
from storage.merging.profiles import UNIQUE_WEIGHT, Profile

# At one venue, a performer's name of three letters is enough.
_LEAST_WEIGHT = 1.5
# Shorter names (夏祭り, おはなし会, クリスマス会) recur in every town, at parks of the same name.
_TRAVELLING_LETTERS = 7
# One source gives the hour at which doors or stalls open, another the start. Evenings seldom hold two sessions.
_OPENING_MINUTES = 60
_EVENING = time(16)


class Evidence:
    """What speaks for and against two sightings on the same days being one event."""

    def __init__(self, one: Profile, other: Profile) -> None:
        self.one, self.other = one, other
        self.is_one_site = one.host == other.host
        self.is_festival = one.name.is_festival and other.name.is_festival

    @cached_property
    def names(self) -> Likeness:
        one, other = self.one, self.other
        if one.name_key == other.name_key:
            return Likeness.SAME
        places = f"{one.venue.letters} {other.venue.letters} {one.town} {other.town}"
        coincide = one.time is not None and one.time == other.time and self.venues == Nearness.SAME
        likeness = compare_names(one.name, other.name, places, coincide=coincide)
        return Likeness.EXTENDED if not likeness and self.is_one_show else likeness

    @cached_property
    def venues(self) -> Nearness:
        return compare_venues(self.one.venue, self.other.venue, f"{self.one.town} {self.other.town}")

    @cached_property
    def shared(self) -> float:
        return shared_weight(self.one.name, self.other.name)

    @property
    def is_unique(self) -> bool:
        """Whether the words that they share would hardly name two events on one day."""
        return self.shared >= max(self.one.unique_weight, self.other.unique_weight)

    @property
    def is_telling(self) -> bool:
        return self.shared >= _LEAST_WEIGHT

    @property
    def are_times_apart(self) -> bool:
        one, other = self.one.time, self.other.time
        if one is None or other is None or one == other:
            return False
        minutes = abs((one.hour - other.hour) * 60 + one.minute - other.minute)
        may_be_opening = minutes <= _OPENING_MINUTES and (self.is_festival or min(one, other) >= _EVENING)
        return self.is_one_site or not (may_be_opening and self.is_unique)

    @property
    def are_places_apart(self) -> bool:
        if self.venues in (Nearness.SAME, Nearness.UNKNOWN):
            return False
        if self.is_one_site:
            return True
        are_siblings = are_of_a_kind(self.one.venue, self.other.venue)
        if self.venues == Nearness.NEAR:
            return not (self.is_unique and (self.is_festival or not are_siblings))
        # A festival spreads over several places, and each source names one.
        return are_siblings or not (self.is_festival and self.is_unique and self.names == Likeness.SAME)

    @property
    def suffices(self) -> bool:
        if not self.one.meets(self.other) or self.are_times_apart or not self.names or self.are_places_apart:
            return False
        if self.one.area.is_apart_from(self.other.area):
            return self._suffices_across_areas
        if self.is_one_site:
            # A site words one event alike each time, so what it adds to a short title means something.
            is_for_others = self.one.name.variants != self.other.name.variants
            return self.names == Likeness.SAME or (self.shared >= UNIQUE_WEIGHT and not is_for_others)
        if self.venues == Nearness.SAME:
            return self.names > Likeness.EXTENDED or self.is_telling or self.is_festival or self.is_one_show
        is_one_town = self.one.area.municipality is not None and self.one.area[:2] == self.other.area[:2]
        return self.is_unique or (is_one_town and self.names == Likeness.SAME and self.is_telling)

    @property
    def is_one_show(self) -> bool:
        """A tour's title in Latin letters tells nothing of its singer's name, but a stage holds one show.

        Only the stage's own site is trusted to give the title alone, and the other must be a bare name.
        """
        one, other = self.one, self.other
        if (
            self.is_one_site
            or one.time is None
            or one.time != other.time
            or one.time < _EVENING
            or not one.venue.telling
        ):
            return False
        is_one_stage = one.venue.is_stage and other.venue.is_stage and one.venue.building == other.venue.building
        is_tour = any(
            tour.name.letters.isascii() and tour.is_from_venue and singer.name.is_bare
            for tour, singer in ((one, other), (other, one))
        )
        is_routine = one.name.is_routine or other.name.is_routine
        return is_one_stage and one.venue.rooms == other.venue.rooms and is_tour and not is_routine

    @property
    def _suffices_across_areas(self) -> bool:
        one, other = self.one, self.other
        if self.venues != Nearness.SAME or not (one.venue.telling and other.venue.telling):
            return False
        is_placed = not (one.area.is_assumed and other.area.is_assumed)
        is_either_assumed = one.area.is_assumed or other.area.is_assumed
        return is_either_assumed and (is_placed or min(len(one.name_key), len(other.name_key)) >= _TRAVELLING_LETTERS)
