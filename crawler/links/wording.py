"""What a link's words say about where it goes."""

import re
import unicodedata
from datetime import date
from functools import lru_cache

from crawler.links.url_dates import add_months

_FORWARD_ARROWS = ">»›→▶►▷⇒≫〉》"
_BACK_ARROWS = "<«‹←◀◁⇐≪〈《"
_DECORATION = _FORWARD_ARROWS + _BACK_ARROWS + "[]()【】|・-"
_VIEW = "(?:の?(?:イベント|行事|催し物?|公演|予定|スケジュール|カレンダー|一覧|情報|案内|分)){0,3}"
_GO = "(?:[へに](?:進む|移動(?:する)?)?|を?(?:見る|みる|表示(?:する)?)|はこちら)?"

_NEXT_MONTH = re.compile(rf"(?:翌々?月|再?来月|次の?月|つぎの月|nextmonth)(?:\(?[\d年月]+\)?)?{_VIEW}{_GO}")
_NEXT_PAGE = re.compile(
    rf"(?:次|つぎ)(?:の?(?:ページ|頁|\d+件|一覧|結果|イベント))?{_GO}(?:\(\d+(?:件|ページ)目?)?"
    r"|next(?:page|events|\d+)?|(?:もっと|さらに|続きを?)(?:見る|みる|表示(?:する)?)|(?:load|view)?more"
)
_NEXT_WEEK = re.compile(rf"(?:翌週|来週|次の?週){_VIEW}{_GO}")
_PAGE_NUMBER = re.compile(r"(?:page|ページ|p\.?)?([0-9]{1,3})(?:ページ目?|頁)?へ?")
_MONTH = re.compile(rf"(?:(20\d\d)年|(?:令和|r)(\d\d?)年)?(1[0-2]|0?[1-9])月{_VIEW}{_GO}(?:\(\d+件?)?")
_ENGLISH_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]{0,6}(?:20\d\d)?"
_CALENDAR = re.compile(rf"(?:今月|当月|月間|月別)?{_VIEW}{_GO}|[\d./年]+|{_ENGLISH_MONTH}")
_REIWA_ZERO = 2018
# Beside a list of months, one with no year is more likely just past than nearly a year ahead.
_MONTHS_JUST_PAST = 3


class Wording:
    def __init__(self, text: str) -> None:
        self._whole = "".join(unicodedata.normalize("NFKC", text[:200]).lower().split())
        self._words = self._whole.strip(_DECORATION)

    @property
    def is_next_month(self) -> bool:
        return bool(_NEXT_MONTH.fullmatch(self._words))

    @property
    def is_next_page(self) -> bool:
        is_arrow = bool(self._whole) and not self._whole.strip(_FORWARD_ARROWS)
        return is_arrow or bool(_NEXT_PAGE.fullmatch(self._words))

    @property
    def is_next_week(self) -> bool:
        return bool(_NEXT_WEEK.fullmatch(self._words))

    @property
    def is_month(self) -> bool:
        return bool(_MONTH.fullmatch(self._words))

    @property
    def could_be_calendar(self) -> bool:
        """Empty, a number or a word for a calendar, as against a category's or an event's name."""
        return bool(_CALENDAR.fullmatch(self._words))

    @property
    def number(self) -> int | None:
        match = _PAGE_NUMBER.fullmatch(self._words)
        return int(match[1]) if match else None

    def month(self, near: date) -> date | None:
        match = _MONTH.fullmatch(self._words)
        if not match:
            return None
        year, reiwa, month = (int(number or 0) for number in match.groups())
        if year or reiwa:
            return date(year or _REIWA_ZERO + reiwa, month, 1)
        return add_months(near, (month - near.month + _MONTHS_JUST_PAST) % 12 - _MONTHS_JUST_PAST)


@lru_cache(maxsize=16_384)  # the menus of all the sites that are under way
def may_lead_on(text: str) -> bool:
    """False of most links: their words name no page, week, month or calendar."""
    wording = Wording(text)
    is_step = wording.is_next_page or wording.is_next_week or wording.is_next_month
    return is_step or wording.could_be_calendar or wording.number is not None or wording.is_month
