"""A place's name, cleared of its address and of whatever else shares its line."""

import re

from extraction import lexicon
from extraction.memo import remembered

_ASIDE = re.compile(r"\s*[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）]?")
_LOCATING = re.compile(
    r"[都道府県市区町村]$|\d[-－‐−ー]\d|外部|地図|map|pdf|ウ[ィイ]ンドウ|徒歩|駅.{0,4}\d分|丁目|定員|すぐ|[雨荒]天|\d$|[県市区]."
    r"|無料$|[共主]催|現地集合",
    re.IGNORECASE,
)
_LEADING_MARK = re.compile(r"^(?:〒\s?\d{3}-\d{4}|[^\w(（「『]|於(?:いて)?|集合[:：]|(?:場所|会場)は|at |in |[①-⑳])+")
_REGION_PREFIX = re.compile(
    rf"^(?:(?:\S{{2,3}}[都道府県][^/／]{{0,12}}|\S{{1,8}}[市区町村] ?)[/／]"
    rf"|{lexicon.PREFECTURE.pattern}[・/／\]］】])\s*"
)
_TRAILING = re.compile(r"\s*(?:※.*|〒.*|にて.*|で(?:行|開催).*|です。?|。.*|[\s/／、◆◇■□●▽▼]+)$")
_TRAILING_PARTICULARS = re.compile(
    r"(?:\s?[\[［【](?:(?:google ?)?map|地図|\S{2,20}\d-\d[\d-]*)[\]］】]|[\s/／](?:入場|参加)無料"
    r"|\s(?:アクセス|地図|google ?(?:map|マップ)|tel|電話|[☎℡]|https?:|午[前後]\d|\d+:\d\d)"
    r"|\s(?:1日|各回|先着|定員)?\d+[人名](?:まで|$)).*",
    re.IGNORECASE,
)
# An excerpt runs a post's lines together, so that the next field or sentence follows the venue.
_RUNS_ON = re.compile(
    r"\s(?:[■◆●]\S{2,3}\s|\[?…|申し?込|(?:内 ?容|定 ?員|対 ?象|講 ?師|解散\S{0,2})[\s/／:：]"
    r"|\S{2,}(?:です|ます|ました|ください)(?!\w)).*"
)
_LEADING_ADDRESS = re.compile(r"(?:〒\s?[\d-]{7,8}\s?)?\S{1,12}[市区町村]\S{1,12}\d[-－]\d[\d\-－]*\s+(?=\D\D)")
_TRANSLATION = re.compile(r"(?<=ホール|.劇場|.会館|美術館|博物館)(?: [A-Z][a-z]+){3,}$")
_TRAILING_ADDRESS = re.compile(r"\s\S*[市区町村郡]\S*\d.*$")
_NO_PLACE = re.compile(
    r"未定|ホームページ|ください|こちら|参照|マップで|下記|^以下の|^\W*$|^なし$|^調整中$|休[室館場]$"
)
# After a space, these are no room of the place before them.
_REMARK = re.compile(r"[■◆●]|\S{2,6}(?:を|(?<![ぁ-ん])は|のこと|持参)|\S{2}／|\S{1,8}\d[-－]\d+$")


@remembered
def name_and_address(text: str) -> tuple[str, str | None] | None:
    address = None
    if (leading := _LEADING_ADDRESS.match(text)) and text[leading.end()] not in "(（※":
        text, address = text[leading.end() :], leading[0].strip()
    name = _TRAILING_PARTICULARS.sub("", _REGION_PREFIX.sub("", _RUNS_ON.sub("", _LEADING_MARK.sub("", text))))
    if (whole := _ASIDE.fullmatch(name)) is not None:
        name = whole[1]
    for aside in reversed(list(_ASIDE.finditer(name))):
        if _LOCATING.search(aside[1]) and aside.start():
            address = aside[1].strip() if lexicon.ADDRESS.search(aside[1]) else address
            name = name[: aside.start()] + name[aside.end() :]
    name = _TRANSLATION.sub("", _TRAILING.sub("", name))
    if (trailing := _TRAILING_ADDRESS.search(name)) and lexicon.ADDRESS.search(trailing[0]):
        name, address = name[: trailing.start()], trailing[0].strip()
    head, _, tail = name.partition(" ")
    if tail and _REMARK.match(tail) and lexicon.PLACE_ENDING.search(head) and not lexicon.PLACE_WORD.search(tail):
        name = head
    if not re.search(r"[(（\[［【〈<＜]", name):
        name = name.rstrip(")）]］】〉>＞")
    return None if _NO_PLACE.search(name) else (name.strip(), address)
