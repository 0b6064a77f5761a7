"""Which of a record's lines give its hours, where the lines of its days do not."""

import re

from extraction.dates import Kind, Role
from extraction.page import STRUCK, child_holding, lowest_holder
from extraction.step1_parse.lines import DATED_FIELDS, Line
from extraction.step6_complete.date_lines import DAYS, MOST_LINES, WHEN, day_lines, is_mostly_date
from extraction.wording import word_pattern

# A record's time may stand this far down, after a long description.
_TIME_REACH = 200

_NOT_THE_EVENTS_TIME = word_pattern("受付時間 営業 平日 窓口 電話 tel 発売 販売 締切 申込 予約 問い?合 集合時間")
_UNDER_A_POST = word_pattern(r"投票(?:する|数) コメント\s?[(（]\d トラックバック permalink comments?\s?\(")
_OPENING_HOURS = word_pattern("開館 開園")
_SAYS_START = word_pattern("開演 開始 start")
_LIMITS = word_pattern("以降 まで 受付")
_OPENS_DAY = re.compile(r"開演|開始|開会|集合|スタート")


def timed_lines(anchor: Line, lines: list[Line]) -> list[Line]:
    """The anchor, the lines after it that go on listing days, and those of the time if these give none."""
    if len(lines) <= 1:
        return [anchor]
    days = [anchor] if anchor.month_shift is not None else day_lines(anchor, lines)
    return days if any(map(_gives_start, days)) else days + _time_lines(anchor, lines, days)


def _gives_start(line: Line) -> bool:
    return line.has_time and any(
        mention.kind is Kind.TIME and mention.role is Role.EVENT and line.field_at(mention.start) in DATED_FIELDS
        for mention in line.date_mentions
    )


def _time_lines(anchor: Line, lines: list[Line], days: list[Line]) -> list[Line]:
    timed = [
        line
        for line in lines[:_TIME_REACH]
        if line.has_time and line not in days and not line.node.marks & STRUCK & ~anchor.node.marks
        if _gives_start(line)
    ]
    if not timed:
        return [line for line in lines[:MOST_LINES] if line.has_time and _is_start_in_remark(line)][:1]
    own = [line for line in timed if not _OPENING_HOURS.search(line.caption)]
    timed = own or [line for line in timed if not _is_in_other_part(line, anchor)]
    candidates = list(filter(_is_captioned_time, timed)) or list(filter(_is_plain_time, timed))
    if not candidates and len(days) == 1:
        return [line for line in timed if _repeats_day(line, anchor)][:1]
    start = next((n for n, line in enumerate(candidates) if _SAYS_START.search(line.caption + line.text)), 0)
    found = candidates[start : start + 1]
    for line in candidates[start + 1 :]:
        if line.index != found[-1].index + 1 or not is_mostly_date(line):
            break
        found.append(line)
    return found


def _is_start_in_remark(line: Line) -> bool:
    """A table with no column for times puts 「9時開会」 under 備考."""
    if line.caption != "備考" or line.dating or not line.mentions or _NOT_THE_EVENTS_TIME.search(line.text):
        return False
    first = line.mentions[0]
    if first.kind is not Kind.TIME or first.role is not Role.EVENT or _LIMITS.search(line.text):
        return False
    return first.start == 0 or (len(line.mentions) == 1 and bool(_OPENS_DAY.search(line.text)))


def _repeats_day(line: Line, anchor: Line) -> bool:
    """A summary may give the record's one day again, and with it the time."""
    days = sum(mention.kind in DAYS for x in (line, anchor) for mention in x.date_mentions)
    if days != 2 or not line.restates(anchor) or not (line.has_weekday or line.is_all_date):
        return False
    return not _NOT_THE_EVENTS_TIME.search(line.text, 0, line.date_mentions[0].start)


def _is_in_other_part(line: Line, anchor: Line) -> bool:
    """A footer need not be marked as one: it meets the page's content only at the body."""
    body = lowest_holder(line.node, anchor.node)
    return body.label == "body" and all(child_holding(body, x.node).label == "div" for x in (line, anchor))


def _is_captioned_time(line: Line) -> bool:
    return not line.dating and any(line.field_at(mention.start) in WHEN for mention in line.mentions)


def _is_plain_time(line: Line) -> bool:
    if line.mentions and line.text.endswith("以降", 0, line.mentions[0].end):
        return False
    if line.text[0] in "※△×" or _UNDER_A_POST.search(line.text):
        return False
    if any(mention.kind in (Kind.DAY, Kind.RULE) for mention in line.mentions):
        return False
    return not (line.mentions and _NOT_THE_EVENTS_TIME.search(line.text, 0, line.mentions[0].start))
