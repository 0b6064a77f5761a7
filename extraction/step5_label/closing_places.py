"""The place at the end of a line that gives a whole event: 「5月8日　春の音楽会　市民会館 大ホール」."""

import re

from extraction import lexicon
from extraction.step1_parse.lines import Line, Piece

# A building, a floor and a room.
_MOST_WORDS = 3
_LONGEST_LINE = 150
# Public halls are given a coined word and the name of their town: クリエート緑川.
_COINED_PLACE = re.compile(r"(?:[一-龥]{2,3}[県市立]{1,2})?[ァ-ー]{3,9}[一-龥]{2}")
# Before a subtitle stands a mere kind of event, as long as おはなし会, and a subtitle has particles.
_LONGEST_KIND = 5
_PHRASE = re.compile("[のとをがはに](?![ぁ-ん]|[家森里]$)")
_QUOTES = frozenset("「」『』()（）【】～〜")


def start_of_place(line: Line) -> int | None:
    """Where the place starts in the line's text, if a name stands between it and the date."""
    rest = line.text[line.mentions[-1].end :].strip() if len(line.text) <= _LONGEST_LINE else ""
    if " " not in rest or not lexicon.PLACE_ENDING.search(rest):
        return None
    words = rest.split(" ")
    count = 0
    while count < min(_MOST_WORDS, len(words)) and _is_of_place(words[-1 - count], words[len(words) - count :]):
        count += 1
    if not 0 < count < len(words):
        return None
    name, place = " ".join(words[:-count]), " ".join(words[-count:])
    if _PHRASE.search(place) or (count == 1 and len(name) <= _LONGEST_KIND):
        return None  # 朗読会 注文の多い料理店. Only the list's habit can tell.
    is_set_apart = f"\u3000{words[-count]}" in line.nodes[-1].text and not lexicon.ROOM_ALONE.fullmatch(place)
    follows_name = lexicon.EVENT_WORD.search(name) or (is_set_apart and not lexicon.ADDRESS.search(name))
    return len(line.text) - len(place) if follows_name else None


def with_closing_place(title: Piece) -> str:
    """The title with any place that was cut from it, for counting how often a list's titles end in one."""
    line = title.line
    is_parted = line.pieces and title in line.pieces[-2:-1] and line.mentions and start_of_place(line)
    return line.text[line.text.rfind(title.text) :] if is_parted else title.text


def _is_of_place(word: str, after: list[str]) -> bool:
    if not _QUOTES.isdisjoint(word):
        return False
    if not after:
        return True
    is_building = lexicon.PLACE_WORD.search(word) or (
        _COINED_PLACE.fullmatch(word) and not lexicon.HOST_FACILITY.search(after[0])
    )
    return bool(is_building and not lexicon.EVENT_WORD.search(word))
