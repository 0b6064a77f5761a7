"""The records that go against their list's verdict: an event among news, and news or business among events."""

import re
from datetime import date

from extraction import lexicon
from extraction.records import last_day
from extraction.step1_parse.lines import Dating
from extraction.step6_complete.drafts import Draft
from extraction.wording import word_pattern

_REPORTS = re.compile("(?:アップ|更新|掲載|公開)しました")
# A run of days before these is the time to apply.
_CALL = re.compile("募集|申し?込|受付")
# With a day and its weekday, these name an event too.
_OPEN_TO_ALL = re.compile("相談(?![員窓])|かふぇ|開放")
_LOOKS_BACK = word_pattern(r"を終えて をふりかえ を振り返 を公開 追加$ ました\W*$")
_BUSINESS = word_pattern(r"""
    工事(?:\W|$|[にの]) 収集(?:日|\W|$) ごみ(?<=[るす源大]ごみ)$ 改定 運休 停止 有料化 配布(?:開始)?$ 受付開始$ 助成$
    開[館花]状況 誕生日$ 発売日?$ 店休 休廊 有効期間$ 発送
""")
# A headline longer than this reports on an event, and is not its name.
_LONGEST_ANNOUNCEMENT = 45
# A day that opens its line may stand in a bracket.
_OPENING_MARKS = 1


def announces_event(draft: Draft, as_of: date) -> bool:
    """In a list of news, a headline or a caption that gives an event's own day, later than the day of posting."""
    name, timing, line = draft.name, draft.timing, draft.timing.lines[0]
    if len(name) > _LONGEST_ANNOUNCEMENT or timing.schedule.doubts or not (first := timing.first_day):
        return False
    opening = line.mentions[0] if line is draft.title[0].line and line.mentions else None
    is_leading_run = opening and opening.start <= _OPENING_MARKS and opening.is_range and not _CALL.search(line.text)
    if timing.posted:
        is_coming = first > timing.posted
    elif line.dating is Dating.CAPTIONED or is_leading_run:
        is_coming = (draft.record.end_date or first) > as_of
    else:
        return False
    is_meeting = timing.schedule.start_time and (
        (draft.venue and draft.venue.piece) or lexicon.INVITES.search(line.text)
    )
    is_worded = lexicon.EVENT_WORD.search(name) or (line.has_weekday and (is_meeting or _OPEN_TO_ALL.search(name)))
    return is_coming and bool(is_worded) and not lexicon.NOT_AN_INVITATION.search(name)


def is_business(draft: Draft, as_of: date) -> bool:
    """Works, prices, collections and reports have their days too, among a town's or a shop's events."""
    if draft.venue and draft.venue.piece:
        return False
    if _LOOKS_BACK.search(draft.name) and not draft.timing.lines[0].has_weekday:
        return (last_day(draft.timing.schedule) or date.max) <= as_of
    return _BUSINESS.search(draft.name) is not None and not lexicon.EVENT_WORD.search(draft.name)


def is_notice(draft: Draft, as_of: date) -> bool:
    """In a list of events, a post that tells of a day gone by, or has only the day of posting and is worded as news."""
    title, timing, line = draft.title[0].text, draft.timing, draft.timing.lines[0]
    if timing.posted and timing.first_day == timing.posted and not (line.has_weekday or line.has_time):
        return not lexicon.EVENT_WORD.search(title)
    is_news = _REPORTS.search(title) or (lexicon.NOTICE_WORDING.search(title) and not lexicon.EVENT_WORD.search(title))
    if not is_news or line is draft.title[0].line or line.dating is Dating.CAPTIONED:
        return False
    record = draft.record
    is_one_past_day = record.start_date == record.end_date and (record.end_date or date.max) <= as_of
    return is_one_past_day and not line.has_weekday and not line.has_time
