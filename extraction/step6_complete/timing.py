"""Step 6, for days and times: gathers a block's date words and reads them in the page's context."""

import re
from dataclasses import dataclass, replace
from datetime import date

from extraction.dates import Context, Kind, Phrase, Role, Schedule, scan
from extraction.doubts import Doubt
from extraction.page import STRUCK, Node
from extraction.step1_parse.lines import Dating, Field, Line
from extraction.step3_propose import Block
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.periods import Periods, shifted

_NOT_THE_EVENTS_TIME = re.compile(
    r"受付時間|営業|平日|窓口|電話|TEL|発売|販売|締切|申込|予約|問い?合|集合時間", re.IGNORECASE
)
_RANGE_OF_DAYS = re.compile(r"[日)）\]］]\s?(?:[～〜~－―–-]|から)\s?(?:令和)?\d+\s?[年月日/.]")
_TENTATIVE = re.compile("[(（【]予定[)）】]")
_SAYS_START = re.compile(r"開演|開始|start", re.IGNORECASE)
# The most lines that one record's days and times are read from.
_MOST_LINES = 40
# A list that touches fewer months may be what is coming up, which can run into the next year.
_MONTHS_OF_A_YEARS_PLAN = 5


@dataclass(frozen=True, slots=True)
class Timing:
    schedule: Schedule
    wording: str
    lines: list[Line]
    phrase: Phrase
    context: Context
    # The record's bare date, where its title has another: the day on which it was posted.
    posted: date | None = None


def read_timing(
    block: Block, title: Line | None, periods: Periods, as_of: date, before: Timing | None, year: Context
) -> Timing:
    """`before` is the timing of the record above, from which a list may carry on its month.

    `year` is the list's own, if it has one.
    """
    lines = sorted(dict.fromkeys([*block.shared, block.anchor, *block.lines]), key=lambda line: line.index)
    anchor = _best_anchor(block, lines)
    posted = None
    if (
        title
        and _names_a_day(title)
        and (stamp := next((x for x in lines[:_MOST_LINES] if x is not title and is_stamp(x)), None))
        and stamp.phrase
    ):
        posted = next((first for first, _ in stamp.phrase.resolve(as_of).spans), None)
        if posted and posted <= as_of and anchor.dating is not Dating.CAPTIONED:
            anchor, as_of, lines = title, posted, [line for line in lines if line is not stamp]
            lines = lines if title in lines else [title, *lines]
    if anchor.node.marks & STRUCK and (moved := _moved_to(anchor, lines)):
        anchor, lines = moved, [moved if line.index == moved.index else line for line in lines]
    day_lines = _day_lines(anchor, lines, is_alone=block.title is not None)
    time_lines = [] if any(map(_gives_start, day_lines)) else _time_lines(anchor, lines, day_lines)
    used = [*day_lines, *time_lines]
    if len(used) == 1 and anchor.phrase and not anchor.parts:
        phrase = anchor.phrase
    else:
        phrase = scan(" ".join(map(_date_words, used)))
    context = _context(anchor, periods, before)
    if year.year and not context.year and not any(mention.has_weekday for mention in phrase.mentions):
        context = replace(year, month=context.month)
    schedule = phrase.resolve(as_of, context)
    if title and _TENTATIVE.search(title.text) and Doubt.TENTATIVE not in schedule.doubts:
        schedule = replace(schedule, doubts=(*schedule.doubts, Doubt.TENTATIVE))
    if block.until and block.until.phrase and schedule.sessions:
        last = block.until.phrase.resolve(as_of, periods.at(block.until)).spans
        first = schedule.sessions[0]
        if last and last[0][1] and first.first and last[0][1] > first.first:
            schedule = replace(schedule, sessions=(replace(first, last=last[0][1]),))
    return Timing(schedule, _wording(used, block.until), used, phrase, context, posted)


def _moved_to(struck: Line, lines: list[Line]) -> Line | None:
    """After a struck date, 「11月14日に延期」 gives the event's day and not a rain date."""
    line = next((line for line in lines if line.index == struck.index + 1), None)
    day = next((m for m in line.mentions if m.kind is Kind.DAY), None) if line else None
    if line is None or day is None or not re.match("[にへ](?:延期|変更)", line.text[day.end :]) or "天" in line.text:
        return None
    words = line.text[day.start : day.end]
    return replace(line, date_text=words, phrase=scan(words), dating=Dating.PLAIN, parts=None)


def _names_a_day(title: Line) -> bool:
    return bool(title.dating) and any(m.kind is Kind.DAY and m.role is Role.EVENT for m in title.mentions)


def is_stamp(line: Line) -> bool:
    """A date in full that stands alone, as software writes the day of posting."""
    only = line.mentions[0] if len(line.mentions) == 1 else None
    if only is None or only.kind is not Kind.DAY or not only.year or only.has_weekday or only.end - only.start > 11:
        return False
    return line.dating is not Dating.CAPTIONED and _is_mostly_date(line)


def _is_bare(line: Line) -> bool:
    days = (m for m in (line.phrase.mentions if line.phrase else ()) if m.kind in (Kind.DAY, Kind.BARE_DAY))
    return next((mention.kind is Kind.BARE_DAY for mention in days), False)


def _context(anchor: Line, periods: Periods, before: Timing | None) -> Context:
    context = periods.at(anchor)
    above = before.schedule.spans[0][0] if before and before.schedule.spans else None
    if before is None or above is None or not _is_bare(anchor) or anchor.month_shift is not None:
        return context
    if periods.at(before.lines[0]) != context:
        return context
    # No heading has come between: the list is still in the month of the row above, or has run over into the next.
    carried = Context(above.year, above.month)
    day = re.search(r"\d+", anchor.date_text)
    if Doubt.DOUBTFUL_MONTH in before.schedule.doubts:
        return context
    return shifted(carried, 1) if day and above.day - int(day[0][:2]) >= 20 else carried


def _best_anchor(block: Block, lines: list[Line]) -> Line:
    """The block's own date, unless it is struck out, or is so bare that a rival must be the event's."""
    anchor = block.anchor
    if anchor.month_shift is not None or block.until:
        return anchor

    def plainness(line: Line) -> tuple[bool, int, bool, bool]:
        mentions = [m for m in (line.phrase.mentions if line.phrase else ()) if m.role is Role.EVENT]
        is_day = any(mention.kind in (Kind.DAY, Kind.BARE_DAY) for mention in mentions)
        is_full = any(mention.has_weekday or mention.kind is Kind.TIME for mention in mentions)
        is_full = is_full or _RANGE_OF_DAYS.search(line.date_text) is not None
        is_open = line.date_text[:1] in "～〜~"
        return not line.node.marks & STRUCK, line.dating, is_day and not is_open, is_full or _is_bare(line)

    rivals = [
        line
        for line in lines[:_MOST_LINES]
        if line.dating >= min(anchor.dating, Dating.PLAIN) and not line.is_past_tense
    ]
    # Further down a record, a bare date is as often the day on which tickets go on sale.
    near = [line for line in rivals if line.dating is Dating.CAPTIONED or abs(line.index - anchor.index) <= 3]
    return max([anchor, *near], key=plainness)


def _is_mostly_date(line: Line) -> bool:
    return line.is_all_date or sum(len(piece.text) for piece in pieces_of(line)) <= 8


def _day_lines(anchor: Line, lines: list[Line], is_alone: bool) -> list[Line]:
    """The anchor, and the lines after it that go on listing days and times."""
    start = lines.index(anchor)
    found = [anchor]
    if anchor.month_shift is not None:
        return found
    is_range = _RANGE_OF_DAYS.search(anchor.date_text) is not None
    following = lines[start + 1 : start + _MOST_LINES]
    if is_alone and anchor.caption and anchor.block.label == "td" and not lines[start - 1].is_caption:
        following = [line for line in following if line.caption == anchor.caption]  # A course's column of days.
    for line in following:
        if line.is_all_date and not line.phrase:
            continue
        if line.node.marks & STRUCK & ~anchor.node.marks:
            continue
        field = line.parts[0].field if line.parts else line.field
        same_caption = (
            field in (Field.DATE, anchor.field) and field and anchor.dating is Dating.CAPTIONED and not line.parts
        )
        if is_range and not line.is_all_date and line.dating:
            break
        if line.is_caption or (field not in (None, Field.DATE) and not same_caption) or line.text[0] == "※":
            break
        if not line.phrase:
            if (pieces := pieces_of(line)) and all(piece.is_label for piece in pieces) and len(found) > 1:
                continue
            if same_caption and len(line.text) <= 8:
                found.append(line)  # Words such as 予備日 decide what the next line's day is.
                continue
            break
        if not (same_caption or _is_mostly_date(line)) or (_is_bare(anchor) and line.dating and not _is_bare(line)):
            break
        if line.dating and not same_caption and not _stand_alike(line.block, anchor.block):
            break
        found.append(line)
    return found


def _stand_alike(block: Node, other: Node) -> bool:
    same_kind = block.label == other.label and block.element.get("class") == other.element.get("class")
    return block.parent is other.parent or (same_kind and block.depth == other.depth)


def _gives_start(line: Line) -> bool:
    return line.phrase is not None and any(
        m.kind is Kind.TIME and m.role is Role.EVENT and line.field_at(m.start) in _TIMED_FIELDS
        for m in line.phrase.mentions
    )


_TIMED_FIELDS = (None, Field.DATE, Field.TIME, Field.NAME, Field.CONTENT)


def _time_lines(anchor: Line, lines: list[Line], day_lines: list[Line]) -> list[Line]:
    timed = [
        line
        for line in lines[: 5 * _MOST_LINES]
        if line not in day_lines and not line.node.marks & STRUCK & ~anchor.node.marks and _gives_start(line)
    ]
    captioned = [
        line for line in timed if any(line.field_at(m.start) in (Field.TIME, Field.DATE) for m in line.mentions)
    ]
    plain = [
        line
        for line in timed
        if not _NOT_THE_EVENTS_TIME.search(line.text[: line.mentions[0].start] if line.mentions else "")
        and not any(mention.kind in (Kind.DAY, Kind.RULE) for mention in line.mentions)
        and line.text[0] != "※"
    ]
    candidates = [line for line in captioned if not line.dating or not _other_day(line, anchor)] or plain
    first = next((line for line in candidates if _SAYS_START.search(line.caption + line.text)), None)
    first = first or next(iter(candidates), None)
    if first is None:
        return []
    found = [first]
    for line in candidates[candidates.index(first) + 1 :]:
        if line.index != found[-1].index + 1 or not _is_mostly_date(line):
            break
        found.append(line)
    return found


def _other_day(line: Line, anchor: Line) -> bool:
    return line.dating is not Dating.NONE and line is not anchor


def _date_words(line: Line) -> str:
    text = line.date_text or line.text
    if line.parts:
        wanted = [part for part in line.parts if part.field in _TIMED_FIELDS]
        return " ".join(
            f"{part.caption if part.field is Field.TIME else ''} {line.text[part.start : part.end]}" for part in wanted
        )
    return f"{line.caption} {text}" if line.field is Field.TIME else text


def _wording(lines: list[Line], until: Line | None) -> str:
    """The page's own words for the days and times, without the title or the price that may share their line."""
    words = []
    for line in lines:
        text, mentions = line.date_text or line.text, line.phrase.mentions if line.phrase else []
        if line.parts:
            words += [line.text[p.start : p.end].strip() for p in line.parts if p.field in (Field.DATE, Field.TIME)]
            if any(part.field in (Field.DATE, Field.TIME) for part in line.parts):
                continue
        if line.field in (Field.DATE, Field.TIME) or (
            _is_mostly_date(line) and not any(p.as_name > 0.5 for p in pieces_of(line))
        ):
            words.append(text)
        else:
            words += [
                text[m.start : m.end]
                for m in mentions
                if m.role is Role.EVENT and m.kind is not Kind.YEAR and (m.kind is not Kind.MONTH or m is mentions[0])
            ]
    return " ".join(words) + (f"～{until.date_text}" if until else "")


def year_of_list(blocks: list[Block], as_of: date) -> Context:
    """A list whose months run in order lies in one year: the one that it states, or else the current one."""
    days = [block.anchor.phrase.mentions[0] for block in blocks if block.anchor.phrase]
    years = {day.year for day in days} - {None}
    months = [day.month for day in days if day.month]
    if len(years) == 1 and months in (sorted(months), sorted(months, reverse=True)):
        return Context(years.pop())
    if years or len(set(months)) < _MONTHS_OF_A_YEARS_PLAN:
        return Context()
    if months == sorted(months):
        return Context(as_of.year)
    from_april = [(month - 4) % 12 for month in months]
    # A plan is put up in March for the fiscal year about to begin.
    return Context(as_of.year - (as_of.month < 3), fiscal=True) if from_april == sorted(from_april) else Context()
