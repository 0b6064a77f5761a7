"""Whether an event is on: its status, and the warning that its pages no longer vouch for it."""

from extraction.records import Status
from storage.merging.grouping import Group
from storage.models import UNLISTED, Sighting

MISSED = "掲載ページから消えました（中止や日程変更の可能性があります）"
UNCONFIRMED = "掲載ページで確認できない状態が続いています"


def status_of(group: Group, sightings: list[Sighting]) -> str:
    """One source's 中止 or 延期 beats the others' silence. `sightings` are the group's."""
    if all(sighting.has_lapsed for sighting in sightings):
        return UNLISTED
    said = {each.status for each in sightings if each.status != Status.SCHEDULED and _still_holds(each, group)}
    return (Status.CANCELLED if Status.CANCELLED in said else Status.POSTPONED if said else Status.SCHEDULED).value


def warning_of(sightings: list[Sighting]) -> str | None:
    """Set when no page vouches for the event, or when its own page no longer does."""
    own = [sighting for sighting in sightings if sighting.page.is_detail]
    # A broken link says nothing of an event that its listing still shows.
    if all(map(_is_missed, sightings)) or (own and all(sighting.is_withdrawn for sighting in own)):
        return MISSED
    for witnesses in (sightings, own):
        if any(map(_is_silent, witnesses)) and all(_is_silent(each) or _is_missed(each) for each in witnesses):
            return UNCONFIRMED
    return None


def _is_missed(sighting: Sighting) -> bool:
    return sighting.is_withdrawn or (sighting.page.is_gone and sighting.dropped_at is None)


def _is_silent(sighting: Sighting) -> bool:
    """Its page has stopped giving anything, and did so while the event was still to come."""
    page = sighting.page
    return page.has_fallen_silent and page.silent_since is not None and page.silent_since.date() < sighting.last_day


def _still_holds(word: Sighting, group: Group) -> bool:
    """A word of calling off outlives its page, but not a new day, nor a later listing on the same site."""
    listed = [each for each in group.sightings if not each.is_withdrawn and each is not word]
    if word.is_withdrawn and any(
        each.page.site_id == word.page.site_id and each.stated_at > word.seen_at for each in listed
    ):
        return False
    lead = group.runs[0]
    is_about_other_days = word.last_day < lead.first or word.first_day > lead.last
    is_stray = any(word in run.sightings for run in group.strays)
    return not (is_stray and is_about_other_days and (word.status == Status.POSTPONED or lead.lead.moved_from))
