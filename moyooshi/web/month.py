"""A month's grid. Only an event's certain days put it in a cell; long runs and vague days stand below the grid."""

import calendar
from dataclasses import dataclass, replace
from datetime import date, timedelta

from moyooshi.web.publication import Publication
from moyooshi.web.question import YEARS, Question
from moyooshi.web.wording import is_under_way
from storage.models import Event

# A busier day shows as "20+".
_READ_FOR_A_DAY = 20
_MOST_BELOW_THE_GRID = 10


@dataclass(frozen=True, slots=True)
class Cell:
    day: date
    events: list[Event]
    has_more: bool


class Month:
    def __init__(self, publication: Publication, question: Question, first: date) -> None:
        self.first = first
        self.last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        self.before, self.after = (
            day if day.year in YEARS else None for day in (first - timedelta(days=1), self.last + timedelta(days=1))
        )
        self._below_the_grid: dict[str, Event] = {}
        self.weeks = [
            [self._cell(publication, question, day) if day.month == first.month else None for day in week]
            for week in calendar.Calendar(calendar.SUNDAY).monthdatescalendar(first.year, first.month)
        ]

    @property
    def below_the_grid(self) -> list[Event]:
        return list(self._below_the_grid.values())[:_MOST_BELOW_THE_GRID]

    def _cell(self, publication: Publication, question: Question, day: date) -> Cell:
        found = list(publication.events(replace(question.on(day, day).wanted, limit=_READ_FOR_A_DAY + 1)))
        dated = []
        for event in found[:_READ_FOR_A_DAY]:
            if event.in_page_words or event.open_start or is_under_way(event, day):
                self._below_the_grid[event.public_id] = event
            else:
                dated.append(event)
        return Cell(day, dated, has_more=any(not is_under_way(event, day) for event in found[_READ_FOR_A_DAY:]))
