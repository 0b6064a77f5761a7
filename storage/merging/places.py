"""Compares two venues. A building is not apart from a hall within it, but 北区役所 is apart from 浜北区役所."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from storage.merging.spelling import any_of, lacking, pieces_of, spell, weight

# Every building or town has these, so they do not say where an event is.
_ROOM = any_of(
    "会議室 研修室 集会室 視聴覚室 展示室 企画展示室 常設展示室 講座室 学習室 調理室 実習室 和室 児童室 おはなしのへや "
    "おはなしの部屋 おはなし室 おはなしコーナー コーナー 大ホール 中ホール 小ホール ホール ロビー エントランス "
    "ギャラリー スタジオ 講堂 校庭 境内 広場 多目的 駐車場 ステージ メイン 特設 当館 当店 本館 館内 園内 敷地内"
)
_FILLER = re.compile(
    any_of("周辺 付近 一帯 各所 各地 会場 開催場所 現地 未定 ほか など その 中心市街地 中心部 市街地 地先").pattern
    + r"|他$|(?<![市区町村])内$|[市町村区県都府][立営]|\d+ ?[階f]|詳細は.*|[〒\d:~-]{5,}"
)
_TOWN = re.compile(
    r"^ ?(?:[一-鿿]{2,3}[都道府県])?(?:[一-鿿ぁ-ゖ]{1,5}?[市区]){0,2}"
    r"(?:[一-鿿]{0,4}[市区町村])?内?\W*$"
)
# Every town has these, so they say where only within a town.
_FACILITY = any_of(
    "市民 町民 村民 区民 県民 市役所 区役所 役場 中央 総合 文化 福祉 保健 交流 生涯学習 コミュニティ 地区 地域 会館 "
    "センター 図書館 公民館 体育館 児童館 美術館 博物館 小学校 中学校 保育園 幼稚園 神社 運動 スポーツ 公園 駅前 駅 "
    "商店街 通り 河川敷 子育て 支援 健康 ふれあい 協働 団地 丁目 オンライン zoom"
)
_ASIDE = re.compile(r"\([^()]*(?:\)|$)")
_BRANCH = any_of("分館 分室 別館 支所 出張所")
_STAGE = any_of("ホール アリーナ シアター 劇場 ドーム ライブ hall arena theater club live")
_NUMBERED = re.compile(r"第?(\d+)|ほーる ?([a-e])\b|([大中小])ほーる")
_SLIGHT_ADDITION = re.compile("(?![市区町村])[一-鿿]部?")
# Venues that each have words of their own may still be one if they share this much.
_NEAR_WEIGHT = 2.5


class Nearness(IntEnum):
    APART = 0
    UNKNOWN = 1
    NEAR = 2  # they share a rare word, and each has others
    SAME = 3  # or one within the other


@dataclass(frozen=True, slots=True)
class Venue:
    letters: str
    building: tuple[str, ...]  # none if it is only a room or a town
    telling: tuple[str, ...]
    rooms: frozenset[str]
    numbers: frozenset[str]
    is_branch: bool
    is_stage: bool  # it holds one show at a time, as a civic hall with its many rooms does not


@lru_cache(maxsize=16384)
def read_venue(venue: str) -> Venue:
    whole = spell(venue)
    text = _TOWN.sub("", _FILLER.sub(" ", whole))
    main = _ASIDE.sub(" ", text).strip() or text
    building = _NUMBERED.sub(" ", _ROOM.sub(" ", main))
    return Venue(
        letters="".join(filter(str.isalnum, whole)),
        building=tuple(each for each in pieces_of(_FACILITY.sub(r" \g<0> ", building)) if weight([each]) >= 1),
        telling=tuple(each for each in pieces_of(_FACILITY.sub(" ", building)) if weight([each]) > 1),
        rooms=frozenset(_ROOM.findall(main)),
        numbers=frozenset("".join(found) for found in _NUMBERED.findall(main)),
        is_branch=bool(_BRANCH.search(main)),
        is_stage=bool(_STAGE.search(main)) and not _FACILITY.search(main),
    )


def compare_venues(one: Venue, other: Venue, towns: str) -> Nearness:
    """`towns` spells their municipalities, which a venue may name or leave out."""
    if _each_has_own(one.numbers, other.numbers):
        return Nearness.APART
    if not (one.building and other.building):
        are_rooms = not (one.building or other.building) and _each_has_own(one.rooms, other.rooms)
        return Nearness.APART if are_rooms else Nearness.UNKNOWN
    owns = [lacking(a.building, f"{b.letters} {towns}") for a, b in ((one, other), (other, one))]
    if (
        one.is_branch != other.is_branch
        or _is_other_building(one, other, towns)
        or _is_other_building(other, one, towns)
    ):
        return Nearness.APART
    if not all(owns):
        is_vague = bool(one.telling) != bool(other.telling) and not _opens(one, other) and any(owns)
        return Nearness.NEAR if is_vague else Nearness.SAME
    shared = max(weight(a.telling) - weight(lacking(a.telling, b.letters)) for a, b in ((one, other), (other, one)))
    return Nearness.NEAR if shared >= _NEAR_WEIGHT else Nearness.APART


def are_of_a_kind(one: Venue, other: Venue) -> bool:
    """Two parks or two schools are siblings, where a park and a street may be parts of one site."""
    return one.building[-1][-2:] == other.building[-1][-2:]


def are_venues_apart(one: str, other: str) -> bool:
    return compare_venues(read_venue(one), read_venue(other), "") in (Nearness.APART, Nearness.NEAR)


def _each_has_own(one: frozenset[str], other: frozenset[str]) -> bool:
    return not (one <= other or other <= one)


def _opens(one: Venue, other: Venue) -> bool:
    return one.letters.startswith(other.letters) or other.letters.startswith(one.letters)


def _is_other_building(one: Venue, other: Venue, towns: str) -> bool:
    """Whether one letter or a direction in its proper name makes it another: 東水元公園, 大森東児童館."""
    if _opens(one, other):
        return False
    own = lacking(one.building[:1], f"{other.letters} {towns}")
    return any(_SLIGHT_ADDITION.fullmatch(stretch) for stretch in own)
