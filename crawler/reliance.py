"""Which of a page's texts its reading relied on. Masking any others as frame cannot change its records.

A mask marks texts as navigation, and extraction heeds that mark in four places: such a line is no caption, gives no
date, is no heading, and is passed over as a lone date's title or a part of its record.
"""

from extraction.frame import Mask
from extraction.page import FOOTER, HEADED, LINKED, NAVIGATION
from extraction.reading import PageReading
from extraction.step1_parse.caption_words import caption_field
from extraction.step1_parse.lines import Line


class Reliance:
    def __init__(self, reading: PageReading) -> None:
        lines = reading.lines.all
        blocks = [block for finding in reading.findings for block in finding.region.blocks]
        in_records = {line for block in blocks for line in (*block.lines, *block.shared)}
        self._is_used = bytearray(len(reading.page.texts))
        for line in lines:
            if line.pieces is not None or line in in_records or _says_something(line):
                for text in line.nodes:
                    self._is_used[text.start] |= not text.marks & NAVIGATION

    def is_on(self, mask: Mask) -> bool:
        return any(self._is_used.find(1, start, end) >= 0 for start, end in mask)


def _says_something(line: Line) -> bool:
    marks = line.node.marks
    if marks & (NAVIGATION | FOOTER):
        return False
    if marks & HEADED or line.mentions or line.parts or line.is_caption:
        return True
    return not marks & LINKED and caption_field(line.text) is not None  # a table may take `is_caption` back
