"""Tells what an editor did to a cell from what Excel did to it on saving."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

from storage.feeds.excel import cell_text, unmarked

# Where Shift_JIS lacks a letter, Windows and macOS may write its look-alike.
_LOOK_ALIKES = {"—": "―", "–": "-", "¥": "\\", "‾": "~", "·": "・", "•": "・", "«": "≪", "»": "≫", "©": "c", "®": "R"}
_NUMBER = re.compile(r"[\d,]{1,20}(?:\.\d+)?")
# Aligning two texts is quadratic at worst, and nobody edits a longer cell by hand.
_LONGEST_ALIGNED = 2000


def is_untouched(cell: str, shown: str) -> bool:
    cell, shown = _tidied(unmarked(cell)), _tidied(cell_text(shown))
    if cell in (shown, f"'{shown}", unmarked(shown)):
        return True
    if _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(shown) and "," not in cell:
        return cell == shown.replace(",", "").lstrip("0")
    ends = {0}
    for letter in shown:
        ends = {end + len(form) for end in ends for form in _forms(letter) if cell.startswith(form, end)}
        if not ends:
            return False
    return len(cell) in ends


def with_lost_letters(cell: str, shown: str) -> str:
    """An edited cell, with the letters put back that Shift_JIS turned to question marks."""
    cell = _composed(unmarked(cell))
    if "?" not in cell or max(len(cell), len(shown)) > _LONGEST_ALIGNED:
        return cell
    pieces = []
    for _, start, end, cell_start, cell_end in SequenceMatcher(None, shown, cell, autojunk=False).get_opcodes():
        lost = ["".join(run) for is_lost, run in groupby(shown[start:end], _is_lost) if is_lost]
        written = cell[cell_start:cell_end]
        if "?" in written and lost and is_untouched(written, shown[start:end]):
            pieces.append(shown[start:end])
            continue
        for piece in re.split(r"(\?+)", written):
            pieces.append(lost.pop(0) if lost and piece.startswith("?") else piece)
    return "".join(pieces)


def _tidied(text: str) -> str:
    return re.sub("[ \t\r\n\xa0]+", " ", _composed(text)).strip()


def _composed(text: str) -> str:
    """macOS may write で as て and a mark. Normalising the whole text would also respell kanji such as \ufa19."""
    return re.sub(".[\u0300-\u036f\u3099\u309a]+", lambda match: unicodedata.normalize("NFC", match[0]), text)


def _through_shift_jis(text: str) -> str:
    return text.encode("cp932", "replace").decode("cp932")


def _is_lost(letter: str) -> bool:
    return _through_shift_jis(letter) != letter


@lru_cache(maxsize=4096)
def _forms(letter: str) -> set[str]:
    """A letter beyond the basic plane counts as two in Windows."""
    if not _is_lost(letter):
        return {letter}
    bare = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each))
    marks = "??" if ord(letter) > 0xFFFF else "?"
    return {letter, "?", marks, "_", _through_shift_jis(letter), bare, _LOOK_ALIKES.get(letter, letter)}
