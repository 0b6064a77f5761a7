"""Binds each pattern to the period that bounds it, and spells it out there or keeps it as a rule with no end."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice, pairwise

from extraction.dates.entries import Entry, is_period_of
from extraction.dates.exceptions import dates_of, has_unread_exception, skipped_days
from extraction.dates.rules import HOLIDAYS, Days, Rule
from extraction.dates.schedule import Session
from extraction.dates.syntax import Clause, Pattern
from extraction.dates.tokens import HOLIDAY
from extraction.dates.years import Calendar
from extraction.doubts import Doubt

_BESIDE = re.compile(r"(?:[\W0-9]|[全計回]|原則|期間中の?|会期中の?|[開催実施]|曜日|時間|日時|主に|と|及び|および)*+")
# Pages announce a year ahead, or a little more; a longer rule is cut here, which bounds the work.
_LONGEST_DAYS = 2 * 366
# Two for each month of the year, counting remarks on them.
_MOST_PATTERNS = 24
# 平日 and 土日 with their own hours give each day its own only in a run this short. An exhibition stays one event.
LONGEST_SPLIT_DAYS = 31
_EVERY_DAY = frozenset((0, day) for day in range(7))


@dataclass(slots=True)
class Recurrence:
    """Patterns, and the period that bounds them if there is one."""

    period: Entry | None
    patterns: list[Entry]


def apply_patterns(
    text: str, clauses: list[Clause], entries: list[Entry], calendar: Calendar
) -> tuple[list[Entry], list[Session], list[Rule]]:
    """The entries that no pattern bounds, the sessions of bounded patterns, and the rules with no end."""
    patterned = [at for at, entry in enumerate(entries) if entry.clause.pattern or entry.clause.topic]
    if len(patterned) > _MOST_PATTERNS:
        calendar.doubts.append(Doubt.CUT_SHORT)
        entries = entries[: patterned[_MOST_PATTERNS]]
    recurrences = _bind(text, entries)
    skipped = skipped_days(text, clauses, calendar)
    moved = _moved(entries) if recurrences else []
    spent: list[Entry] = []
    sessions: list[Session] = []
    rules: list[Rule] = []
    if recurrences and recurrences[0].period is None:
        usual = recurrences[0].patterns[0].hours
        timed = [e for e in entries if e.placed and e.clause.topic and e.hours and e.hours is not usual]
        retimed = [entry for entry in timed if entry not in moved]
        rules, spent = _endless_rules(recurrences, skipped, moved, retimed), moved + retimed
    count = next((clause.count for clause in clauses if clause.count), None)
    for recurrence in recurrences:
        if (period := recurrence.period) is None or period in spent:
            continue
        within = _without(_rules(recurrence.patterns, period, skipped), [e for e in moved if e is not period])
        bounded, endless = _spell_out(period, within, count, calendar)
        if bounded or endless:
            spent.append(period)
            sessions += bounded
            rules += endless
    rest = [entry for entry in entries if entry.clause.runs and entry not in spent]
    sessions.sort(key=lambda session: session.first or date.min)
    if any(not entry.clause.aside and entry.placed and entry.placed[0].run.first.day for entry in rest):
        rules = [rule for rule in rules if rule.first]  # the days are listed, and the pattern only describes them
    unread = any(all(r.period is not entry for r in recurrences) for entry in moved)
    if (rules or sessions) and (unread or has_unread_exception(text, clauses)):
        calendar.doubts.append(Doubt.UNREAD_EXCEPTION)
    if any(rule.is_adrift for rule in rules):
        calendar.doubts.append(Doubt.VAGUE_DAY)
    return rest, sessions, rules


def _is_period(entry: Entry) -> bool:
    return any(first != last or run.open_start or run.open_end for run, first, last in entry.placed)


def _bind(text: str, entries: list[Entry]) -> list[Recurrence]:
    """A pattern takes the period before it, or else the one that directly follows: 第2土曜(4月～9月)."""
    recurrences: list[Recurrence] = []
    loose: list[Entry] = []
    days: Entry | None = None
    for entry in entries:
        clause = entry.clause
        if entry.placed:
            if loose and _is_period(entry) and not clause.topic and _BESIDE.fullmatch(entry.lead_in):
                recurrences.append(Recurrence(entry, loose))
                loose = []
            else:
                days = entry
        elif not clause.pattern or clause.pattern.new_year:
            continue
        elif days:
            narrowed = bool(recurrences) and recurrences[-1].period is days
            if _is_period(days) and _narrows(text, days, entry, narrowed):
                if not narrowed:
                    recurrences.append(Recurrence(days, []))
                recurrences[-1].patterns.append(entry)
        elif not clause.aside if loose else _stands_alone(entry, clause.pattern):
            loose.append(entry)
    return [Recurrence(None, loose), *recurrences] if loose else recurrences


def _stands_alone(entry: Entry, pattern: Pattern) -> bool:
    """Whether a pattern is a rule by itself. 水曜 needs a time, and 祝日 has no form as a rule."""
    only_holidays = pattern.weekdays == ((0, HOLIDAY),)
    clause, has_start = entry.clause, bool(entry.hours) and entry.hours[0].start is not None
    if only_holidays or (clause.topic and entry.hours and not has_start):
        return False
    return clause.firm or (has_start and not clause.aside)


def _narrows(text: str, period: Entry, entry: Entry, narrowed: bool) -> bool:
    """Whether a pattern picks the period's days, and does not just remark on some: 金曜は20時まで."""
    clause = entry.clause
    if is_period_of(text, period.clause, clause) or (period.clause.topic and entry.lead_in == "は"):
        return True
    if entry.hours and period.hours and entry.hours is not period.hours and (clause.aside or not narrowed):
        return False
    if text.startswith(("は", "も", "に"), clause.end) and not text.startswith(("に開催", "に実施"), clause.end):
        return bool(entry.hours) and not clause.aside and (narrowed or not period.hours or period.hours is entry.hours)
    return bool(_BESIDE.fullmatch(entry.lead_in))


def _rules(patterns: list[Entry], period: Entry | None, skipped: list[Days]) -> list[Rule]:
    rules: list[Rule] = []
    # Holidays with hours of their own do not also keep those of their weekday.
    holidays = next((e for e in patterns if e.clause.pattern and (0, HOLIDAY) in e.clause.pattern.weekdays), None)
    for entry in patterns:
        pattern = entry.clause.pattern
        assert pattern
        off_on_holidays = holidays.hours is not entry.hours if holidays else pattern.workdays
        rule = Rule(
            _frequency(pattern),
            Days(pattern.months, pattern.weekdays, pattern.days),
            pattern.interval,
            times=(entry if entry.hours or period is None else period).times,
            skipped=(*skipped, HOLIDAYS) if off_on_holidays else tuple(skipped),
            shifts=pattern.shifts,
        )
        if rules and pattern.weekdays and rules[-1].days.weekdays:
            both = tuple(dict.fromkeys(rules[-1].days.weekdays + pattern.weekdays))
            if _on(rules[-1], both) == _on(rule, both):  # 毎週火曜、毎週木曜
                rules[-1] = _on(rule, both)
                continue
        rules.append(rule)
    return rules


def _on(rule: Rule, weekdays: tuple[tuple[int, int], ...]) -> Rule:
    return replace(rule, days=replace(rule.days, weekdays=weekdays))


def _frequency(pattern: Pattern) -> str:
    if pattern.frequency in ("YEARLY", "MONTHLY") or (pattern.frequency == "DAILY" and not pattern.weekdays):
        return pattern.frequency
    return "MONTHLY" if any(place for place, _ in pattern.weekdays) else "WEEKLY"


def _moved(entries: list[Entry]) -> list[Entry]:
    """The days and months of remarks that move the event: (1月は第2日曜), (5月は10日)."""
    pairs = pairwise(entries)
    return [e for e, then in pairs if e.placed and e.clause.aside and e.clause.topic and then.lead_in == "は"]


def _without(rules: list[Rule], entries: list[Entry]) -> list[Rule]:
    dates = dates_of(placed for entry in entries for placed in entry.placed)
    return [replace(rule, skipped=(*rule.skipped, Days(dates=dates))) for rule in rules] if dates else rules


def _only(rules: list[Rule], entry: Entry) -> list[Rule]:
    dates = dates_of(entry.placed)
    return [replace(rule, days=replace(rule.days, dates=dates)) for rule in rules]


def _endless_rules(
    recurrences: list[Recurrence], skipped: list[Days], moved: list[Entry], retimed: list[Entry]
) -> list[Rule]:
    """The first recurrence's rules, and those that take their place on the days of a remark."""
    usual = _rules(recurrences[0].patterns, None, skipped)
    rules = _without(usual, moved + retimed)
    for recurrence in recurrences:
        if recurrence.period and recurrence.period in moved:
            rules += _only(_rules(recurrence.patterns, recurrences[0].patterns[0], skipped), recurrence.period)
    for entry in retimed:
        rules += _only([replace(rule, times=entry.times) for rule in usual], entry)
    return rules


def _spell_out(
    period: Entry, rules: list[Rule], count: int | None, calendar: Calendar
) -> tuple[list[Session], list[Rule]]:
    """The sessions of `rules` within the period, and the rules themselves where it has no end."""
    sessions: list[Session] = []
    endless: list[Rule] = []
    weekdays = {weekday for rule in rules for weekday in rule.days.weekdays}
    daily = weekdays >= _EVERY_DAY or not any(rule.days.weekdays or rule.days.days for rule in rules)
    days_left = _LONGEST_DAYS
    for run, first, last in period.placed:
        first = min(calendar.as_of, first) if run.open_start else first
        started = [replace(rule, first=first) for rule in rules]
        if run.open_end and not count:
            endless += started
            continue
        if daily and ((last - first).days > LONGEST_SPLIT_DAYS if len(rules) > 1 else not rules[0].skipped):
            return [], []  # the period stands as it is
        length = min(days_left, (date.max - first).days) if run.open_end else (last - first).days
        until = first + timedelta(days=min(length, days_left))
        if any(rule.interval > 1 for rule in rules) and (run.open_start or not run.first.day):
            calendar.doubts.append(Doubt.VAGUE_DAY)
            return [], []
        for rule in started:
            days = islice(rule.between(first, until), count if run.open_end else None)
            sessions += [Session(day, day, *times) for day in days for times in rule.times]
        if run.open_end:
            counted = sorted({session.first or first for session in sessions})[:count]
            sessions = [session for session in sessions if session.first in counted]
        elif (days_left := days_left - length - 1) < 0:
            calendar.doubts.append(Doubt.CUT_SHORT)
            break
    return sessions, endless
