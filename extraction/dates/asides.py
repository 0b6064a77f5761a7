"""Tells the clauses that only remark on another: those in brackets or a footnote, and those before は."""

import re

from extraction.dates.syntax import Clause

_ASIDE_MARK = re.compile(r"[()※*\n。]|ただし|但し")
_TOPIC = ("は", "のみ", "に限り", " は", "だけ")


def resumes_list(text: str, clause: Clause) -> bool:
    """Whether a day is the next line after a remark, and no part of it: 24日 ※24日は中止 25日."""
    after_remark = bool(clause.runs) and text.endswith("は中止 ", 0, clause.start)
    return after_remark and not text.startswith(("に", "へ", "を", "も", "は"), clause.end)


def mark_asides(text: str, clauses: list[Clause]) -> None:
    """Brackets and footnotes count from the first expression, so 第1回(5/3) 第2回(5/10) has no aside."""
    brackets: list[int] = []
    footnote, end, level = 0, 0, None
    for clause in clauses:
        for mark in _ASIDE_MARK.finditer(text, end, clause.start) if end < clause.start else ():
            if mark[0] == "(":
                brackets.append(mark.end())
            elif mark[0] == ")":
                footnote = 0 if brackets and brackets.pop() < footnote else footnote
            else:
                footnote = 0 if mark[0] in "\n。" or level is None else mark.end()
        if footnote and resumes_list(text, clause):
            footnote = 0
        if level is not None:
            clause.aside = footnote or (brackets[level] if len(brackets) > level else 0)
        elif clause.kind:
            level = len(brackets)
        end = clause.end
        clause.topic = text.startswith(_TOPIC, end)
