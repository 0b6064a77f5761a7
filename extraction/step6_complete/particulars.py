"""A record's fee, booking, contact, notes and status."""

import re

from extraction import lexicon
from extraction.page import LINKED, STRUCK
from extraction.records import Status
from extraction.step1_parse.lines import Field, Line

# Enough for a spreadsheet's cell; the source has the rest.
_MOST_LINES = 60
_LONGEST_VALUE = 200
_LONGEST_NOTES = 400
_SAYS_FEE = re.compile(f"{lexicon.PRICE.pattern}|無 ?料|実費", re.IGNORECASE)
# 「あと20日」 is stale by the time that anyone reads our copy.
_COUNTDOWN = re.compile(r"[・\s]?あと\s?\d+\s?日")
# 雨天中止 and 「中止となる場合があります」 only warn.
_CONDITION = re.compile(
    r"場合|際は|とき[はに]|時は?[、\s]*(?:中止|延期)|[雨荒]天時?[はの、\s]*(?:中止|延期|順延)|なら|ことが|可能性|又は|または|もしくは|決行|有無|かどうか|中止[・/／]"
)
_CALLED_OFF = re.compile(
    r"[【\[［(（<＜《〈※★]\s*(?:開催|公演)?(中止|延期)|^\W*(?:開催|公演)?(中止|延期)\W*$|(?:により|のため|につき|は|を)[、\s]*(?:開催を?)?(中止|延期)"
    r"|(中止|延期)(?:[にと]なりました|(?:いた|致)?しま(?:す|した)|と(?:します|させて)|のお知らせ|決定)|(?:開催|公演)(中止|延期)"
)
_ONE_DAY_ONLY = re.compile(r"\d日(?:[(（].{1,4}[)）])?(?:は|のみ|の[回部])")


def captioned_value(lines: list[Line], field: Field) -> str | None:
    values = []
    for line in lines:
        if line.is_caption or line.is_picture:
            continue
        if line.parts:
            values += [_value(p.caption, line.text[p.start : p.end], field) for p in line.parts if p.field is field]
        elif line.field is field and not (line.is_all_date and line.node.marks & LINKED):
            values.append(_value(line.caption, line.text, field))
    if field is Field.FEE and len(values) > 2:  # Leave out the perks and the small print between the prices.
        values = [value for value in values if _SAYS_FEE.search(value)] or values
    return _shortened(" ".join(dict.fromkeys(filter(None, values))), _LONGEST_VALUE)


def _value(caption: str, text: str, field: Field) -> str:
    """「締切 9月1日」 and 「前売 3,000円」 would lose their sense without their captions."""
    value = _COUNTDOWN.sub("", text).strip(" :：/／。")
    if field is Field.FEE:
        value = value.partition("。")[0] if _SAYS_FEE.search(value.partition("。")[0]) else value
    is_telling = field in (Field.BOOKING, Field.FEE) and re.search(
        "締|期限|発売|前売|材料|ticket", caption, re.IGNORECASE
    )
    return f"{caption.strip(' :：')} {value}" if value and is_telling else value


def fee_of(lines: list[Line]) -> str | None:
    """Under its caption, or else the first short line with a price."""
    if fee := captioned_value(lines, Field.FEE):
        return fee
    for line in lines[:_MOST_LINES]:
        if (
            line.field is None
            and not line.parts
            and len(line.text) <= 60
            and line.text[0] != "※"
            and lexicon.PRICE.search(line.text)
        ):
            after_dates = line.text[line.mentions[-1].end :] if line.mentions else line.text
            return after_dates.strip(" /／") if lexicon.PRICE.search(after_dates) else None
    return None


def notes_of(lines: list[Line], used: set[Line]) -> str | None:
    notes: list[str] = []
    for line in lines[:_MOST_LINES]:
        if line in used or line.is_caption or line.is_picture or line.is_all_date:
            continue
        fields = {part.field for part in line.parts} if line.parts else {line.field}
        if fields <= {None, Field.OTHER, Field.CONTENT} and not (
            len(line.text) < 30 and lexicon.is_furniture(line.text)
        ):
            opens_value = line.field is Field.OTHER and not line.parts and line.caption not in "".join(notes[-12:])
            notes.append(f"{line.caption.strip(' :：')}：{line.text}" if opens_value else line.text)
    return _shortened(" ".join(notes), _LONGEST_NOTES)


def status_of(lines: list[Line], title: Line, day: Line) -> Status:
    for line in lines[:_MOST_LINES]:
        text = line.text
        if (
            ("中止" in text or "延期" in text)
            and not re.search("[雨荒]天", line.caption)
            and (found := _CALLED_OFF.search(text))
        ):
            sentence = text[text.rfind("。", 0, found.start()) + 1 :].partition("。")[0]
            if not _CONDITION.search(sentence) and not _ONE_DAY_ONLY.search(sentence) and not _under_weather(line):
                return Status.CANCELLED if "中止" in found[0] else Status.POSTPONED
    return Status.CANCELLED if title.node.marks & day.node.marks & STRUCK else Status.SCHEDULED


def _under_weather(line: Line) -> bool:
    return any(re.search("[雨荒]天", part.caption) for part in line.parts or ())


def _shortened(text: str, longest: int) -> str | None:
    return text[: longest - 1] + "…" if len(text) > longest else text or None
