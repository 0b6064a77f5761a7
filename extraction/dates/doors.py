"""Reads the times of one evening together: which is the start, and in which half of the day a bare hour falls."""

import re
from itertools import pairwise

from extraction.dates.mentions import Role
from extraction.dates.syntax import Clause, Hours
from extraction.dates.tokens import NOON
from extraction.dates.words import STARTS

# The start follows the doors within two hours. Times further apart are an opening and a closing.
_LONGEST_WAIT = 120
# After this hour, 2:00 is the coming night's.
_EVENING = 17 * 60
_HOURS_OF_NO_CURTAIN = range(5 * 60, 8 * 60)
_MORNING = re.compile(r"午前|朝|am|(?<![0-9])0[5-7]:|(?<![0-9])(?:[89]|1[01])[:時]")
_CURTAIN = re.compile("開演|start")
_SMALL_HOUR = re.compile(r"[1-4][:時]")


def settle_times(text: str, clauses: list[Clause]) -> None:
    times = [clause for clause in clauses if clause.hours]
    if "開演" in text and not _MORNING.search(text):
        for clause in times:
            _raise_curtain_in_evening(clause)
    if not times or (len(times) == 1 and times[0].role is Role.EVENT):
        return
    expressions = [clause for clause in clauses if clause.kind]
    for one, two in pairwise(expressions):
        if one.hours and two.hours and one.hours.start is not None and two.role is Role.EVENT:
            _settle_pair(text, one, one.hours.start, two, two.hours)
    _take_opening_as_start(times)
    _wait_for_curtain(text, expressions)


def _raise_curtain_in_evening(clause: Clause) -> None:
    """開場6時 開演6時半: no curtain rises before eight in the morning."""
    start, end = clause.hours or (None, None)
    if start is not None and start in _HOURS_OF_NO_CURTAIN:
        clause.hours = Hours(start + NOON, end and end + NOON * (end < NOON))


def _wait_for_curtain(text: str, expressions: list[Clause]) -> None:
    """In 「OPEN 17:30 DINNER 18:00 START 19:30」, what comes between the doors and the curtain is no start."""
    for doors, between, curtain in zip(expressions, expressions[1:], expressions[2:], strict=False):
        is_curtain = curtain.cue == STARTS and _CURTAIN.search(text, between.end, curtain.end + len("開演"))
        if doors.role is Role.DOORS and between.hours and between.cue != STARTS and is_curtain:
            between.role = Role.DOORS


def _take_opening_as_start(times: list[Clause]) -> None:
    """OPEN 15:00 / CLOSE 21:00 has no other start."""
    own = [clause.hours for clause in times if clause.hours and clause.role is Role.EVENT]
    opening = next((c for c in times if c.role is Role.DOORS and c.cue and c.cue.opens), None)
    if not (opening and opening.hours) or any(hours.start is not None for hours in own):
        return
    start, end = opening.hours
    end = own[0].end if end is None and own else end
    if start is not None and end is not None and (end - start) % (2 * NOON) >= _LONGEST_WAIT:
        opening.role = Role.EVENT


def _settle_pair(text: str, one: Clause, first: int, two: Clause, hours: Hours) -> None:
    start, end = hours
    if one.role is Role.DOORS and start is not None and start < NOON and 0 <= start + NOON - first <= _LONGEST_WAIT:
        two.hours = Hours(start + NOON, end and end + NOON * (end < NOON))  # 午後6時開場、7時開演
        return
    closes = start is None or (end is None and text[one.end : two.start].strip() == "/")
    if closes and first >= _EVENING and _SMALL_HOUR.match(text, two.start):
        two.hours = Hours(None, (start or end or NOON) % NOON)  # 21:00 / 2:00
