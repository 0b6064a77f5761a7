"""Joins the pieces of one run that a site spreads over several pages, such as two months of a calendar. O(n log n)."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import time, timedelta
from operator import attrgetter

from storage.merging.profiles import Profile
from storage.models import Sighting

_DAY = timedelta(days=1)

by_authority = attrgetter("authority")


class Run:
    """What one site says of one run of days. Its sightings agree in name, time, venue, link and status."""

    def __init__(self, lead: Sighting, profile: Profile) -> None:
        page = lead.page
        self.lead = lead
        self.sightings = [lead]
        self.first, self.last = lead.first_day, lead.last_day
        self.name, self.venue, self.link, self.time = lead.name_key, lead.venue_key, lead.link_key, lead.start_time
        self.profile = profile
        self.host = self.profile.host
        # Each imported row with an address of its own speaks for that page, not for the file.
        self.voices = {(page.url_key, lead.source_url)}
        self.pages = {page.url_key}
        self.is_own_page = page.is_detail
        self.is_withdrawn = lead.is_withdrawn
        self.authority = self._authority()

    @property
    def day_count(self) -> int:
        return (self.last - self.first).days + 1

    def _authority(self) -> tuple[object, ...]:
        """The best source sorts first. Ties are broken by content, never by arrival."""
        lead = self.lead
        vagueness = (self.time is None, not self.venue, self.link is None)
        content = (self.first, self.last, self.time or time.min, self.name, self.venue)
        # Of two spellings of one name, the shorter has no badge.
        spelling = (lead.status, len(lead.name), self.link or "", lead.page.url)
        return self.is_withdrawn, lead.dropped_at is not None, not self.is_own_page, *vagueness, *content, *spelling

    def overlaps(self, other: "Run") -> bool:
        return self.first <= other.last and other.first <= self.last

    def covers(self, other: "Run") -> bool:
        return self.first <= other.first and other.last <= self.last

    def has_days_of(self, other: "Run") -> bool:
        return self.first == other.first and self.last == other.last

    def extend(self, other: "Run") -> None:
        self.sightings += other.sightings
        self.pages |= other.pages
        self.voices |= other.voices
        self.last = max(self.last, other.last)
        self.authority = self._authority()


def runs_of(profiles: Mapping[Sighting, Profile]) -> list[Run]:
    """Best first."""
    runs: list[Run] = []
    series: dict[tuple[object, ...], list[Run]] = defaultdict(list)
    for sighting, profile in profiles.items():
        run = Run(sighting, profile)
        if sighting.by_day:
            series[_series_of(run)].append(run)
        else:
            runs.append(run)
    for pieces in series.values():
        pieces.sort(key=lambda piece: (piece.first, piece.authority))
        runs.append(pieces[0])
        for piece in pieces[1:]:
            if (piece.first - runs[-1].last).days <= 1:
                runs[-1].extend(piece)
            else:
                runs.append(piece)
    return sorted(_join_bars(runs), key=by_authority)


def _series_of(run: Run) -> tuple[object, ...]:
    place = run.host, run.profile.area, run.venue
    return *place, run.name, run.time, run.link, run.is_own_page, run.is_withdrawn, run.lead.status


def _join_bars(runs: list[Run]) -> list[Run]:
    """A run's first or last month may show it as one bar, which adjoins the pieces of the month beside it."""
    joined: list[Run] = []
    awaiting: dict[tuple[object, ...], Run] = {}
    for run in sorted(runs, key=lambda run: (run.first, run.authority)):
        series, is_definite = _series_of(run), run.lead.is_definite
        before = awaiting.get((series, run.first))
        if before and is_definite and (run.lead.by_day or before.sightings[-1].by_day):
            del awaiting[series, run.first]
            before.extend(run)
        else:
            before = run
            joined.append(run)
        if is_definite:
            awaiting[series, run.last + _DAY] = before
    return joined
