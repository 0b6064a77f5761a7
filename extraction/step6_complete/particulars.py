"""A record's fee, booking, contact and notes."""

import re

from extraction import lexicon
from extraction.page import LINKED
from extraction.step1_parse.lines import Field, Line
from extraction.wording import word_pattern

# Enough for a spreadsheet's cell; the source has the rest.
_MOST_LINES = 60
_LONGEST_VALUE = 200
_LONGEST_NOTES = 400
_SAYS_FEE = re.compile(f"{lexicon.PRICE.pattern}|無 ?料|実費")
# 「あと20日」 is stale by the time that anyone reads our copy.
_COUNTDOWN = re.compile(r"[・\s]?あと\s?\d+\s?日")
_TELLING_CAPTION = word_pattern("締 期限 発売 前売 材料 ticket")
# A longer line with a price is a sentence, and one longer than the second is no button.
_LONGEST_PRICE_LINE, _LONGEST_BUTTON = 60, 29
# A caption is written once for a value of up to this many lines.
_LINES_OF_A_VALUE = 12
_PARTICULARS = (Field.ADDRESS, Field.FEE, Field.BOOKING, Field.CONTACT)
_NOTE_FIELDS = (None, Field.OTHER, Field.CONTENT)


def captioned_values(lines: list[Line]) -> dict[Field, str | None]:
    """The address, fee, booking and contact that the lines give under captions."""
    found: dict[Field, list[str]] = {}
    for line in lines:
        if line.is_caption or line.is_picture:
            continue
        for part in line.parts or ():
            if part.field in _PARTICULARS:
                found.setdefault(part.field, []).append(
                    _value(part.caption, line.text[part.start : part.end], part.field)
                )
        if line.field in _PARTICULARS and not line.parts and not (line.is_all_date and line.node.marks & LINKED):
            found.setdefault(line.field, []).append(_value(line.caption, line.text, line.field))
    return {field: _joined(values, field) for field, values in found.items()}


def _joined(values: list[str], field: Field) -> str | None:
    if field is Field.FEE and len(values) > 2:  # Leave out the perks and the small print between the prices.
        values = [value for value in values if _SAYS_FEE.search(value)] or values
    return _shortened(" ".join(dict.fromkeys(filter(None, values))), _LONGEST_VALUE)


def _value(caption: str, text: str, field: Field) -> str:
    """「締切 9月1日」 and 「前売 3,000円」 would lose their sense without their captions."""
    value = _COUNTDOWN.sub("", text).strip(" :：/／。")
    if field is Field.FEE:
        value = value.partition("。")[0] if _SAYS_FEE.search(value.partition("。")[0]) else value
    is_telling = field in (Field.BOOKING, Field.FEE) and _TELLING_CAPTION.search(caption)
    return f"{caption.strip(' :：')} {value}" if value and is_telling else value


def bare_price(lines: list[Line]) -> str | None:
    """The first short line with a price and no caption."""
    for line in lines[:_MOST_LINES]:
        is_plain = line.field is None and not line.parts and line.text[0] != "※"
        if is_plain and len(line.text) <= _LONGEST_PRICE_LINE and lexicon.PRICE.search(line.text):
            after_dates = line.text[line.mentions[-1].end :] if line.mentions else line.text
            return after_dates.strip(" /／") if lexicon.PRICE.search(after_dates) else None
    return None


def notes_of(lines: list[Line], used: set[Line]) -> str | None:
    notes: list[str] = []
    for line in lines[:_MOST_LINES]:
        if line not in used and _is_note(line):
            has_caption = line.field is Field.OTHER and not line.parts
            opens_value = has_caption and line.caption not in "".join(notes[-_LINES_OF_A_VALUE:])
            notes.append(f"{line.caption.strip(' :：')}：{line.text}" if opens_value else line.text)
    return _shortened(" ".join(notes), _LONGEST_NOTES)


def _is_note(line: Line) -> bool:
    if line.is_caption or line.is_picture or line.is_all_date:
        return False
    if not (all(part.field in _NOTE_FIELDS for part in line.parts) if line.parts else line.field in _NOTE_FIELDS):
        return False
    return len(line.text) > _LONGEST_BUTTON or not lexicon.is_furniture(line.text)


def _shortened(text: str, longest: int) -> str | None:
    return text[: longest - 1] + "…" if len(text) > longest else text or None
