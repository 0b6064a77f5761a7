"""Whether two runs are plainly one event. When in doubt they are two: a lost event is worse than a doubled one."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from extraction.records import Status
from storage.merging.evidence import Evidence
from storage.merging.names import Likeness, are_siblings
from storage.merging.places import Nearness
from storage.merging.runs import Run

# Two titles that share a link need only this share of their letters in common, as when one adds a subtitle.
_ALIKE_RATIO = 0.6
# Comparing two titles costs the product of their lengths, and their openings tell enough.
_COMPARED_LETTERS = 80
# A run longer than this has occasions of its own, such as an opening talk.
_LONG_WEEKEND = 3


def are_names_alike(one: str, other: str) -> bool:
    if one in other or other in one:
        return True
    shorter, longer = sorted((one[:_COMPARED_LETTERS], other[:_COMPARED_LETTERS]))
    return SequenceMatcher(None, shorter, longer).ratio() >= _ALIKE_RATIO


def is_entry_for(entry: Run, own: Run) -> bool:
    """Whether a listing's only entry with this link on these days stands for what the linked page says."""
    if not entry.overlaps(own) or _is_exception_to(entry, own):
        return False
    if are_siblings(entry.profile.name, own.profile.name) and are_names_alike(entry.name, own.name):
        return False
    if own.is_own_page and entry.first == own.first:
        return True
    return are_names_alike(entry.name, own.name) and not _is_side_event(entry, own)


def are_same(one: Run, other: Run) -> bool:
    """Whether anything else in their groups speaks against it is for `are_at_odds`."""
    if _share_link(one, other):
        is_side_event = _is_side_event(one, other) or _is_side_event(other, one)
        return one.overlaps(other) and are_names_alike(one.name, other.name) and not is_side_event
    evidence = Evidence(one.profile, other.profile)
    return one.overlaps(other) and evidence.suffices and _have_same_days(one, other, evidence)


def are_at_odds(one: Run, other: Run) -> bool:
    if _is_exception_to(one, other) or _is_exception_to(other, one):
        return True
    evidence = Evidence(one.profile, other.profile)
    if evidence.are_times_apart or (one.name != other.name and are_siblings(one.profile.name, other.profile.name)):
        return True
    if one.voices & other.voices and one.is_withdrawn == other.is_withdrawn:
        # What one page tells apart is apart.
        is_part_of_range = one.overlaps(other) and not one.has_days_of(other) and one.time != other.time
        are_other_rooms = not (one.venue.startswith(other.venue) or other.venue.startswith(one.venue))
        return one.name != other.name or are_other_rooms or is_part_of_range or evidence.are_places_apart
    return evidence.are_places_apart and not _share_link(one, other)


def are_named_apart(one: Run, other: Run) -> bool:
    return not _share_link(one, other) and Evidence(one.profile, other.profile).names == Likeness.DIFFERENT


def closeness(one: Run, other: Run) -> tuple[object, ...]:
    """Of several events that a record fits, it means those for which this is greatest."""
    evidence = Evidence(one.profile, other.profile)
    is_other_time = None not in (one.time, other.time) and one.time != other.time
    is_other_place = evidence.venues in (Nearness.APART, Nearness.NEAR)
    return one.has_days_of(other), not is_other_time, not is_other_place, evidence.names == Likeness.SAME


def are_linked_apart(ones: list[Run], others: list[Run]) -> bool:
    """With no venue to go by, two pages of their own on one day are two branches' おはなし会.

    An entry's link is not held against a page's address, because the one may redirect to the other.
    """
    have_venues = all(any(run.profile.venue.building for run in runs) for runs in (ones, others))
    is_one_site = not {run.host for run in ones}.isdisjoint(run.host for run in others)
    if (
        have_venues
        or not is_one_site
        or ones[0].day_count > 1
        or Evidence(ones[0].profile, others[0].profile).is_unique
    ):
        return False
    if _links(ones) & _links(others):
        return False
    return any(
        all(_links(run for run in runs if run.is_own_page == is_own_page) for runs in (ones, others))
        for is_own_page in (True, False)
    )


def _links(runs: Iterable[Run]) -> set[str]:
    return {run.link for run in runs if run.link}


def _share_link(one: Run, other: Run) -> bool:
    return one.link is not None and one.link == other.link


def _is_side_event(day: Run, whole: Run) -> bool:
    """A talk on one day of an exhibition often links to the exhibition's page."""
    return day.day_count == 1 < whole.day_count and day.time not in (None, whole.time) and day.name not in whole.name


def _is_exception_to(exception: Run, whole: Run) -> bool:
    """One day called off does not call off the rest."""
    return exception.lead.is_exception and whole.lead.status == Status.SCHEDULED and not exception.covers(whole)


def _have_same_days(one: Run, other: Run, evidence: Evidence) -> bool:
    if one.has_days_of(other):
        return True
    if one.first == other.first and (one.lead.open_end or other.lead.open_end):
        return True
    # A calendar shows only those days of a long run that fall in its months.
    is_piece = (one.lead.by_day and one.day_count > 1) or (other.lead.by_day and other.day_count > 1)
    if is_piece and min(one.day_count, other.day_count) > 1:
        return True
    part, whole = sorted((one, other), key=lambda run: run.day_count)
    if part.lead.status != Status.SCHEDULED or not (part.lead.is_definite and whole.lead.is_definite):
        return False
    if evidence.is_festival and evidence.is_unique and evidence.names > Likeness.EXTENDED and not evidence.is_one_site:
        return whole.covers(part)
    # Many lists give only the first day. An hour of its own and more words make that day an occasion.
    is_long_run = whole.day_count > _LONG_WEEKEND
    is_occasion = is_long_run and part.time not in (None, whole.time) and evidence.names < Likeness.REWORDED
    return part.first == whole.first and not is_occasion and (evidence.is_telling or evidence.is_one_show)
