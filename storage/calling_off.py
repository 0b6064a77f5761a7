"""Words that call an event off where no date stands beside them: on its emptied own page, or in an imported note."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from html import escape

from extraction.dates import Schedule
from extraction.page import ASIDE, FOOTER, LINKED, NAVIGATION, STRUCK, build_page
from extraction.parsing import parse_html
from extraction.records import Status
from extraction.step1_parse.joining import join_lines
from extraction.step1_parse.lines import Line
from extraction.step6_complete.cancellations import as_remarked
from storage.keys import name_key

_REMARK = re.compile("中止|延期")
# A bracket after a bare 延期, as in 延期（日程未定）, is left behind.
_SENTENCE = re.compile(r"^(?:中止|延期)(?=[(（][^()（）]*未定)|[^。\n]+")
_ELSEWHERE = LINKED | STRUCK | ASIDE | NAVIGATION | FOOTER
# A page with no more lines than a heading, a notice and an apology can only be speaking of its own event.
_BARE_PAGE_LINES = 4
# A longer note is a programme, whose remarks are about its parts.
_LETTERS_READ = 1000
_NOT_NEWS = re.compile("昨年|去年|前回|例年|過去|(?<!悪)天候(?:等|など)?により|(?:中止|延期)の(?:連絡|判断)|[もが]あり")
_SUBJECT = re.compile(r"([^、。\s※はを]{1,30})[はを][^はを。]{0,30}$")
_CAUSE = re.compile(".*(?:により|のため|につき|に伴い)")
_THE_EVENT = re.compile(
    r"(?:イベント|催し物?|行事|事業|企画|公演|講座|教室|大会|開催|実施|今[年回]度?|本日|\d日?(?:[(（].{1,4}[)）])?(?:の[回部])?)$"
)


def status_on_page(
    name: str, body: bytes, url: str, content_type: str | None, mask: Sequence[Sequence[int]], as_of: date
) -> Status:
    """What a page that no longer gives a day says of the event whose own page it was. `mask` is its site's frame."""
    page = build_page(parse_html(body, url, content_type))
    for start, end in mask:
        for text in page.texts[start:end]:
            text.marks |= NAVIGATION
    lines = [line for line in join_lines(page).all if not line.node.marks & _ELSEWHERE]
    if len(lines) > _BARE_PAGE_LINES and not any(name_key(name) in name_key(line.text) for line in lines):
        return Status.SCHEDULED
    return _as_remarked(name, Schedule(), lines, as_of)[1]


def as_noted(name: str, schedule: Schedule, notes: Iterable[str], as_of: date) -> tuple[Schedule, Status]:
    """An imported row's days and status, with its notes read as they would be on a page."""
    sentences = [each for note in notes for each in _SENTENCE.findall(note[:_LETTERS_READ]) if _REMARK.search(each)]
    if not sentences:
        return schedule, Status.SCHEDULED
    page = build_page(parse_html("".join(f"<p>{escape(sentence)}</p>" for sentence in sentences), ""))
    return _as_remarked(name, schedule, join_lines(page).all, as_of)


def _as_remarked(name: str, schedule: Schedule, lines: list[Line], as_of: date) -> tuple[Schedule, Status]:
    remarks = [line for line in lines if _is_news_of(name, line.text[:_LETTERS_READ])]
    return as_remarked(schedule, remarks, remarks[0], remarks[0], as_of) if remarks else (schedule, Status.SCHEDULED)


def _is_news_of(name: str, text: str) -> bool:
    """Not of last year's event, of what may happen, or of a part such as 花火 or 駐車場の利用."""
    remark = _REMARK.search(text)
    if not remark or _NOT_NEWS.search(text):
        return False
    subject = _SUBJECT.search(text, 0, remark.start())
    if not subject:
        return True
    words = _CAUSE.sub("", subject[1])
    return bool(_THE_EVENT.search(words)) or name_key(words).endswith(name_key(name)[-len(words) :])
