"""Finds the prefecture and municipality that a text or a host names. The cost is linear in the text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from seeds.municipalities import governments
from seeds.prefectures import PREFECTURES


class Area(NamedTuple):
    prefecture: str | None = None
    municipality: str | None = None
    code: str | None = None  # the municipality's six digits
    is_assumed: bool = False  # only the source's own area speaks for it

    def is_apart_from(self, other: "Area") -> bool:
        return any(mine and theirs and mine != theirs for mine, theirs in zip(self[:2], other[:2], strict=True))


NOWHERE = Area()

_VARIANTS = str.maketrans("ヶヵがガ﨑嵜髙龍檜惠條鷗竃諌曾", "ケケケケ崎崎高竜桧恵条鴎竈諫曽")
_LONGEST_NAME = 8
# An address comes early, if at all.
_READ_LETTERS = 200
_PREFECTURE = "|".join(PREFECTURES)
# A name begins a word or follows its prefecture or county: 府中市 is not found in 甲府中市場.
_OPENING = re.compile(rf"(?:({_PREFECTURE}) ?|(?<![一-鿿々]))(?=[一-鿿ぁ-ヿ])")
_COUNTY = re.compile("[一-鿿ケ]{1,4}?郡 ?")
# These make the last letter of a name part of another word: 朝日町通り, 川崎市場, 大町公園.
_OTHER_WORD = re.compile("場|通|筋|商店街|交差点|駅|線|[0-9一二三四五六七八九]+丁目")
_PUBLIC_BODY = re.compile("[立営内]|民|役[所場]|$|[ )]")
_DESIGNATED_CITIES = re.compile(
    "(?:札幌|仙台|さいたま|千葉|横浜|川崎|相模原|新潟|静岡|浜松|名古屋|京都|大阪|堺|神戸|岡山|広島|北九州|福岡|熊本)市"
)
# Tokyo shares these names with wards of designated cities.
_SHARED_WARDS = ("中央区", "北区", "港区")


def area_named(prefecture: str | None, municipality: str | None) -> Area:
    """As a seed list or a row gives it. A name that the table lacks is kept, without a code."""
    if not municipality:
        return Area(prefecture or None)
    found = area_in(f"{prefecture or ''}{municipality}", NOWHERE, is_address=True)
    return found if found.code else Area(prefecture or found.prefecture, municipality)


def area_of_code(code: str) -> Area:
    return _by_code()[code]


def area_of_host(host: str) -> Area:
    """The government whose home page is on this host, or on a domain above it."""
    labels = host.lower().partition(":")[0].split(".")
    domains = (".".join(labels[start:]) for start in range(len(labels)))
    return next((_by_host()[domain] for domain in domains if domain in _by_host()), NOWHERE)


@lru_cache(maxsize=4096)
def area_in(text: str, home: Area, *, is_address: bool) -> Area:
    """The first area that an address or a venue names, read from `home`."""
    text = _spelling(text[:_READ_LETTERS])
    stated = NOWHERE
    for opening in _OPENING.finditer(text):
        prefecture, start = opening[1], opening.end()
        county = _COUNTY.match(text, start)
        for at in (start, county.end()) if county else (start,):
            for areas, rest in _names_at(text, at):
                if prefecture:
                    areas = [area for area in areas if area.prefecture == prefecture]
                elif at == start:
                    areas = [area for area in areas if _is_meant(area, rest, home, is_address=is_address)]
                areas = [area for area in areas if area.prefecture == home.prefecture] or areas
                if len(areas) == 1:
                    return areas[0]
        if prefecture and stated is NOWHERE and not _OTHER_WORD.match(text, start):
            stated = Area(prefecture)
    return stated


def _is_meant(area: Area, rest: str, home: Area, *, is_address: bool) -> bool:
    """Whether a name with no prefecture or county before it is the municipality, not a quarter or street."""
    name = area.municipality or ""
    if area.code == home.code:
        return True
    if name in _SHARED_WARDS:
        return home.prefecture == area.prefecture
    if _OTHER_WORD.match(rest):
        return False
    if name.endswith(("市", "区")):
        is_far = home.prefecture not in (None, area.prefecture)
        # 四日市 and 古市 are quarters of many towns, and a house number follows a quarter.
        return not (rest[:1].isdigit() or (is_far and rest.startswith("町")))
    if rest.startswith(("立", "役場")):
        return True
    if home.prefecture != area.prefecture or _DESIGNATED_CITIES.match(home.municipality or ""):
        return False
    return not rest[:1].isdigit() and (is_address or not home.municipality or bool(_PUBLIC_BODY.match(rest)))


def _names_at(text: str, start: int) -> Iterator[tuple[list[Area], str]]:
    """The longest first, each with the text that follows it."""
    for end in range(min(len(text), start + _LONGEST_NAME), start + 1, -1):
        if areas := _by_name().get(text[start:end]):
            yield areas, text[end:]


def _spelling(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_VARIANTS).split())


@cache
def _by_name() -> dict[str, list[Area]]:
    areas = defaultdict(list)
    for each in governments():
        if each.municipality:
            areas[_spelling(each.municipality)].append(Area(each.prefecture, each.municipality, each.code))
    return dict(areas)


@cache
def _by_code() -> dict[str | None, Area]:
    return {area.code: area for areas in _by_name().values() for area in areas}


@cache
def _by_host() -> dict[str, Area]:
    areas = defaultdict(list)
    for each in governments():
        host = (urlsplit(each.url).hostname or "").removeprefix("www.")
        area = Area(each.prefecture, each.municipality, each.code) if each.municipality else Area(each.prefecture)
        areas[host].append(area)
    return {host: found[0] for host, found in areas.items() if host and len(found) == 1}
