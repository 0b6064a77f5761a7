"""Step 2: mark the lines that give an event's day. Records are sought only around these."""

import re

from extraction.dates import Kind, Mention, Phrase, Role, may_hold_date, scan
from extraction.page import FOOTER, HEADED, LINKED, NAVIGATION, Page
from extraction.step1_parse.hints import nearest_hint
from extraction.step1_parse.lines import Dating, Field, Line, Lines
from extraction.step2_mark.split_dates import complete_dates

DAY_KINDS = (Kind.DAY, Kind.BARE_DAY, Kind.RULE)
_LETTER = re.compile(r"[^\W_]")
# After a date, these make it a part of a sentence: 10月3日に行われた, 10月3日現在.
_SENTENCE_GOES_ON = re.compile(r"\s?(?:[にのはもでをが](?![ぎんらっー])|現在|時点|以降|以前|付|号|発行|放送|生まれ|生)")
_ENDS_SENTENCE = re.compile(r"。|(?:ます|ました|です|ください)[!！]*$")
_NEIGHBOURING_POST = re.compile("[前次]の(?:記事|投稿|日[^程時]|日$)|posted", re.IGNORECASE)
_FRACTION = re.compile(r"\d[/.]\d")
_PART_OF_MONTH = re.compile("旬|頃|ごろ|予定|未定|中$|末")
_POSTING_HINT = re.compile(r"(?<![a-z])(?:updated?|modified|published|posted|post[-_]?date|entry[-_]?date)")
# A line with a date and more than this beside it is prose.
_LONGEST_REST = 70


def mark_dates(page: Page, lines: Lines) -> list[Line]:
    """Scan the lines for dates, and return those that may give an event's day."""
    known: dict[str, Phrase] = {}
    for line in lines.all:
        text = line.text
        if line.is_caption or line.nodes[0].marks & (NAVIGATION | FOOTER) or not may_hold_date(text):
            continue
        phrase = known.get(text) or known.setdefault(text, scan(text))
        if mentions := [m for m in phrase.mentions if m.end - m.start > 1]:
            line.date_text, line.phrase, line.mentions = text, phrase, tuple(mentions)
            line.is_all_date = not _LETTER.search(_without(text, mentions))
    complete_dates(page, lines)
    for line in lines.all:
        if line.phrase:
            line.dating = _dating(line, line.phrase)
    return [line for line in lines.all if line.dating]


def field_at(line: Line, position: int) -> Field | None:
    if line.parts is None:
        return line.field
    return next((part.field for part in reversed(line.parts) if part.start <= position), line.parts[0].field)


def _without(text: str, mentions: list[Mention]) -> str:
    ends = [0, *(mention.end for mention in mentions)]
    starts = [*(mention.start for mention in mentions), len(text)]
    return "".join(text[end:start] for end, start in zip(ends, starts, strict=True))


def _dating(line: Line, phrase: Phrase) -> Dating:
    stated = [m for m in phrase.mentions if m.role is Role.EVENT and m.kind not in (Kind.TIME, Kind.YEAR)]
    stated = [m for m in stated if field_at(line, m.start) in (None, Field.DATE, Field.TIME, Field.NAME, Field.CONTENT)]
    if not stated or (line.field is Field.TIME and not any(m.kind is Kind.DAY for m in stated)):
        return Dating.NONE
    day = next((mention for mention in stated if mention.kind in DAY_KINDS), None)
    mention = day or stated[0]
    field = field_at(line, mention.start)
    if day is None:
        return _dating_of_month(line, mention, field)
    if field is Field.DATE or (field is Field.TIME and day.start == 0):
        return Dating.CAPTIONED
    if field is not None:
        return Dating.IN_PASSING
    if line.is_all_date:
        return Dating.NONE if not day.has_weekday and nearest_hint(line.node, _POSTING_HINT) else Dating.PLAIN
    text = line.date_text
    opens = not _LETTER.search(text[: day.start].lower().replace("new", ""))
    if day.kind is Kind.BARE_DAY and not day.has_weekday and line.month_shift is None:
        apart = opens and (not text[day.end : day.end + 1].isalnum() or day.end in line.offsets)
        return Dating.PLAIN if apart else Dating.NONE
    if _NEIGHBOURING_POST.search(text):
        return Dating.NONE
    if not opens and not day.has_weekday and _FRACTION.fullmatch(text, day.start, day.end):
        return Dating.NONE
    if _SENTENCE_GOES_ON.match(text, day.end) or line.is_picture or text[0] == "※":
        return Dating.IN_PASSING
    if opens and (day.kind is not Kind.RULE or not _ENDS_SENTENCE.search(text)):
        return Dating.PLAIN
    if (
        day.has_weekday
        and text[day.end : day.end + 1] == " "
        and day.start < _LONGEST_REST / 2
        and "。" not in text[: day.start]
    ):
        return Dating.PLAIN
    is_prose = len(text) - (day.end - day.start) > _LONGEST_REST or _ENDS_SENTENCE.search(text)
    return Dating.IN_PASSING if is_prose else Dating.PLAIN


def _dating_of_month(line: Line, month: Mention, field: Field | None) -> Dating:
    """5月上旬 dates an event, vaguely. A bare 5月 is mostly a heading or a link."""
    if line.caption == "月":
        return Dating.NONE
    if field is Field.DATE:
        return Dating.CAPTIONED if _PART_OF_MONTH.search(line.date_text) else Dating.IN_PASSING
    if line.nodes[-1].marks & (HEADED | LINKED) or _ENDS_SENTENCE.search(line.text):
        return Dating.NONE
    return (
        Dating.IN_PASSING if line.is_all_date or month.start == 0 or month.end == len(line.date_text) else Dating.NONE
    )
