"""A record's venue: under a caption, by its wording, in its title's brackets, in a sentence, or the site's own hall."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from extraction import lexicon
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step1_parse.outline import Outline
from extraction.step5_label.cues import VENUE_THRESHOLD

_ASIDE = re.compile(r"\s*[(（]([^()（）]*)[)）]?")
_LOCATING = re.compile(
    r"[都道府県市区町村]$|\d[-－‐−ー]\d|外部|地図|map|ウ[ィイ]ンドウ|徒歩|すぐ|[雨荒]天|\d$|[県市区].", re.IGNORECASE
)
_LEADING_MARK = re.compile(r"^(?:[^\w(（「『]|於(?:いて)?|at |in |[①-⑳])+")
_REGION_PREFIX = re.compile(r"^(?:\S{2,3}[都道府県][^/／]{0,12}|\S{1,8}[市区町村] ?)[/／]\s*")
_TRAILING = re.compile(r"\s*(?:※.*|〒.*|にて.*|で(?:行|開催).*|です。?|。.*|[\s/／、]+)$")
_TRAILING_ADDRESS = re.compile(r"\s\S*[市区町村郡]\S*\d.*$")
_BRANCH = re.compile(r"本館|\S{1,12}(?:分館|分室|図書室)")
_FLOOR = re.compile(r"\d+\s?[階FＦ]")
_NO_PLACE = re.compile(r"未定|ホームページ|ください|こちら|参照|下記|^\W*$|^なし$")
_IN_TITLE = re.compile(r"\s*[(（]([^()（）]{2,40})[)）]\s*$|\s*[@＠]\s*(\S.{1,30})$")
_IN_SENTENCE = re.compile(
    r"(?:場所|会場)は[、\s]*([^、。\s]{2,24}?)(?:で|にて)|([^、。\sのはをがに]{2,24})(?:にて|において|で開[催き]|で行)"
)
# A university or a school in a title's brackets is as often its organiser as its place.
_ORGANISER = re.compile(r"(?:大学|学校|高校|教室|[^支本]店)$")


@dataclass(frozen=True, slots=True)
class Venue:
    name: str
    address: str | None
    origin: str
    piece: Piece | None = None


def find_venue(pieces: list[Piece], name: str, bracketed: Collection[str]) -> Venue | None:
    """`pieces` are the record's, less its title. `bracketed` holds the places that its list puts after titles."""
    uncaptioned = (piece for piece in pieces if piece.field is not Field.VENUE and piece.as_venue >= VENUE_THRESHOLD)
    likeliest = max(uncaptioned, key=lambda piece: piece.as_venue, default=None)
    worded = _venue(likeliest.text, "its wording", likeliest) if likeliest else None
    if captioned := [piece for piece in pieces if piece.field is Field.VENUE and not piece.line.is_picture]:
        venue = _under_caption(captioned)
        return worded if worded and (venue is None or _FLOOR.match(venue.name)) else venue
    if worded:
        return worded
    if in_title := venue_in_title(name):
        return _venue(in_title[1] or in_title[2], "the title")
    if (match := _IN_TITLE.search(name)) and match[1] in bracketed:
        return _venue(match[1], "the title")
    for piece in pieces[:6]:
        for match in _IN_SENTENCE.finditer(piece.text[:200]) if piece.field is None else ():
            if match[1] or lexicon.PLACE_ENDING.search(match[2]):
                return _venue(match[1] or match[2], "a sentence")
    return None


def places_after_titles(titles: Iterable[str]) -> set[str]:
    """In a list whose titles mostly end in bracketed places, whatever ends several titles so is a place too."""
    counts = Counter(
        match[1] for title in set(titles) if title[-1] in ")）" and (match := _IN_TITLE.search(title)) and match[1]
    )
    known = sum(count for text, count in counts.items() if _names_place(text, marked=False))
    return {text for text, count in counts.items() if count > 1} if known > max(counts.total() / 2, 4) else set()


def venue_in_title(name: str) -> re.Match[str] | None:
    match = _IN_TITLE.search(name)
    return match if match and _names_place(match[1] or match[2], marked=bool(match[2])) else None


def _under_caption(pieces: list[Piece]) -> Venue | None:
    """The first line that names a place, with the room that may follow on the next."""
    by_line: dict[Line, list[Piece]] = {}
    for piece in pieces[:8]:
        by_line.setdefault(piece.line, []).append(piece)
    firsts = [of_line[0] for of_line in by_line.values()]
    texts = [" ".join(piece.text for piece in of_line) for of_line in by_line.values()]
    place = 0
    if not lexicon.PLACE_WORD.search(texts[0]) and (lexicon.ADDRESS.search(texts[0]) or texts[0][0] in "〒【"):
        place = next((n for n, text in enumerate(texts[:3]) if lexicon.PLACE_WORD.search(text)), 0)
    text = " ".join([texts[place], *filter(_is_room, texts[place + 1 : place + 2])])
    return _venue(text, "its caption", firsts[place])


def host_facility(outline: Outline) -> str | None:
    """The hall, library or shrine whose site this is."""
    return next(filter(is_building, outline.site_names), None)


def is_building(text: str) -> bool:
    named = (len(text) <= 20 and lexicon.HOST_FACILITY.search(text)) or _BRANCH.fullmatch(text)
    return bool(named) and not re.search(
        r"[ の・]|^各|^(?:[大中小]|コンサート|レンタル|イベント|多目的|音楽|ライブ)?ホール", text
    )


def building_before(name: str) -> str | None:
    """On a city's calendar, 「歴史博物館 企画展」 is at that museum."""
    first, _, rest = name.partition(" ")
    return first if rest and is_building(first) else None


def at_host(venue: Venue | None, host: str | None) -> Venue | None:
    if host and venue is None:
        return Venue(host, None, "the site's name")
    if host and venue and _is_room(venue.name):
        return Venue(f"{host} {venue.name.removeprefix('当館')}".strip(), venue.address, venue.origin, venue.piece)
    return venue


def _is_room(text: str) -> bool:
    return lexicon.ROOM_ALONE.fullmatch(text) is not None


def _names_place(text: str, marked: bool) -> bool:
    return marked or bool(lexicon.PLACE_ENDING.search(text.strip()) and not _ORGANISER.search(text.strip()))


def _venue(text: str, origin: str, piece: Piece | None = None) -> Venue | None:
    name = _REGION_PREFIX.sub("", _LEADING_MARK.sub("", text[:200]))
    if (whole := _ASIDE.fullmatch(name)) is not None:
        name = whole[1]
    address = None
    for aside in reversed(list(_ASIDE.finditer(name))):
        if _LOCATING.search(aside[1]) and aside.start():
            address = aside[1].strip() if lexicon.ADDRESS.search(aside[1]) else address
            name = name[: aside.start()] + name[aside.end() :]
    name = _TRAILING.sub("", name)
    if (trailing := _TRAILING_ADDRESS.search(name)) and lexicon.ADDRESS.search(trailing[0]):
        name, address = name[: trailing.start()], trailing[0].strip()
    if not re.search("[(（]", name):
        name = name.rstrip(")）")
    return None if _NO_PLACE.search(name) else Venue(name.strip(), address, origin, piece)
