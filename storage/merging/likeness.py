"""Whether two runs are plainly one event. When in doubt they are two: a lost event is worse than a doubled one."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from extraction.records import Status
from storage.merging.places import are_venues_apart, may_be_same, says_where
from storage.merging.runs import Run

# Two titles that share a link need only this share of their letters in common, as when one adds a subtitle.
_ALIKE_RATIO = 0.6
# Comparing two titles costs the product of their lengths, and their openings tell enough.
_COMPARED_LETTERS = 80


def are_names_alike(one: str, other: str) -> bool:
    if one in other or other in one:
        return True
    shorter, longer = sorted((one[:_COMPARED_LETTERS], other[:_COMPARED_LETTERS]))
    return SequenceMatcher(None, shorter, longer).ratio() >= _ALIKE_RATIO


def is_entry_for(entry: Run, own: Run) -> bool:
    """Whether a listing's only entry with this link on these days stands for what the linked page says."""
    if not entry.overlaps(own) or _is_exception_to(entry, own):
        return False
    if own.is_own_page and entry.first == own.first:
        return True
    return are_names_alike(entry.name, own.name) and not _is_side_event(entry, own)


def are_same(one: Run, other: Run, venue: str) -> bool:
    """`venue` is the vaguer of those known for the two. Whether times or venues disagree is for `are_at_odds`."""
    if _share_link(one, other):
        is_side_event = _is_side_event(one, other) or _is_side_event(other, one)
        return one.overlaps(other) and are_names_alike(one.name, other.name) and not is_side_event
    return one.name == other.name and _have_same_days(one, other) and _have_same_place(one, other, venue)


def are_at_odds(one: Run, other: Run) -> bool:
    if _is_exception_to(one, other) or _is_exception_to(other, one):
        return True
    if one.time is not None and other.time is not None and one.time != other.time:
        return True
    are_apart = are_venues_apart(one.venue, other.venue)
    if one.pages & other.pages and one.is_withdrawn == other.is_withdrawn:
        # What one page tells apart is apart.
        is_part_of_range = one.overlaps(other) and not one.has_days_of(other) and one.time != other.time
        return one.name != other.name or are_apart or is_part_of_range
    return are_apart and not _share_link(one, other)


def are_linked_apart(ones: list[Run], others: list[Run], venue: str) -> bool:
    """With no venue to go by, two pages of their own on one day are two branches' おはなし会.

    An entry's link is not held against a page's address, because the one may redirect to the other.
    """
    if says_where(venue) or ones[0].day_count > 1:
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


def _have_same_days(one: Run, other: Run) -> bool:
    if one.has_days_of(other):
        return True
    if one.first == other.first and (one.lead.open_end or other.lead.open_end):
        return True
    # A calendar shows only those days of a long run that fall in its months.
    is_piece = (one.lead.by_day and one.day_count > 1) or (other.lead.by_day and other.day_count > 1)
    return is_piece and one.overlaps(other) and min(one.day_count, other.day_count) > 1


def _have_same_place(one: Run, other: Run, venue: str) -> bool:
    return may_be_same(one.name, one.place, other.place) and (one.host == other.host or says_where(venue))
