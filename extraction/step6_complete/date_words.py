"""A record's date lines in words: those that the grammar is given, and those that an editor is shown."""

import re
from datetime import date

from extraction.dates import Context, Kind, Mention, Role
from extraction.step1_parse.lines import DATED_FIELDS, Field, Line, Part
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.date_lines import DAYS, WHEN, is_bare, is_mostly_date

_DOORS_OR_START = re.compile("開場|開演|open|start", re.IGNORECASE)
_DOORS_AND_START = re.compile(r"(開場|open)\W*(開演|start)\W*", re.IGNORECASE)


def date_words(line: Line) -> str:
    """What the date grammar is given. A time keeps its caption, which tells the doors from the start."""
    if line.parts:
        wanted = [part for part in line.parts if part.field in DATED_FIELDS]
        return " ".join(
            f"{part.caption if part.field is Field.TIME else ''} {line.text[part.start : part.end]}" for part in wanted
        )
    text = line.date_text or line.text
    if _is_last_day(line):
        return f"～{text}"
    return f"{_caption_of_time(line)} {text}" if line.field is Field.TIME else text


def without_titles_period(lines: list[Line], page: Context, as_of: date) -> str | None:
    """The date words, less any year or month of a title on the first line. None if that line has no such title.

    The month of 五月人形展 is not its day's. A title's year may be, and `StaleRows` weighs that against the page's.
    """
    line = lines[0]
    named = [x for x in line.mentions if x.kind in (Kind.YEAR, Kind.MONTH) and _opens_words(line.text, x)]
    if not named or not any(mention.kind in DAYS for mention in line.mentions):
        return None
    words = " ".join(map(date_words, lines))
    for mention in named:
        if mention.kind is Kind.MONTH:
            is_spare = bool(page.month) or not is_bare(line)
        else:  # With a weekday, or on a page that was forgotten long ago, the year is the day's.
            is_spare = not line.has_weekday and (bool(page.year) or abs((mention.year or 0) - as_of.year) <= 1)
        if is_spare:
            words = words.replace(line.text[mention.start : mention.end], "…", 1)
    return words


def _opens_words(text: str, mention: Mention) -> bool:
    rest = text[mention.end : mention.end + 2]
    return (rest.lstrip() if mention.kind is Kind.YEAR else rest)[:1].isalpha()


def _caption_of_time(line: Line) -> str:
    """Under 開場 over 開演, a cell's lines take one word each."""
    words = _DOORS_AND_START.fullmatch(line.caption)
    if words is None or sum(mention.kind is Kind.TIME for mention in line.date_mentions) > 1:
        return line.caption
    return words[1] if line.node.start == line.cell.start and line.nodes[-1].end < line.cell.end else words[2]


def _is_last_day(line: Line) -> bool:
    return line.field is Field.DATE and line.caption.startswith(("終了", "最終"))


def wording(lines: list[Line], until: Line | None) -> str:
    """The page's own words for the days and times, without the title or the price that may share their line."""
    return " ".join([words for line in lines for words in _shown_words(line)]) + (
        f"～{until.date_text}" if until else ""
    )


def _shown_words(line: Line) -> list[str]:
    captioned = [_shown_part(line, part) for part in line.parts or () if part.field in WHEN]
    if any(captioned):
        return captioned
    text, mentions = line.date_text or line.text, line.date_mentions
    if line.is_all_date or line.field in WHEN:
        return [f"～{text}" if _is_last_day(line) else text]
    if is_mostly_date(line) and not any(piece.as_name > NAME_THRESHOLD for piece in pieces_of(line)):
        return [text]
    return [
        text[mention.start : mention.end]
        for mention in mentions
        if mention.role is Role.EVENT and mention.kind is not Kind.YEAR
        if mention.kind is not Kind.MONTH or mention is mentions[0]
    ]


def _shown_part(line: Line, part: Part) -> str:
    """Without their captions, the doors and the start would be two bare times."""
    words = line.text[part.start : part.end].strip()
    return f"{part.caption.strip()} {words}" if words and _DOORS_OR_START.match(part.caption) else words
