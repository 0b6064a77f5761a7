"""Whether two mentions of one name can mean the same place."""

import re
from typing import NamedTuple

# Names shorter than this (夏祭り, おはなし会, クリスマス会) recur in every town.
_DISTINCTIVE_NAME_LENGTH = 7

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


class Place(NamedTuple):
    """Where a sighting is, as far as it and its site tell."""

    host: str
    prefecture: str | None
    municipality: str | None
    venue: str
    has_link: bool  # its own page may name the venue that it lacks


def says_where(venue: str) -> bool:
    return not _ROOM.fullmatch(venue)


def are_venues_apart(one: str, other: str) -> bool:
    """A missing venue is apart from none, and a building is not apart from a hall within it."""
    return not (one.startswith(other) or other.startswith(one))


def may_be_same(name: str, one: Place, other: Place) -> bool:
    is_same_area = not (_differ(one.prefecture, other.prefecture) or _differ(one.municipality, other.municipality))
    if is_same_area and one.host == other.host:
        return True
    if are_venues_apart(one.venue, other.venue):
        return False
    venue, fuller = sorted((one.venue, other.venue), key=len)
    if is_same_area:
        return says_where(venue) if venue else says_where(fuller) and all(p.venue or p.has_link for p in (one, other))
    # A town's site may well list its neighbour's festival, but only rare words can show that it is the same.
    names_town = any(place.municipality and place.municipality in venue for place in (one, other))
    return (names_town or len(name) >= _DISTINCTIVE_NAME_LENGTH) and not _COMMON_PLACE.fullmatch(venue)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
