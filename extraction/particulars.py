"""A record's fee, booking, contact, notes and status."""

import re

from extraction import lexicon
from extraction.lines import Field, Line
from extraction.page import STRUCK
from extraction.records import Status

_LONGEST_VALUE = 200
_LONGEST_NOTES = 400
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
            values += [
                _with_caption(p.caption, line.text[p.start : p.end], field) for p in line.parts if p.field is field
            ]
        elif line.field is field:
            values.append(_with_caption(line.caption, line.text, field))
    return _shortened(" ".join(dict.fromkeys(filter(None, values))), _LONGEST_VALUE)


def _with_caption(caption: str, value: str, field: Field) -> str:
    """「締切 9月1日」 and 「前売 3,000円」 would lose their sense without their captions."""
    value = value.strip(" :：/／")
    telling = re.search("締|期限|発売|前売|材料", caption)
    return f"{caption.strip(' :：')} {value}" if value and telling and field in (Field.BOOKING, Field.FEE) else value


def fee_of(lines: list[Line]) -> str | None:
    priced = (
        line for line in lines if len(line.text) <= 60 and not line.dating and line.field is None and not line.parts
    )
    return captioned_value(lines, Field.FEE) or next((x.text for x in priced if lexicon.PRICE.search(x.text)), None)


def notes_of(lines: list[Line], used: set[Line]) -> str | None:
    notes: list[str] = []
    for line in lines[:60]:
        if line in used or line.is_caption or line.is_picture or line.is_all_date:
            continue
        fields = {part.field for part in line.parts} if line.parts else {line.field}
        if fields <= {None, Field.OTHER, Field.CONTENT} and not (
            len(line.text) < 30 and lexicon.FURNITURE.search(line.text)
        ):
            opens_value = line.field is Field.OTHER and not line.parts and line.caption not in "".join(notes[-12:])
            notes.append(f"{line.caption.strip(' :：')}：{line.text}" if opens_value else line.text)
    return _shortened(" ".join(notes), _LONGEST_NOTES)


def status_of(lines: list[Line], title: Line, day: Line) -> Status:
    for line in lines[:60]:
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
