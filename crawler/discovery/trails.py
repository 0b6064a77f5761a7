"""The links not yet tried in a search, best first.

A link's worth is its promise, plus a share of the promise of the link before it, less its depth in the site's tree and
less the disappointments that its page, its top section, its depth and its word have already caused. So where words say
nothing, the sections are tried before any of their articles, however many of those a menu holds. The disappointments
change with every page, so `take` looks at all the links kept: a few thousand, a hundred times.
"""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log2

from crawler.discovery.signposts import ECHO, Signpost
from crawler.links.leads import Kind
from crawler.links.promise import OF_A_SECTION, OUTRIGHT
from crawler.links.scope import page_key

# A plain link in a promising section is worth more than a plain link anywhere.
_INHERITED = 0.4
_MOST_INHERITED = 2.2
# What each number of clicks costs. Sections and subsections are few and lead on; most pages below them are articles.
_COST_OF_CLICKS = (0, 1.0, 2.0, 4.2, 5.2, 6.2, 7.2)
# What each page without events costs its siblings, its top section, and links with the same word.
_PER_SIBLING, _PER_SECTION, _PER_WORD = 0.2, 0.02, 0.35
_LEVELS_OF_SECTIONS = 2
# What each fruitless page below the subsections costs all others there, so that one section does not use up the search.
_PER_DEEP_GUESS = 0.4
# Sections stand in short lists. Each doubling of a list beyond this length costs its links a part of a click.
_USUAL_LIST, _COST_OF_CROWD = 16, 0.5
# Past this many, siblings say no more against a link: the last of a good section still beats any plain menu link.
_TELLING_SIBLINGS = 3
# A page that holds new events is near their listing: its breadcrumbs lead there.
_NEAR_EVENTS = 1.5
# A link that promises less than nothing speaks of other business.
_HOPELESS = -0.5
# More than a search could try from one page or sitemap.
_KEPT_PER_PAGE = 120
# robots.txt's, /sitemap.xml, and a few of their parts or the site's feeds.
_MOST_INDEXES = 5


@dataclass(frozen=True, slots=True)
class Trail:
    signpost: Signpost
    worth: float
    clicks: int
    parent: str
    section: str  # the first address on the way from the home page


class Trails:
    def __init__(self) -> None:
        self._open: dict[str, Trail] = {}
        self._promised: dict[tuple[str, int], float] = {}  # the most, of each address's nth link on any page
        self._taken: set[str] = set()
        self._indexes = self._deep_guesses = 0
        self._by_parent: Counter[str] = Counter()
        self._by_section: Counter[str] = Counter()
        self._by_word: Counter[str] = Counter()

    def add(self, signposts: Iterable[Signpost], came_by: Trail | None = None, *, has_events: bool = False) -> None:
        """A link that was seen before is a menu's, and gains nothing, unless this page has it once more."""
        clicks = came_by.clicks + (came_by.signpost.kind is not Kind.INDEX) if came_by else 1
        if clicks >= len(_COST_OF_CLICKS):
            return
        fresh: list[Signpost] = []
        times: Counter[str] = Counter()
        for signpost in signposts:
            times[signpost.url] += 1
            if signpost.promise > self._promised.get((signpost.url, times[signpost.url]), _HOPELESS):
                self._promised[signpost.url, times[signpost.url]] = signpost.promise
                fresh.append(signpost)
        trails = (_trail(signpost, came_by, max(clicks, signpost.level), has_events) for signpost in fresh)
        for trail in heapq.nlargest(_KEPT_PER_PAGE, trails, key=lambda each: each.worth):
            key = page_key(trail.signpost.url)
            if key not in self._taken and trail.worth >= self._open.get(key, trail).worth:
                self._open[key] = trail

    def take(self, least_promise: float = 0) -> Trail | None:
        is_index_left = self._indexes < _MOST_INDEXES
        keys = (
            key
            for key, trail in self._open.items()
            if (not least_promise or trail.signpost.promise >= least_promise)
            and (is_index_left or trail.signpost.kind is not Kind.INDEX)
        )
        key = max(keys, key=lambda key: self._worth_now(self._open[key]), default=None)
        if key is None:
            return None
        self._taken.add(key)
        self._indexes += self._open[key].signpost.kind is Kind.INDEX
        return self._open.pop(key)

    def note_outcome(self, trail: Trail, *, has_events: bool) -> None:
        if has_events:
            self._by_parent[trail.parent] = self._by_section[trail.section] = self._by_word[trail.signpost.word] = 0
            self._deep_guesses = 0
            return
        self._by_parent[trail.parent] += bool(trail.parent)  # the home page's links have no rivals
        self._by_section[trail.section] += 1
        self._deep_guesses += _is_deep_guess(trail)
        self._by_word[trail.signpost.word] += bool(trail.signpost.word)

    def _worth_now(self, trail: Trail) -> float:
        return (
            trail.worth
            - _PER_SIBLING * min(self._by_parent[trail.parent], _TELLING_SIBLINGS)
            - _PER_SECTION * self._by_section[trail.section]
            - _PER_WORD * self._by_word[trail.signpost.word]
            - _PER_DEEP_GUESS * self._deep_guesses * _is_deep_guess(trail)
        )


def _trail(signpost: Signpost, came_by: Trail | None, clicks: int, has_events: bool) -> Trail:
    worth = signpost.promise * (ECHO if came_by and _is_echo(signpost, came_by) else 1)
    worth += _NEAR_EVENTS * has_events - _COST_OF_CLICKS[clicks]
    worth -= _cost_of_crowd(signpost)
    if came_by is None:
        return Trail(signpost, worth, clicks, "", signpost.url)
    if came_by.signpost.kind is not Kind.INDEX:
        worth += min(_INHERITED * came_by.signpost.promise, _MOST_INHERITED) - _cost_of_crowd(came_by.signpost)
    return Trail(signpost, worth, clicks, came_by.signpost.url, came_by.section)


def _cost_of_crowd(signpost: Signpost) -> float:
    """It tells against the links on that page too, which may lie deeper than the clicks say."""
    return _COST_OF_CROWD * log2(max(signpost.crowd / _USUAL_LIST, 1))


def _is_deep_guess(trail: Trail) -> bool:
    return trail.clicks > _LEVELS_OF_SECTIONS and trail.signpost.promise < OUTRIGHT


def _is_echo(signpost: Signpost, came_by: Trail) -> bool:
    return came_by.clicks > 1 and signpost.word == came_by.signpost.word and signpost.promise <= OF_A_SECTION
