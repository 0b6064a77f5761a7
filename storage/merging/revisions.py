"""Keeps an event whole when one page gives it another day, time or venue and the other sources lag behind.

Grouping sees two events then. That they were one until a page was edited is known only from the stored event.
The cost is linear in the events' sightings.
"""

from collections.abc import Iterable

from storage.merging.grouping import Group
from storage.merging.verdicts import Verdicts
from storage.models import Event


def follow_revisions(groups: list[Group], events: Iterable[Event], verdicts: Verdicts) -> list[Group]:
    """The groups, with each that lags made a stray of the one that was revised last."""
    home = {sighting: group for group in groups for run in group.exclusive for sighting in run.sightings}
    absorbed: set[Group] = set()
    for event in sorted(events, key=lambda each: each.id):
        placed = [sighting for sighting in event.sightings if sighting in home and home[sighting] not in absorbed]
        revised = [sighting for sighting in placed if sighting.revised_at]
        if not revised:
            continue
        leader = home[max(revised, key=lambda each: (each.revised_at, each.id))]
        for group in dict.fromkeys(home[sighting] for sighting in placed):
            if not (group is leader or _are_told_apart(group, leader) or verdicts.part(group.members, leader.members)):
                leader.strays += group.members
                leader.teasers += group.teasers
                absorbed.add(group)
    return [group for group in groups if group not in absorbed]


def _are_told_apart(one: Group, other: Group) -> bool:
    """By a page that lists both, or by grouping, which has already weighed an own page against its entries."""
    return not _listing_pages(one).isdisjoint(_listing_pages(other)) or any(
        own.is_own_page and own.link == entry.link
        for owns, entries in ((one, other), (other, one))
        for own in owns.members
        for entry in entries.members
    )


def _listing_pages(group: Group) -> set[int]:
    return {sighting.page_id for sighting in group.sightings if not sighting.is_withdrawn}
