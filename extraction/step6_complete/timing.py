"""A record's days and times: its date words, read in the context of the page and of its list."""

import re
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from extraction import lexicon
from extraction.dates import Context, Kind, Phrase, Role, Schedule, scan
from extraction.doubts import Doubt
from extraction.page import LINKED, STRUCK
from extraction.records import last_day
from extraction.step1_parse.lines import Dating, Field, Line
from extraction.step3_propose import Block
from extraction.step6_complete.date_lines import MOST_LINES, best_anchor, is_bare, is_stamp, may_be_stamp
from extraction.step6_complete.date_words import date_words, without_titles_period
from extraction.step6_complete.list_order import runs_backwards, year_of_list
from extraction.step6_complete.periods import Periods, shifted
from extraction.step6_complete.time_lines import timed_lines

_TENTATIVE = re.compile("[(（【]予定[)）】]")
_MOVES_HERE = re.compile("[にへ](?:延期|変更)")
_NUMBER = re.compile(r"\d\d?")
# A day this far below the one above it has run over into the next month. A smaller step back is disorder.
_DAYS_BACK_AT_NEW_MONTH = 20


@dataclass(slots=True)
class Timing:
    schedule: Schedule
    # The lines that were read, the one with the first day first.
    lines: list[Line]
    phrase: Phrase
    context: Context
    # The record's bare date, where its title or text has another: the day on which it was posted.
    posted: date | None = None

    @property
    def first_day(self) -> date | None:
        return self.schedule.sessions[0].first if self.schedule.sessions else None


class TimingReader:
    """Reads one list from the top, since a record may take its month from the one above."""

    def __init__(self, blocks: list[Block], periods: Periods, as_of: date) -> None:
        self._periods = periods
        self._as_of = as_of
        self._year = year_of_list(blocks, periods, as_of)
        self._above: Timing | None = None
        # Where a row holds two lists' days, they go up and down within one month.
        cells = {cell for block in blocks if (cell := block.anchor.cell).label == "td"}
        is_side_by_side = len({cell.parent for cell in cells}) < len(cells)
        # A list that heads several months has a heading for each.
        has_months = len({periods.over(block.anchor).month_from for block in blocks}) > 1
        self._may_run_over = not (is_side_by_side or has_months or runs_backwards(blocks))

    def read(self, block: Block, title: Line | None) -> Timing:
        lines = sorted({*block.shared, block.anchor, *block.lines}, key=attrgetter("index"))
        anchor, as_of = best_anchor(block, lines), self._as_of
        stamp, posted = _posting(title, lines, as_of) if title and title.dating else (None, None)
        told = title
        if posted is None and len(lines) > 1 and is_stamp(anchor):
            stamp, (told, posted) = anchor, _invitation(anchor, lines, as_of)
        if told and posted and posted <= as_of and anchor.dating is not Dating.CAPTIONED:
            anchor, as_of, lines = told, posted, [line for line in lines if line is not stamp]
            lines = lines if told in lines else [told, *lines]
        if title and title.has_weekday and title.dating >= Dating.PLAIN and _is_rule(anchor):
            anchor, lines = _with_hours_of(title, anchor), []
        if anchor.node.marks & STRUCK and (moved := _moved_to(anchor, lines)):
            anchor, lines = moved, [moved if line.index == moved.index else line for line in lines]
        used = timed_lines(anchor, lines)
        if len(used) == 1 and anchor.phrase and _is_read_whole(anchor):
            phrase = anchor.phrase
        else:
            phrase = scan(" ".join(map(date_words, used)))
        if title is anchor and (words := without_titles_period(used, self._periods.at(anchor), as_of)):
            phrase = scan(words)
        context = self._context(anchor, phrase)
        schedule = phrase.resolve(as_of, context)
        if Doubt.WRONG_WEEKDAY in schedule.doubts:
            other = (
                self._under_pages_month(anchor, phrase, as_of) if is_bare(anchor) else self._near_above(phrase, context)
            )
            schedule = other or schedule
        if title and _TENTATIVE.search(title.text) and Doubt.TENTATIVE not in schedule.doubts:
            schedule = replace(schedule, doubts=(*schedule.doubts, Doubt.TENTATIVE))
        if block.until:
            schedule = self._extended(schedule, block.until, as_of)
        self._above = Timing(schedule, used, phrase, context, posted)
        return self._above

    def _context(self, anchor: Line, phrase: Phrase) -> Context:
        context = self._periods.at(anchor)
        if anchor.month_shift is None and is_bare(anchor):
            context = self._carried_on(anchor, context)
        if self._year.year and not context.year and not any(mention.has_weekday for mention in phrase.mentions):
            return Context(self._year.year, context.month, self._year.fiscal)
        return context

    def _carried_on(self, anchor: Line, context: Context) -> Context:
        """Unless a heading has come between, a bare day is in the month of the row above, or in the next."""
        above = self._above
        if above is None or (day_above := above.first_day) is None or Doubt.DOUBTFUL_MONTH in above.schedule.doubts:
            return context
        if context.year and Doubt.DOUBTFUL_YEAR in above.schedule.doubts and not anchor.has_weekday:
            return context
        if self._periods.at(above.lines[0]) != context:
            return context
        day = _NUMBER.search(anchor.date_text)
        runs_over = day is not None and day_above.day - int(day[0]) >= _DAYS_BACK_AT_NEW_MONTH
        return shifted(Context(day_above.year, day_above.month), runs_over and self._may_run_over)

    def _under_pages_month(self, anchor: Line, phrase: Phrase, as_of: date) -> Schedule | None:
        """A newsletter leaves out its own month, whatever the month of the row above. The weekday tells."""
        schedule = phrase.resolve(as_of, self._periods.at(anchor))
        return None if schedule.doubts else schedule

    def _near_above(self, phrase: Phrase, context: Context) -> Schedule | None:
        """An archive goes back further than the as-of day reaches, and a row lies near the one above it."""
        above = self._above
        if above is None or above.first_day is None or Doubt.WRONG_WEEKDAY in above.schedule.doubts:
            return None
        if last_day(above.schedule) != above.first_day:  # A long exhibition says nothing of the list's own time.
            return None
        schedule = phrase.resolve(above.first_day, context)
        return None if schedule.doubts else schedule

    def _extended(self, schedule: Schedule, until: Line, as_of: date) -> Schedule:
        """A cell that spans several days' columns runs to the last of them."""
        spans = until.phrase.resolve(as_of, self._periods.at(until)).spans if until.phrase else []
        if not spans or not schedule.sessions:
            return schedule
        session, last = schedule.sessions[0], spans[0][1]
        is_later = last and session.first and last > session.first
        return replace(schedule, sessions=(replace(session, last=last),)) if is_later else schedule


def _is_rule(line: Line) -> bool:
    return {mention.kind for mention in line.date_mentions} - {Kind.TIME} == {Kind.RULE}


def _with_hours_of(title: Line, rule: Line) -> Line:
    """A post on one meeting of a series gives its day in the title, and the series' usual day and hours below."""
    words = [title.date_text[x.start : x.end] for x in title.date_mentions]
    if not title.has_time:
        words += [
            rule.date_text[x.start : x.end] for x in rule.date_mentions if x.kind is Kind.TIME and x.role is Role.EVENT
        ]
    dated = replace(title)
    dated.read_as(" ".join(words))
    return dated


def _is_read_whole(line: Line) -> bool:
    """Whether its phrase holds nothing of other fields, nor of a caption such as 「1 日 時」."""
    if not line.parts:
        return True
    part = line.parts[0]
    return len(line.parts) == 1 and part.field is Field.DATE and all(x.start >= part.start for x in line.date_mentions)


def _posting(title: Line, lines: list[Line], as_of: date) -> tuple[Line | None, date | None]:
    """Where a title names a day of its own: the line that gives the day of posting, and that day."""
    if any(mention.kind is Kind.DAY and mention.role is Role.EVENT for mention in title.mentions):
        for line in lines[:MOST_LINES]:
            if line is not title and line.phrase and _stamps(line, title, as_of):
                return line, _first_day(line, as_of)
    return None, None


def _stamps(line: Line, title: Line, as_of: date) -> bool:
    """Just before a linked headline, even a past day with no year is the day of posting."""
    is_before_link = line.index + 1 == title.index and title.node.marks & LINKED
    return is_stamp(line) or bool(is_before_link and may_be_stamp(line) and (_first_day(line, as_of) or as_of) <= as_of)


def _invitation(stamp: Line, lines: list[Line], as_of: date) -> tuple[Line | None, date | None]:
    """Where a post's text invites to a day that is still to come: that line, and the day of posting."""
    for line in lines[:MOST_LINES]:
        if line.dating and line is not stamp and (line.has_time or lexicon.INVITES.search(line.text)):
            posted = _first_day(stamp, as_of)
            is_day = not line.is_past_tense and any(mention.kind is Kind.DAY for mention in line.mentions)
            if is_day and posted and posted <= as_of and (_first_day(line, posted) or posted) > posted:
                return line, posted
    return None, None


def _first_day(line: Line, as_of: date) -> date | None:
    return next((first for first, _ in line.phrase.resolve(as_of).spans), None) if line.phrase else None


def _moved_to(struck: Line, lines: list[Line]) -> Line | None:
    """After a struck date, 「11月14日に延期」 gives the event's day and not a rain date."""
    line = next((line for line in lines if line.index == struck.index + 1), None)
    day = next((mention for mention in line.mentions if mention.kind is Kind.DAY), None) if line else None
    if line is None or day is None or not _MOVES_HERE.match(line.text, day.end) or "天" in line.text:
        return None
    words = line.text[day.start : day.end]
    return replace(line, date_text=words, phrase=scan(words), dating=Dating.PLAIN, parts=None)
