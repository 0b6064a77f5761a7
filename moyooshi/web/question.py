"""What an address asks for. Every view reads its parameters here, so all have the same filters and limits."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from flask import url_for
from werkzeug.exceptions import BadRequest

from seeds.prefectures import PREFECTURES
from storage import clock
from storage.queries import EventFilter
from storage.weeks import named_window

PAGE_SIZE = 30
LARGEST_PAGE = 200
# Reaching a page costs as much as the events before it, and a feed holds a thread while it is sent.
MOST_EVENTS = 10_000
LONGEST_TEXT = 100
# The years for which Japan's holidays are known.
YEARS = range(2000, 2100)

_AREA = re.compile(f"({'|'.join(PREFECTURES)})?(.*)")
_DAY = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")


class BadQuestion(BadRequest):
    """Its description is in Japanese, for the resident."""


@dataclass(frozen=True, slots=True)
class Question:
    words: str = ""
    area: str = ""
    when: str = ""  # "today" or "weekend", which move with the clock, so that a subscription stays current
    since: date | None = None
    until: date | None = None
    page: int = 1
    size: int = PAGE_SIZE

    @property
    def wanted(self) -> EventFilter:
        """Every match, whatever the page."""
        today = clock.today()
        named = {"today": (today, today), "weekend": named_window(today, "this", weekend=True)}
        is_past = self.until is not None and self.until < today
        since, until = named.get(self.when, (self.since or (None if is_past else today), self.until))
        area = _AREA.fullmatch(self.area)
        assert area
        return EventFilter(tuple(self.words.split()), since, until, area[1], area[2] or None)

    @property
    def page_and_one_more(self) -> EventFilter:
        """The extra event tells whether there is a next page."""
        return replace(self.wanted, offset=(self.page - 1) * self.size, limit=self.size + 1)

    @property
    def is_at_paging_limit(self) -> bool:
        return (self.page + 1) * self.size > MOST_EVENTS

    def on(self, since: date | None = None, until: date | None = None, *, when: str = "") -> "Question":
        """The same words and area on other days."""
        return Question(self.words, self.area, when, since, until)

    def parameters(self) -> dict[str, str]:
        values = {"q": self.words, "area": self.area, "when": self.when, "from": self.since, "to": self.until}
        return {name: str(value) for name, value in values.items() if value}

    def address(self, endpoint: str, **more: object) -> str:
        return url_for(endpoint, **self.parameters(), **more)  # type: ignore[arg-type]


def read_question(given: Mapping[str, str]) -> Question:
    since, until, when = _day(given, "from"), _day(given, "to"), _text(given, "when")
    if when not in ("", "today", "weekend"):
        raise BadQuestion("when には today か weekend を指定してください。")
    if when and (since or until):
        raise BadQuestion("when と from・to は同時に指定できません。")
    if since and until and since > until:
        raise BadQuestion("始まりの日（from）が終わりの日（to）より後になっています。")
    size = _number(given, "size", PAGE_SIZE, LARGEST_PAGE)
    page = _number(given, "page", 1, MOST_EVENTS // size)
    return Question(_text(given, "q"), _text(given, "area").replace(" ", ""), when, since, until, page, size)


def read_month(text: str) -> date:
    match = re.fullmatch("([0-9]{4})-(0?[1-9]|1[0-2])", text)
    if not match or int(match[1]) not in YEARS:
        raise BadQuestion(f"月は {YEARS[0]}-01 から {YEARS[-1]}-12 の間で指定してください。")
    return date(int(match[1]), int(match[2]), 1)


def _text(given: Mapping[str, str], name: str) -> str:
    text = given.get(name, "")
    if len(text) > LONGEST_TEXT:
        raise BadQuestion(f"{'キーワード' if name == 'q' else name}は{LONGEST_TEXT}文字以内で入力してください。")
    text = " ".join(text.split())
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise BadQuestion(f"{name} に使えない文字が含まれています。")
    return text


def _day(given: Mapping[str, str], name: str) -> date | None:
    text = unicodedata.normalize("NFKC", _text(given, name))
    if not text:
        return None
    trouble = BadQuestion(f"{name} には {YEARS[0]}年から{YEARS[-1]}年の日付を 2027-01-05 の形で指定してください。")
    match = _DAY.fullmatch(text)
    if not match or int(match[1]) not in YEARS:
        raise trouble
    try:
        return date(*map(int, match.groups()))
    except ValueError:
        raise trouble from None


def _number(given: Mapping[str, str], name: str, default: int, highest: int) -> int:
    text = _text(given, name) or str(default)
    if not text.isdecimal() or not 1 <= int(text) <= highest:
        raise BadQuestion(f"{name} には 1 から {highest} の数を指定してください。")
    return int(text)
