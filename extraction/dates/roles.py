"""Gives each expression its role, from the cue words beside it. Two passes over the clauses.

A cue may be a caption (締切：4月20日) or follow its expression (4月20日締切). Between two expressions it goes with the
closer. A caption also covers later expressions, up to the next cue, closing bracket or end of the line.
"""

import re

from extraction.dates.mentions import Kind, Role
from extraction.dates.syntax import Clause
from extraction.dates.words import Cue

_TOUCHING, _SPACED, _IN_SENTENCE, _UNRELATED = range(4)
_CAPTION_END = re.compile(r"(?:日時?|期間|時間|時刻|開始日?)?(?: *[:)/=…]+|は、?)[ \n(]*|")
_PARTICLES = re.compile(r"(?:は|に|を|が|で|の|も|頃|ごろ|まで|など|等|当日|臨時|一般|チケット|[おご])*")
_BREAK = re.compile(r"[。\n※*◆◇■□●◎▼▽★☆|円]")
_SCOPE_END = re.compile(r"[。\n※*◆◇■□●◎▼▽★☆|)]")
_BRACKET = re.compile(r"[()※*\n]")
# Characters between a cue and its expression: a few words, or a sentence that says how to apply by that day.
_REACH, _SENTENCE_REACH = 10, 40


def assign_roles(text: str, clauses: list[Clause]) -> list[Clause]:
    """The expressions among `clauses`, each with its role."""
    if len(clauses) > 1:
        _mark_asides(text, clauses)
        if any(clause.kind is None for clause in clauses):
            _bind_captions(text, _bind_trailing_cues(text, _pair_cues(text, clauses)))
    return [clause for clause in clauses if clause.kind]


def _mark_asides(text: str, clauses: list[Clause]) -> None:
    depth, footnote, end = 0, False, None
    for clause in clauses:
        if end is not None and end < clause.start:
            for mark in _BRACKET.findall(text, end, clause.start):
                depth = max(0, depth + (mark == "(") - (mark == ")"))
                footnote = mark in "※*" or (footnote and mark != "\n")
        clause.aside = depth > 0 or footnote
        if clause.kind or end is not None:
            end = clause.end
        clause.topic = text.startswith(("は", "のみ", "に限り", " は", "の場合", "にあたる", "に当たる"), clause.end)


def _pair_cues(text: str, clauses: list[Clause]) -> list[Clause]:
    """Reorder 開場/開演 18:00/19:00 so that each time follows its cue."""
    ordered = list(clauses)
    for at in range(len(clauses) - 3):
        first, second, one, two = clauses[at : at + 4]
        if first.kind is second.kind is None and one.kind is two.kind is Kind.TIME:
            marks = text[first.end : second.start].strip(), text[one.end : two.start].strip()
            if marks[0] in ("/", "・") and marks[1] in ("/", "・") and first.cue and second.cue:
                _give(one, first.cue)
                _give(two, second.cue)
    return ordered


def _role_for(cue: Cue, clause: Clause) -> Role | None:
    return cue.of_times if clause.kind is Kind.TIME else cue.of_days


def _give(clause: Clause, cue: Cue) -> None:
    clause.role, clause.cue = _role_for(cue, clause) or clause.role, cue


def _is_one_sided(clause: Clause) -> bool:
    return any(run.first is None or run.last is None for run in clause.runs)


def _distance_ahead(text: str, word: Clause, cue: Cue, clause: Clause) -> int:
    if not cue.leads or clause.kind is None or _role_for(cue, clause) is None:
        return _UNRELATED
    if clause.start - word.end > _SENTENCE_REACH:
        return _UNRELATED
    gap = text[word.end : clause.start]
    if _CAPTION_END.fullmatch(gap):
        return _TOUCHING
    if gap.isspace():
        return _SPACED
    if _BREAK.search(gap) or (word.aside and ")" in gap):
        return _UNRELATED
    near = len(gap) <= _REACH and not cue.weak and (clause.kind is not Kind.TIME or cue.of_times is Role.DOORS)
    return _IN_SENTENCE if near or _is_one_sided(clause) else _UNRELATED


def _distance_back(text: str, clause: Clause, word: Clause, cue: Cue) -> int:
    if not cue.trails or clause.kind is None or _role_for(cue, clause) is None:
        return _UNRELATED
    if word.start - clause.end > _SENTENCE_REACH or text.startswith(":", word.end):
        return _UNRELATED
    gap = text[clause.end : word.start]
    if _PARTICLES.fullmatch(gap):
        return _TOUCHING
    closes = not text[word.end : word.end + 1].isalpha()
    if gap in (" ", "(", " (") and closes and not cue.weak:
        return _SPACED
    continues = gap.startswith(("に", "は", "、")) or text.endswith(("から", "より"), 0, clause.end)
    if (
        continues
        and not _BREAK.search(gap)
        and "(" not in gap
        and (_is_one_sided(clause) or clause.kind is Kind.TIME or (clause.topic and len(gap) <= _REACH))
    ):
        return _IN_SENTENCE
    return _UNRELATED


def _bind_trailing_cues(text: str, clauses: list[Clause]) -> list[Clause]:
    """Bind the cues that follow their expression, from the right, and return the clauses without them."""
    spent = set()
    for at in range(len(clauses) - 1, 0, -1):
        word, before = clauses[at], clauses[at - 1]
        if word.kind or not (cue := word.cue) or before.cue:
            continue
        back = _distance_back(text, before, word, cue)
        if back == _UNRELATED:
            continue
        if at + 1 < len(clauses):
            after = clauses[at + 1]
            ahead = _distance_ahead(text, word, cue, after)
            taken = after.cue is not None and after.role is not _role_for(cue, after)
            if ahead <= back and not taken and not before.topic and not text.startswith("を", before.end):
                continue
        if back != _TOUCHING and at > 1 and _is_captioned(text, clauses[at - 2], before):
            continue
        spent.add(at)
        _give(before, cue)
        for index in range(at - 1, 0, -1):
            earlier, later = clauses[index - 1], clauses[index]
            if earlier.cue or not _shares_cue(text, earlier, later, cue):
                break
            _give(earlier, cue)
    return [clause for at, clause in enumerate(clauses) if at not in spent]


def _is_captioned(text: str, word: Clause, clause: Clause) -> bool:
    return word.kind is None and word.cue is not None and text[word.end : clause.start].strip() in (":", ")")


def _shares_cue(text: str, earlier: Clause, later: Clause, cue: Cue) -> bool:
    """Whether a cue after `later` speaks of `earlier` too: 4月1日10時発売, 第3水曜・8月を除く."""
    gap = text[earlier.end : later.start].strip()
    if later.kind is Kind.TIME:
        return earlier.kind is not Kind.TIME and gap in ("", "の") and cue.of_times not in (Role.DOORS, Role.EVENT)
    if cue.of_days is not Role.CLOSED or earlier.kind is Kind.TIME:
        return False
    return gap in ("・", "、", ",", "と", "および", "及び", "や", "の") and (
        earlier.aside or not (earlier.pattern and earlier.pattern.frequency) and gap != "、" and gap != "の"
    )


def _bind_captions(text: str, clauses: list[Clause]) -> None:
    caption: Cue | None = None
    before = None
    for clause in clauses:
        if clause.kind is None:
            # In 申込期間 or 雨天時の開催日, the first word decides.
            compound = (
                before
                and before.kind is None
                and caption
                and caption.of_days not in (None, Role.EVENT)
                and text[before.end : clause.start] in ("", "の", "時の")
            )
            if not compound:
                caption = clause.cue
        elif caption and before:
            if before.kind is None:
                covered = _distance_ahead(text, before, caption, clause) != _UNRELATED
            else:
                covered = _still_covers(text, caption, before, clause)
            if not covered:
                caption = None
            elif clause.cue is None or (clause.role is Role.EVENT and caption.of_days is Role.RAIN):
                _give(clause, caption)
                if (
                    clause.kind is Kind.TIME
                    and before.kind
                    and before.kind is not Kind.TIME
                    and before.role is not Role.CLOSED
                ):
                    clause.role = before.role
        before = clause


def _still_covers(text: str, caption: Cue, before: Clause, clause: Clause) -> bool:
    if caption.of_days is None or before.role is Role.DOORS and before.kind is Kind.TIME:
        return False
    gap = text[before.end : clause.start]
    if caption.of_days is Role.CLOSED:
        return (
            clause.kind is not Kind.TIME
            and "\n" not in gap
            and (clause.aside or not before.aside or clause.kind is Kind.RULE or gap.endswith(("、", "・")))
        )
    if caption.of_days is Role.POSTED:
        return clause.kind is Kind.TIME and not gap.strip()
    return len(gap) <= _REACH and not _SCOPE_END.search(gap)
