"""A record's date lines in words: those that the grammar is given, and those that an editor is shown."""

import re

from extraction.dates import Kind, Role
from extraction.step1_parse.lines import DATED_FIELDS, Field, Line, Part
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.date_lines import WHEN, is_mostly_date

_STEP = re.compile("開場|開演|open|start", re.IGNORECASE)
_DOORS_AND_START = re.compile(r"(開場|open)\W*(開演|start)\W*", re.IGNORECASE)


def date_words(line: Line) -> str:
    """What the date grammar is given. A time keeps its caption, which tells the doors from the start."""
    if line.parts:
        wanted = [part for part in line.parts if part.field in DATED_FIELDS]
        return " ".join(
            f"{part.caption if part.field is Field.TIME else ''} {line.text[part.start : part.end]}" for part in wanted
        )
    text = line.date_text or line.text
    if _is_last_day(line):
        return f"～{text}"
    return f"{_caption_of_time(line)} {text}" if line.field is Field.TIME else text


def _caption_of_time(line: Line) -> str:
    """Under 開場 over 開演, a cell's lines take one word each."""
    words = _DOORS_AND_START.fullmatch(line.caption)
    if words is None or sum(mention.kind is Kind.TIME for mention in line.date_mentions) > 1:
        return line.caption
    return words[1] if line.node.start == line.cell.start and line.nodes[-1].end < line.cell.end else words[2]


def _is_last_day(line: Line) -> bool:
    return line.field is Field.DATE and line.caption.startswith(("終了", "最終"))


def wording(lines: list[Line], until: Line | None) -> str:
    """The page's own words for the days and times, without the title or the price that may share their line."""
    return " ".join([words for line in lines for words in _shown_words(line)]) + (
        f"～{until.date_text}" if until else ""
    )


def _shown_words(line: Line) -> list[str]:
    captioned = [_shown_part(line, part) for part in line.parts or () if part.field in WHEN]
    if any(captioned):
        return captioned
    text, mentions = line.date_text or line.text, line.date_mentions
    if line.is_all_date or line.field in WHEN:
        return [f"～{text}" if _is_last_day(line) else text]
    if is_mostly_date(line) and not any(piece.as_name > NAME_THRESHOLD for piece in pieces_of(line)):
        return [text]
    return [
        text[mention.start : mention.end]
        for mention in mentions
        if mention.role is Role.EVENT and mention.kind is not Kind.YEAR
        if mention.kind is not Kind.MONTH or mention is mentions[0]
    ]


def _shown_part(line: Line, part: Part) -> str:
    """Without their captions, the doors and the start would be two bare times."""
    words = line.text[part.start : part.end].strip()
    return f"{part.caption.strip()} {words}" if words and _STEP.match(part.caption) else words
