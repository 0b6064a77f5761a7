"""What a record's remarks do to it: call the whole off, call off some of its days, or move a day to another."""

import re
from dataclasses import replace
from datetime import date

from extraction.dates import Context, Schedule, cancel_days, read_dates
from extraction.page import STRUCK
from extraction.records import Status
from extraction.step1_parse.lines import Line
from extraction.wording import word_pattern

# A remark further down a record, or further into a line, is the small print.
_MOST_LINES, _LETTERS_READ = 60, 1000
# 雨天中止 and 「中止となる場合があります」 only warn.
_CONDITION = word_pattern(r"""
    場合 際は とき[はに] 時は?[、\s]*(?:中止|延期) [雨荒]天時?[はの、\s]*(?:中止|延期|順延) なら ことが 可能性
    又は または もしくは 決行 有無 かどうか 中止[・/／]
""")
_CALLED_OFF = word_pattern(r"""
    [【\[［(（<＜《〈※★]\s*(?:開催|公演)?(?:中止|延期) ^\W*(?:開催|公演)?(?:中止|延期)\W*$
    (?:により|のため|につき|は|を)[、\s]*(?:開催を?)?(?:中止|延期) (?:開催|公演)(?:中止|延期)
    (?:中止|延期)(?:[にと]なりました|(?:いた|致)?しま(?:す|した)|と(?:します|させて)|のお知らせ|決定)
""")
_ONE_DAY_ONLY = re.compile(r"\d日(?:[(（].{1,4}[)）])?(?:は|のみ|の[回部])")
_DAY = r"(?:(?:令和)?\d{1,4}年)?(?:(?:\d\d?月)?\d\d?日|\d\d?/\d\d?)(?:\s?[(（][^()（）]{1,5}[)）])?"
_NEW_DAY = re.compile(rf"({_DAY})\s?[にへ](?:延期|変更)|→\s?({_DAY})")
_ANY_DAY = re.compile(_DAY)
_WEATHER = re.compile("[雨荒]天")


def as_remarked(schedule: Schedule, lines: list[Line], title: Line, day: Line, as_of: date) -> tuple[Schedule, Status]:
    """`day` is the line that the schedule's first day was read from."""
    is_struck = bool(day.node.marks & STRUCK)
    status = Status.CANCELLED if is_struck and title.node.marks & STRUCK else None
    is_moved = False
    for line in lines[:_MOST_LINES]:
        text = line.text[:_LETTERS_READ]
        if "中止" not in text and "延期" not in text:
            continue
        if any(_WEATHER.search(stretch.caption) for stretch in (line, *(line.parts or ()))):
            continue
        if moved := _moved(schedule, text, is_struck):
            schedule, status, is_moved = moved, None, True
            continue
        schedule = cancel_days(schedule, text, as_of)
        if not (_ANY_DAY.search(text) and any(session.cancelled for session in schedule.sessions)):
            said = _status_in(text)
            # A badge of 延期 may stand anywhere beside the new day, but a later 中止 calls that day off too.
            status = status or (None if is_moved and said is Status.POSTPONED else said)
    if schedule.sessions and not schedule.rules and all(session.cancelled for session in schedule.sessions):
        return schedule, Status.CANCELLED
    return schedule, status or Status.SCHEDULED


def calls_off_a_day(line: Line) -> bool:
    """「※7月24日は中止」, which may stand in the middle of a list of days."""
    text = line.text[:_LETTERS_READ]
    return "中止" in text and bool(_ONE_DAY_ONLY.search(text)) and not _CONDITION.search(text)


def _sentence_at(text: str, position: int) -> str:
    return text[text.rfind("。", 0, position) + 1 :].partition("。")[0]


def _status_in(text: str) -> Status | None:
    found = _CALLED_OFF.search(text)
    if not found or _CONDITION.search(sentence := _sentence_at(text, found.start())) or _ONE_DAY_ONLY.search(sentence):
        return None
    return Status.CANCELLED if "中止" in found[0] else Status.POSTPONED


def _moved(schedule: Schedule, text: str, is_struck: bool) -> Schedule | None:
    """The schedule with the new day that the text gives, in place of the one that is struck out or called off."""
    found = _NEW_DAY.search(text)
    first = schedule.sessions[0].first if schedule.sessions else None
    if not found or first is None or _CONDITION.search(text, 0, found.start()):
        return None
    if _CONDITION.search(_sentence_at(text, found.start())) or "中止" in text[found.end() :]:
        return None
    before, words = text[: found.start()], found[1] or found[2]
    # The new day is read from the old one, so that it is the next such day and not last year's.
    new = read_dates(words, first, Context() if re.search("[月/]\\d", words) else Context(first.year, first.month))
    if len(new.spans) != 1 or (day := new.spans[0][0]) is None:
        return None
    sessions = cancel_days(schedule, before, first).sessions
    kept = [session for session in sessions if not session.cancelled]
    if any(session.first == day for session in kept):
        return replace(schedule, sessions=tuple(kept))  # The date's own words have already moved it.
    old = [session for session in sessions if session.cancelled]
    is_whole_off = is_struck or ("中止" in before and not _ANY_DAY.search(before))
    if not old and is_whole_off and schedule.spans == [(first, first)]:
        old, kept = kept, []
    if not old or not found[1] or (day < first and "延期" in found[0]):
        return None
    kept += dict.fromkeys(replace(session, first=day, last=day, cancelled=False) for session in old)
    doubts = tuple(dict.fromkeys([*schedule.doubts, *new.doubts]))
    return replace(schedule, sessions=tuple(sorted(kept, key=lambda x: x.first or date.min)), doubts=doubts)
