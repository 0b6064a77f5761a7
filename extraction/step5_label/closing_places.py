"""The place at the end of a line that gives a whole event: 「5月8日　春の音楽会　市民会館 大ホール」."""

import re

from extraction import lexicon
from extraction.step1_parse.lines import Line, Piece

# A building, a floor and a room.
_MOST_WORDS = 3
_LONGEST_LINE = 150
# Public halls are given a coined word and the name of their town: クリエート緑川.
_COINED_PLACE = re.compile(r"(?:[一-龥]{2,3}[県市立]{1,2})?[ァ-ー]{3,9}[一-龥]{2}")
_QUOTES = frozenset("「」『』()（）【】～〜")


def start_of_place(line: Line) -> int | None:
    """Where the place starts in the line's text, if a name stands between it and the date."""
    rest = line.text[line.mentions[-1].end :].strip() if len(line.text) <= _LONGEST_LINE else ""
    if " " not in rest or not lexicon.PLACE_ENDING.search(rest):
        return None
    words = rest.split(" ")
    count = 0
    while count < min(_MOST_WORDS, len(words)) and _is_of_place(words[-1 - count], is_last=not count):
        count += 1
    if not 0 < count < len(words):
        return None
    name, place = " ".join(words[:-count]), " ".join(words[-count:])
    is_set_apart = f"\u3000{words[-count]}" in line.nodes[-1].text and not lexicon.ROOM_ALONE.fullmatch(place)
    is_named = lexicon.EVENT_WORD.search(name) or (is_set_apart and not lexicon.ADDRESS.search(name))
    return len(line.text) - len(place) if is_named else None


def with_closing_place(title: Piece) -> str:
    """The title as its line has it. Those that were parted show a list's habit too."""
    line = title.line
    is_parted = line.pieces and title in line.pieces[-2:-1] and line.mentions and start_of_place(line)
    return line.text[line.text.rfind(title.text) :] if is_parted else title.text


def _is_of_place(word: str, is_last: bool) -> bool:
    if not _QUOTES.isdisjoint(word):
        return False
    is_building = lexicon.PLACE_WORD.search(word) or _COINED_PLACE.fullmatch(word)
    return is_last or bool(is_building and not lexicon.EVENT_WORD.search(word))
