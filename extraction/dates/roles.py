"""Gives each expression its role, from the cue words beside it, in a few passes over the clauses.

A cue may be a caption (締切：4月20日) or follow its expression (4月20日締切). Between two expressions it goes with the
closer. A caption also covers later expressions, up to the next cue, closing bracket or end of the line.
"""

import re
from itertools import pairwise

from extraction.dates.asides import mark_asides, resumes_list
from extraction.dates.characters import noun_at, word_at
from extraction.dates.doors import settle_times
from extraction.dates.mentions import Role
from extraction.dates.syntax import Clause, Hours
from extraction.dates.words import Cue

_TOUCHING, _SPACED, _IN_SENTENCE, _UNRELATED = range(4)
_CAPTION_END = re.compile(r"(?:日時?|期間|時間|時刻|開始日?)?(?: *[:)=…]+|は、?)[ \n(]*|")
_PARTICLES = re.compile(r"(?:[はにをがでのもおご頃等]|ごろ|まで|など|当日|臨時|一般|チケット)*+")
_BREAK = re.compile(r"[。\n※*◆◇■□●◎▼▽★☆|円]|中止|決行|[室屋館]内")
_SCOPE_END = re.compile(r"[。\n※*◆◇■□●◎▼▽★☆|)]")
_NEXT_FIELD = re.compile(r"\s+|\W*(?:公演|本番|上演|試合|大会|講座|イベント)\W*")
_PRICE = re.compile(r"[ /]*(?:[¥￥\\]|[0-9,]{3,6} ?(?:円|yen))")
_JOINS = ("・", "、", ",", "と", "および", "及び", "や", "の", "(", ")・", ")、")
# Characters between a cue and its expression: a few words, or a sentence that says how to apply by that day.
_REACH, _SENTENCE_REACH = 10, 40
# Between a word and its time stand a colon and a space at most.
_GAP = 2
# Doors open an hour before the start at most. 開場 with a range of three hours or more gives the opening hours.
_DOORS_MINUTES, _OPENING_MINUTES = 60, 180


def assign_roles(text: str, clauses: list[Clause]) -> None:
    if len(clauses) < 2:
        return
    mark_asides(text, clauses)
    if "/" in text or "・" in text:
        _pair_doors_and_start(text, clauses)
    if any(clause.kind is None for clause in clauses):
        spent = _bind_trailing_cues(text, clauses)
        _bind_captions(text, [clause for at, clause in enumerate(clauses) if at not in spent])
    settle_times(text, clauses)


def _pair_doors_and_start(text: str, clauses: list[Clause]) -> None:
    """OPEN/START 18:00/18:30, and the same times with no caption."""
    for at, (one, two) in enumerate(pairwise(clauses)):
        if not (one.hours and two.hours) or (mark := text[one.end : two.start].strip()) not in ("/", "・"):
            continue
        first, second = (clauses[at - 2], clauses[at - 1]) if at >= 2 else (one, two)
        if not (first.kind or second.kind) and first.cue and second.cue and second.start - first.end <= 3:
            _give(one, first.cue)
            _give(two, second.cue)
            continue
        beside = (*clauses[max(0, at - 1) : at], *clauses[at + 2 : at + 3])
        alone = not any(c.hours or (c.cue and not _PRICE.match(text, c.end)) for c in beside)  # DOOR ¥3000
        plain = mark == "/" and one.end - one.start == two.end - two.start == len("18:00")
        if alone and plain and 0 < (two.hours.start or 0) - (one.hours.start or 0) <= _DOORS_MINUTES:
            one.role = Role.DOORS


def _role_for(cue: Cue, clause: Clause) -> Role | None:
    return cue.of_times if clause.hours else cue.of_days


def _give(clause: Clause, cue: Cue) -> None:
    clause.role, clause.cue = _role_for(cue, clause) or clause.role, cue
    if clause.hours and (start := clause.hours.start) is not None:
        if cue.ends and clause.hours.end is None:
            clause.hours = Hours(None, start)
        elif cue.opens and (clause.hours.end or 0) - start >= _OPENING_MINUTES:
            clause.role = Role.EVENT


def _is_one_sided(clause: Clause) -> bool:
    return bool(clause.runs) and (clause.runs[-1].open_start or clause.runs[-1].open_end)


def _distance_ahead(text: str, word: Clause, cue: Cue, clause: Clause) -> int:
    if not (cue.leads and clause.kind and _role_for(cue, clause)) or clause.start - word.end > _SENTENCE_REACH:
        return _UNRELATED
    if cue.excepts and text.endswith(("を", "は", "はお"), 0, word.start):
        return _UNRELATED
    gap = text[word.end : clause.start]
    if _CAPTION_END.fullmatch(gap):
        return _UNRELATED if word.aside and ")" in gap and cue.of_days is Role.CLOSED else _TOUCHING
    if gap.strip() in ("", "/"):
        return _SPACED
    if _BREAK.search(gap) or (word.aside and ")" in gap):
        return _UNRELATED
    if cue.of_days is Role.DEADLINE and _is_one_sided(clause):
        return _IN_SENTENCE
    in_compound = noun_at(text, word.end) and ":" not in gap and cue.of_days is not Role.RAIN  # 発売イベント
    if cue.weak or in_compound or len(gap) > _REACH or (clause.hours and cue.of_times is not Role.DOORS):
        return _UNRELATED
    return _IN_SENTENCE


def _distance_back(text: str, clause: Clause, word: Clause, cue: Cue) -> int:
    if not (cue.trails and clause.kind and _role_for(cue, clause)) or word.start - clause.end > _SENTENCE_REACH:
        return _UNRELATED
    if text.startswith(":", word.end) and not _closes_doors(text, clause, word):
        return _UNRELATED
    gap = text[clause.end : word.start]
    open_ended = _is_one_sided(clause) or text.endswith(("から", "より", "まで"), 0, clause.end)
    if _PARTICLES.fullmatch(gap):
        is_range = bool(clause.runs) and clause.runs[0].first is not clause.runs[0].last
        if cue.of_days in (Role.CLOSED, Role.POSTED):
            in_compound = noun_at(text, word.end - 1) and noun_at(text, word.end)  # 更新講習
            return _UNRELATED if in_compound and not text.startswith(("予定", "中"), word.end) else _TOUCHING
        return _TOUCHING if not cue.weak or clause.hours or open_ended or is_range else _UNRELATED
    if (cue.weak or text.startswith("door", word.start)) and _PRICE.match(text, word.end):
        return _UNRELATED  # 18:30 前売 ¥2500, 18:30 DOOR ¥3000
    if gap == " " and not word_at(text, word.end) and (clause.hours or not cue.weak):
        return _SPACED
    if gap in ("(", " (") and text.startswith(")", word.end) and (clause.hours or not cue.weak):
        return _SPACED
    if _BREAK.search(gap) or "(" in gap:
        return _UNRELATED
    if cue.of_days is Role.CLOSED:
        return _IN_SENTENCE if (clause.topic and len(gap) <= _REACH) or clause.aside == word.aside != 0 else _UNRELATED
    goes_on = gap.startswith("に") or (open_ended and (gap.startswith("、") or word_at(gap, 0)))
    says_how = "で" in gap or len(gap) <= len("に各窓口へ") or text.endswith("まで", 0, clause.end)
    return _IN_SENTENCE if goes_on and says_how and Role.EVENT not in (cue.of_days, cue.of_times) else _UNRELATED


def _bind_trailing_cues(text: str, clauses: list[Clause]) -> set[int]:
    """Bind the cues that follow their expression, from the right, and return their places."""
    spent = set()
    for at in range(len(clauses) - 1, 0, -1):
        word, place = clauses[at], at - 1
        if word.kind or not (cue := word.cue):
            continue
        while cue.of_days is Role.CLOSED and place > max(0, at - 4) and _is_passed_over(clauses[place], word):
            place -= 1
        before = clauses[place]
        if text[word.start] == "は" and not place:
            continue  # 10月3日は中止 cancels the event itself
        back = _UNRELATED if before.cue else _distance_back(text, before, word, cue)
        if back == _UNRELATED or (at + 1 < len(clauses) and _leads(text, before, word, cue, clauses[at + 1], back)):
            continue
        if place and at + 1 < len(clauses) and _alternate(clauses[place - 1], before, word, clauses[at + 1]):
            continue
        if back != _TOUCHING and place and _is_captioned(text, clauses[place - 1], before):
            continue
        spent.add(at)
        _give(before, cue)
        while place and not clauses[place - 1].cue and _shares_cue(text, clauses, place, cue):
            place -= 1
            _give(clauses[place], cue)
    return spent


def _alternate(first_word: Clause, first: Clause, word: Clause, second: Clause) -> bool:
    """OPEN 16:30START 18:00 lost its space between two elements, but each time still has a word before it."""
    is_led = first_word.cue is not None and first_word.cue.opens and first.start - first_word.end <= _GAP
    return is_led and bool(first.hours and second.hours) and not second.cue and second.start - word.end <= _GAP


def _is_passed_over(clause: Clause, word: Clause) -> bool:
    """What may stand between closing days and their cue: ※1月4日の正午までは休館, (祝日・休館日を除く)."""
    return bool(word.aside) and clause.aside == word.aside and not (clause.runs or clause.pattern)


def _leads(text: str, before: Clause, word: Clause, cue: Cue, after: Clause, back: int) -> bool:
    """Whether a cue between two expressions is the caption of the second."""
    if before.topic or (after.cue is not None and after.role is not _role_for(cue, after)):
        return False
    if _closes_doors(text, before, word):
        return False
    return _distance_ahead(text, word, cue, after) <= back


def _closes_doors(text: str, time: Clause, word: Clause) -> bool:
    """In 13時半開場：14時～, the colon only parts two times."""
    is_doors = word.cue is not None and word.cue.opens and text.startswith(":", word.end)
    return is_doors and time.end == word.start and time.hours is not None and time.hours.end is None


def _is_captioned(text: str, word: Clause, clause: Clause) -> bool:
    return word.kind is None and word.cue is not None and text[word.end : clause.start].strip() in (":", ")")


def _shares_cue(text: str, clauses: list[Clause], at: int, cue: Cue) -> bool:
    """Whether the cue after `clauses[at]` speaks of the clause before it too: 4月1日10時発売, 第3水曜・8月を除く."""
    earlier, later = clauses[at - 1], clauses[at]
    gap = text[earlier.end : later.start].strip()
    if earlier.hours or not earlier.kind:
        return False
    if later.hours:
        books = text.endswith(("から", "より"), 0, later.end) and _opens_booking(clauses, at, cue)
        return gap in ("", "の") and (books or cue.of_times in (Role.DEADLINE, Role.POSTED))
    if cue.of_days is not Role.CLOSED:
        return False
    if earlier.pattern and at > 1 and text[clauses[at - 2].end : earlier.start] == "の" and not earlier.aside:
        return False  # 10月の土日
    if cue.excepts and earlier.pattern and earlier.firm:
        in_aside = earlier.aside and not earlier.pattern.frequency
        if not (in_aside or any(clause.pattern or clause.hours for clause in clauses[max(0, at - 4) : at - 1])):
            return False  # the rule itself: 毎週水曜、祝日を除く
    if earlier.aside:
        return earlier.aside == later.aside and not earlier.topic
    is_event = (at == 1 and earlier.runs and gap != "・") or (later.aside and clauses[at + 1].aside)
    return gap in _JOINS and not is_event


def _opens_booking(clauses: list[Clause], at: int, cue: Cue) -> bool:
    """9月1日9時から受付 is the event's own day, unless it says how to apply or another day came before it."""
    says_how = clauses[at + 1].start - clauses[at].end > 1
    after_event = any(clause.runs for clause in clauses[max(0, at - 4) : at - 1])
    return cue.of_days is Role.DEADLINE and not clauses[at].aside and (says_how or after_event)


def _bind_captions(text: str, clauses: list[Clause]) -> None:
    caption: Cue | None = None
    for before, clause in pairwise([None, *clauses]):
        assert clause
        if clause.kind is None:
            if not (before and caption and _is_compound(text, before, caption, clause)):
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
                if clause.hours and before.runs:
                    clause.role = before.role


def _is_compound(text: str, before: Clause, caption: Cue, word: Clause) -> bool:
    """In 応募期日 or 雨天時の開催日, the first word decides."""
    special = caption.of_days not in (None, Role.EVENT) or caption.of_times is Role.DOORS
    return before.kind is None and special and text[before.end : word.start] in ("", "の", "時の", "の場合の")


def _still_covers(text: str, caption: Cue, before: Clause, clause: Clause) -> bool:
    if caption.of_days is None or before.role is Role.DOORS or resumes_list(text, clause):
        return False
    gap = text[before.end : clause.start]
    if caption.of_days is Role.CLOSED:
        left_aside = before.aside and not clause.aside and not (clause.pattern or gap.endswith(("、", "・")))
        return not (clause.hours or "\n" in gap or left_aside)
    if caption.of_days is Role.POSTED:
        return bool(clause.hours) and not gap.strip()
    if caption.of_days is Role.DEADLINE and clause.runs and _NEXT_FIELD.fullmatch(gap):
        return False
    return len(gap) <= _REACH and not _SCOPE_END.search(gap)
