"""Whether two runs are plainly one event. When in doubt they are two: a lost event is worse than a doubled one."""

import re
from difflib import SequenceMatcher

from extraction.records import Status
from storage.keys import venue_key
from storage.merging.runs import Run

# Two titles that share a link need only this share of their letters in common, as when one adds a subtitle.
_ALIKE_RATIO = 0.6
# Names shorter than this (夏祭り, おはなし会, クリスマス会) recur in every town.
_DISTINCTIVE_NAME_LENGTH = 7
# Comparing two titles costs the product of their lengths, and their openings tell enough.
_COMPARED_LETTERS = 80

# Every building has these, so they do not say where an event is.
_ROOM_WORDS = (
    "会議室|研修室|集会室|視聴覚室|展示室|講座室|学習室|調理室|実習室|和室|児童室|おはなしのへや|おはなしの部屋|おはなし室|"
    "おはなし|コーナー|ホール|ロビー|エントランス|ギャラリー|スタジオ|講堂|校庭|境内|広場|多目的|当館|当店|本館|館内|園内|"
    "市内|町内|村内|区内|各所|各地|会場|現地|未定|オンライン|zoom|ほか|他|室|階|第|[大中小]|[0-9a-f]"
)
# Every town has these, so they say where only within a town.
_FACILITY_WORDS = (
    "[市町村区県]民|[市町村区県][立営]|市役所|区役所|町役場|村役場|役場|中央|総合|文化|福祉|保健|交流|生涯学習|コミュニティ|"
    "会館|センター|図書館|公民館|体育館|児童館|美術館|博物館|運動|公園|駅前|[東西南北]部?"
)
_ROOM = re.compile(f"(?:{_ROOM_WORDS})*+")
_COMMON_PLACE = re.compile(f"(?:{_FACILITY_WORDS}|{_ROOM_WORDS})*+")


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
    are_venues_apart = not (one.venue.startswith(other.venue) or other.venue.startswith(one.venue))
    if one.pages & other.pages and one.is_withdrawn == other.is_withdrawn:
        # What one page tells apart is apart.
        is_part_of_range = one.overlaps(other) and not one.has_days_of(other) and one.time != other.time
        return one.name != other.name or are_venues_apart or is_part_of_range
    return are_venues_apart and not _share_link(one, other)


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
    if _are_in_different_areas(one, other):
        # A town's site may well list its neighbour's festival, but only rare words can show that it is the same.
        towns = (venue_key(run.lead.page.site.municipality) for run in (one, other))
        is_distinctive = len(one.name) >= _DISTINCTIVE_NAME_LENGTH or any(town and town in venue for town in towns)
        return is_distinctive and not _COMMON_PLACE.fullmatch(venue)
    if not _ROOM.fullmatch(venue):
        return True
    # With no venue, two pages of their own on one day are two branches' おはなし会.
    have_own_pages = one.link is not None and other.link is not None
    return one.host == other.host and (not have_own_pages or one.day_count > 1)


def _are_in_different_areas(one: Run, other: Run) -> bool:
    here, there = one.lead.page.site, other.lead.page.site
    pairs = ((here.prefecture, there.prefecture), (here.municipality, there.municipality))
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)
