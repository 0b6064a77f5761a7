"""A record's venue: under a caption, by its wording, in its title, in a sentence or remark, or after its date."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from extraction import lexicon
from extraction.page import STRUCK
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step5_label.cues import VENUE_THRESHOLD
from extraction.step6_complete.place_names import name_and_address
from extraction.step6_complete.place_sentences import place_in_sentence
from extraction.wording import word_pattern

_MAP_LINK = re.compile(
    r"\W*(?:リンク|地図|(?:交通)?アクセス(?:マップ)?|施設の?(?:詳細|案内)|(?:google ?)?(?:maps?|マップ))"
    r"(?:は?こちら|を見る)?\W*",
    re.IGNORECASE,
)
# A town alone, or a pointer, leaves the venue to a later line.
_DEFERS = re.compile(r"[一-龥ぁ-ヶ]{1,10}[都府県市区町村]|(?:以下|下記|次)の.*")
_FLOOR = re.compile(r"\d+\s?[階FＦ]")
_IN_TITLE = re.compile(r"\s*[(（【《]([^()（）【《]{2,40})[)）】》]\s*$|\s*[@＠]\s*(\S.{1,30})$")
_AFTER_TITLE = re.compile(r"(?:／|in(?<![A-Za-z]in)(?![A-Za-z]))\s?([^／]{2,24})$")
_HELD_ONLINE = re.compile(
    r"(?:\W?(?:開催|実施|受講)?(?:方法|形式|形態|方式)\W{0,3})?(?:[A-Za-z ]{3,16}による)?オンライン(?:開催|配信|形式)?"
    r"\s?(?:[(（].{1,30})?"
)
# With a particle, a colon or a word of hosting, a remark speaks of some other place, or of a body.
_PLAIN_WORDS = re.compile(r"(?!.*(?:[主共]催|後援|協力|担当|[雨荒]天|申し?込|問い?合|[はをへ]))[\w ・]{2,24}")
# What else follows the hours with a word of a place: CLUB A presents, ロビー開場, 東大戦, 駐車場なし, 2F指定席.
_OF_NO_PLACE = word_pattern(r"""
    presents? " \] 開場 戦$ なし 未定 席 株式会社 の方 在住 員 付き?$ 劇団 亭. …$ \.\.$ トーク$ ツアー$ 見学$
""")
# A university or a school in a title's brackets is as often its organiser as its place.
_ORGANISER = re.compile(r"(?:大学|学校|高校|教室|[^支本]店)$")
# A venue is named early: in a record's first sentences, a caption's first pieces and lines, a text's opening.
_SENTENCES_READ, _PIECES_READ, _LINES_READ, _LETTERS_READ = 6, 8, 3, 200
# Under this, the words are a sentence, a price or a note.
_LEAST_AFTER_HOURS = -0.3
# It takes more known places than these to show that a list puts places after its titles.
_PLACES_BY_CHANCE = 4


@dataclass(slots=True)
class Venue:
    name: str
    address: str | None
    origin: str
    piece: Piece | None = None
    heading: Line | None = None


def find_venue(pieces: list[Piece], name: str, bracketed: Collection[str], date_lines: list[Line]) -> Venue | None:
    """`pieces` are the record's, less its title. `bracketed` holds the places that its list puts after titles."""
    captioned, likeliest = [], None
    for piece in pieces:
        if piece.field is Field.VENUE:
            captioned.append(piece)
        elif piece.as_venue >= VENUE_THRESHOLD and not (likeliest and likeliest.as_venue >= piece.as_venue):
            likeliest = piece
    worded = _venue(likeliest.text, "its wording", likeliest) if likeliest else None
    if captioned and (captioned := _in_words(captioned)):
        venue = _under_caption(captioned)
        if worded and venue and is_room(venue.name) and lexicon.HOST_FACILITY.search(worded.name):
            return replace(venue, name=f"{worded.name} {venue.name}")
        return worded if worded and (venue is None or _FLOOR.match(venue.name)) else venue
    if worded:
        return worded
    if (match := _end_of_title(name)) and (_names_place(match) or match[1] in bracketed):
        return _venue(match[1] or match[2], "the title")
    stated = _in_sentence(pieces) or _after_title(name) or _online(pieces) or _in_remark(pieces)
    return stated or _after_hours(pieces, date_lines)


def _in_words(captioned: list[Piece]) -> list[Piece]:
    """A picture under 会場 is mostly a map, and a struck place has given way to any other."""
    captioned = [piece for piece in captioned if not piece.node.marks & STRUCK] or captioned
    written = [piece for piece in captioned if not piece.line.is_picture]
    return written or [piece for piece in captioned if lexicon.PLACE_ENDING.search(piece.text)]


def _after_title(name: str) -> Venue | None:
    """例大祭／白山神社, or 走行会in緑サーキット場."""
    match = _AFTER_TITLE.search(name) if "／" in name or "in" in name else None
    is_place = match and lexicon.PLACE_ENDING.search(match[1]) and not _ORGANISER.search(match[1])
    return _venue(match[1], "the title") if match and is_place else None


def _online(pieces: list[Piece]) -> Venue | None:
    """Said of how the event is held, and not of how to book it."""
    for piece in pieces:
        if "オンライン" in piece.text and piece.field in (None, Field.OTHER):
            said = piece.text if piece.line.parts else piece.line.caption + piece.text
            if _HELD_ONLINE.fullmatch(said):
                return Venue("オンライン", None, "its wording", piece)
    return None


def _in_remark(pieces: list[Piece]) -> Venue | None:
    """A table with no column for venues puts them under 備考."""
    remarks = [piece for piece in pieces if piece.line.caption == "備考" and not piece.line.parts][:_LINES_READ]
    places = [x for x in remarks if _PLAIN_WORDS.fullmatch(x.text) and lexicon.PLACE_ENDING.search(x.text)]
    return _venue(" ".join([piece.text for piece in places]), "a remark", places[0]) if places else None


def _in_sentence(pieces: list[Piece]) -> Venue | None:
    for piece in pieces[:_SENTENCES_READ]:
        is_prose = piece.field is None or piece.line.caption == "備考"
        if is_prose and (place := place_in_sentence(piece.text[:_LETTERS_READ])):
            return _venue(place, "a sentence")
    return None


def _after_hours(pieces: list[Piece], date_lines: list[Line]) -> Venue | None:
    """Right after the day or the hours, one word of a place is enough."""
    for piece in pieces[:_PIECES_READ]:
        follows = any(0 <= piece.line.index - line.index <= 1 for line in date_lines)
        if follows and piece.as_venue > _LEAST_AFTER_HOURS and _is_worded_as_place(piece.text):
            return _venue(piece.text, "its place after the date", piece)
    return None


def _is_worded_as_place(text: str) -> bool:
    return bool(lexicon.PLACE_WORD.search(text)) and not _OF_NO_PLACE.search(text)


def places_after_titles(titles: Iterable[str]) -> set[str]:
    """In a list whose titles mostly end in bracketed places, whatever ends several titles so is a place too."""
    matches = [match for title in set(titles) if (match := _end_of_title(title[-_LETTERS_READ:])) and match[1]]
    if sum(map(_names_place, matches)) <= max(len(matches) / 2, _PLACES_BY_CHANCE):
        return set()
    return {text for text, count in Counter(match[1] for match in matches).items() if count > 1}


def without_venue(name: str) -> str:
    if "／" in name and _after_title(name):
        return name.rpartition("／")[0].rstrip()
    match = _end_of_title(name)
    return name[: match.start()] if match and match.start() and _names_place(match) else name


def _end_of_title(name: str) -> re.Match[str] | None:
    """What stands in closing brackets, or else after an at sign."""
    return _IN_TITLE.search(name) if name.endswith((")", "）", "】", "》")) or "@" in name or "＠" in name else None


def _under_caption(pieces: list[Piece]) -> Venue | None:
    """The first line that names a place, with the room that may follow on the next."""
    by_line: dict[Line, list[Piece]] = {}
    for piece in pieces[:_PIECES_READ]:
        if piece.line not in by_line or not _MAP_LINK.fullmatch(piece.text):
            by_line.setdefault(piece.line, []).append(piece)
    firsts = [of_line[0] for of_line in by_line.values()]
    texts = [" ".join([piece.text for piece in of_line])[:_LETTERS_READ] for of_line in by_line.values()]
    place = 0
    is_area = texts[0][0] in "〒【" or firsts[0].line.caption == "開催地"
    if not lexicon.PLACE_WORD.search(texts[0]) and (is_area or lexicon.ADDRESS.search(texts[0])):
        is_named = len(texts) > 1 and texts[0][0] == "〒" and texts[1].isalpha()
        worded = (n for n, text in enumerate(texts[:_LINES_READ]) if lexicon.PLACE_WORD.search(text))
        place = next(worded, int(is_named))
    elif _DEFERS.fullmatch(texts[0]):
        place = next((n for n, x in enumerate(texts[:_LINES_READ]) if not _DEFERS.fullmatch(x) and _may_be_name(x)), 0)
    text = " ".join([texts[place], *filter(is_room, texts[place + 1 : place + 2])])
    return _venue(text, "its caption", firsts[place])


def _may_be_name(text: str) -> bool:
    return text[0].isalpha() and not (lexicon.ADDRESS.search(text) or "。" in text or lexicon.is_furniture(text))


def is_room(text: str) -> bool:
    return lexicon.ROOM_ALONE.fullmatch(text) is not None


def _names_place(end_of_title: re.Match[str]) -> bool:
    text = (end_of_title[1] or "").strip()
    return not end_of_title[1] or bool(lexicon.PLACE_ENDING.search(text) and not _ORGANISER.search(text))


def _venue(text: str, origin: str, piece: Piece | None = None) -> Venue | None:
    text = text[:_LETTERS_READ]
    parsed = name_and_address(text)
    return Venue(*parsed, origin, piece) if parsed else None
