"""Reads notices that move a day or a time, or call a day off: 2月6日に変更, ※24日は中止.

What only may happen (雨天の場合は中止) changes nothing, and the day that it names is a rain date.
"""

import re
from collections.abc import Sequence

from extraction.dates.mentions import Kind, Role
from extraction.dates.syntax import DAYS_BACK_AT_NEW_MONTH, MONTHS_BACK_AT_NEW_YEAR, Clause, Point

_CHANGE = re.compile(r"中止|延期|変更|順延|振り?替|新日程")
_MAYBE = r"(?:の|する|となる|になる)(?:場合|際|とき|こと|可能性)|時(?!間)"
_MOVED_HERE = re.compile(
    rf" ?[にへ] ?(?:開催日?を?|日[程時]を?|時間を?)?(?P<verb>変更|延期|順延|振り?替)(?P<maybe>{_MAYBE})?"
)
_MOVED_AWAY = re.compile(r"(?:(?<=から)|(?<=より))の?(?:日程)?(?:変更|延期)")
_NEW_CAPTION = re.compile(r"(?:(?:変更|延期)後の?(?:日[程時])?|振替(?:公演日?|日程)|新日程)[ :)]*\Z")
_OLD_CAPTION = re.compile(r"(?:変更|延期)前の?(?:日[程時])?[ :)]*\Z")
_ANNOUNCES_MOVE = re.compile(r"(?:日[程時]|時間|\()変更|変更[:)]|延期")
_CAUSE = r"(?:のため|の為|(?<!(?<!悪)天候)により|につき|の影響で|に伴い)"
_CONDITION = re.compile(rf"場合|際|なら|(?:[雨荒悪]天|天候|台風|[大小]雨|雨の?時)(?![^。]*{_CAUSE})")
_CALLED_OFF = re.compile(
    rf"""(?:の?(?:回|分|公演|開催))?(?:は|のみ|だけ|を|について)*+[、 ]*+
    (?:[^。\n※0-9(]{{1,16}}{_CAUSE}、?)?(?:開催を?)?中止(?!{_MAYBE}|[^\Wぁ-ん])
    | (?P<badge>\(中止\)|[ ]\(中止\)(?![ ]?[0-9]))""",
    re.VERBOSE,
)
# Characters searched around a date for the words that speak of it: about one sentence.
_REACH = 30
# A day's own hours and cues may stand between it and the day that takes its place.
_MOST_CLAUSES_BETWEEN = 8
_ARROWS = ("→", "⇒")


def is_move(text: str, mark: int, end: int) -> bool:
    """Whether the range mark at `mark` leads to a new day or time, which stops at `end`, and not to a range's end."""
    if text.startswith(_ARROWS, mark):
        return bool(_MOVED_HERE.match(text, end) or _ANNOUNCES_MOVE.search(text, max(0, mark - _REACH), end + _REACH))
    return text.startswith(("から", "より"), mark) and bool(_MOVED_HERE.match(text, end))


def mark_changes(text: str, clauses: list[Clause]) -> None:
    if not _CHANGE.search(text):
        return
    has_rule = any(clause.pattern and clause.firm and clause.role is Role.EVENT for clause in clauses)
    for at, clause in enumerate(clauses):
        names_days = clause.kind in (Kind.DAY, Kind.BARE_DAY) and clause.firm
        if names_days and clause.role in (Role.EVENT, Role.CLOSED):
            _mark_called_off(text, clause)
        if (names_days or clause.hours) and clause.role in (Role.EVENT, Role.RAIN) and not has_rule:
            _mark_move(text, clauses, at)


def _mark_called_off(text: str, clause: Clause) -> None:
    found = _CALLED_OFF.match(text, clause.end)
    if found and not _is_conditional(text, clause) and "場合" not in found[0]:
        clause.called_off = clause.runs[-1:] if found["badge"] else clause.runs
        if clause.aside and clause.topic:
            clause.role = Role.CLOSED


def _is_conditional(text: str, clause: Clause) -> bool:
    sentence = re.split("[。\n※]", text[max(0, clause.start - _REACH) : clause.start])[-1]
    return bool(_CONDITION.search(sentence))


def _mark_move(text: str, clauses: list[Clause], at: int) -> None:
    clause = clauses[at]
    since = max(0, clause.start - _REACH)
    if _OLD_CAPTION.search(text, since, clause.start) or (clause.aside and _MOVED_AWAY.match(text, clause.end)):
        clause.role = Role.CLOSED
        return
    places = range(at - 1, max(at - _MOST_CLAUSES_BETWEEN, 0) - 1, -1)
    place = next((p for p in places if (clauses[p].hours if clause.hours else clauses[p].runs)), None)
    old = None if place is None else clauses[place]
    then = clauses[min(at + 1, len(clauses) - 1)]
    has_hours = clause.runs and then.hours and not text[clause.end : then.start].strip()
    moved = _MOVED_HERE.match(text, clause.end)
    if has_hours and (text[clause.start - 1] in "→⇒は" or text.endswith(("→ ", "⇒ "), 0, clause.start)):
        moved = _MOVED_HERE.match(text, then.end)  # →10月17日 14時に変更
    lead_in = text[since : clause.start]
    by_arrow = old and lead_in.rstrip().endswith(_ARROWS) and _ANNOUNCES_MOVE.search(text, since, clause.end + _REACH)
    if not (moved or by_arrow or _NEW_CAPTION.search(lead_in)):
        return
    is_spare = old and moved and moved["verb"] == "順延" and not (by_arrow or re.search(_CAUSE, lead_in))
    if is_spare or (moved and moved["maybe"]) or _is_conditional(text, clause):
        clause.role = Role.RAIN
    elif old is None:
        clause.role = Role.EVENT
    elif old.role in (Role.EVENT, Role.CLOSED) and (
        clause.runs or not (old.cue and old.cue != clause.cue and clause.cue)
    ):
        _replace(old, clause, clauses[(place or 0) + 1 : at], clauses[at + 1 : at + 3])


def _replace(old: Clause, new: Clause, between: Sequence[Clause], after: Sequence[Clause]) -> None:
    if new.hours and (
        any(clause.runs for clause in between) or not (old.hours and new.hours.start and old.hours.start)
    ):
        return
    old.role, old.called_off = Role.CLOSED, ()
    new.role, new.replaces = Role.EVENT, old.runs
    if new.runs:
        _inherit(old.runs[0].first, new.runs[0].first)
        if any(clause.hours for clause in after):
            for clause in between:
                clause.role = Role.CLOSED if clause.hours else clause.role


def _inherit(old: Point, new: Point) -> None:
    """The new day leaves out what it shares with the old: 2026年12月5日→1月9日."""
    if old.month is None:
        return
    if new.month is None:
        new.month = old.month % 12 + 1 if (old.day or 0) - (new.day or 0) >= DAYS_BACK_AT_NEW_MONTH else old.month
    if old.year and not new.year:
        new.year = old.year + (old.month - new.month >= MONTHS_BACK_AT_NEW_YEAR)
