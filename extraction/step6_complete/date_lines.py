"""Which of a record's lines give its days and times, and in what words."""

import re

from extraction.dates import Kind, Role
from extraction.page import STRUCK, Node, child_holding, lowest_holder
from extraction.step1_parse.lines import DATED_FIELDS, Dating, Field, Line
from extraction.step1_parse.tables import names_month
from extraction.step3_propose.blocks import Block, counts_days
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.cancellations import calls_off_a_day
from extraction.wording import word_pattern

# The most lines that one record's days are read from. Its time may stand further down, after a long description.
MOST_LINES, _TIME_REACH = 40, 200
# Further from the record's date than this, a bare date is as often the day on which tickets go on sale.
_RIVAL_REACH = 3
# Beside a date, this many letters are a remark such as 予備日, and no title.
_LONGEST_REMARK = 8
# As long as 2027年10月10日.
_LONGEST_STAMP = 11

_NOT_THE_EVENTS_TIME = word_pattern("受付時間 営業 平日 窓口 電話 tel 発売 販売 締切 申込 予約 問い?合 集合時間")
_UNDER_A_POST = word_pattern(r"投票(?:する|数) コメント\s?[(（]\d トラックバック permalink comments?\s?\(")
_OPENING_HOURS = word_pattern("開館 開園")
_SAYS_START = word_pattern("開演 開始 start")
_OPENS_DAY = re.compile(r"(?<!受付)(?:開演|開始|開会|集合|スタート)")
_DOORS_AND_START = re.compile(r"(開場|open)\W*(開演|start)\W*", re.IGNORECASE)
_WHEN = (Field.DATE, Field.TIME)
_OPEN_ENDS = ("～", "〜", "~", "から", "より")
_DAYS = (Kind.DAY, Kind.BARE_DAY)


def is_stamp(line: Line) -> bool:
    """A date in full that stands alone, as software writes the day of posting."""
    if len(line.mentions) != 1 or line.dating is Dating.CAPTIONED:
        return False
    only = line.mentions[0]
    is_full = only.kind is Kind.DAY and bool(only.year) and not only.has_weekday
    return is_full and only.end - only.start <= _LONGEST_STAMP and _is_mostly_date(line)


def is_bare(line: Line) -> bool:
    """Whether its first day has no month."""
    for mention in line.date_mentions:
        if mention.kind in _DAYS:
            return mention.kind is Kind.BARE_DAY
    return False


def _is_mostly_date(line: Line) -> bool:
    if line.is_all_date:
        return True
    pieces = pieces_of(line)
    return len(pieces) <= _LONGEST_REMARK and sum([len(piece.text) for piece in pieces]) <= _LONGEST_REMARK


def best_anchor(block: Block, lines: list[Line]) -> Line:
    """The block's own date, unless it is struck out, or is so bare that a rival must be the event's."""
    anchor = block.anchor
    if anchor.month_shift is not None or block.until:
        return anchor
    least = min(anchor.dating, Dating.PLAIN)
    rivals = [
        line
        for line in lines[:MOST_LINES]
        if line.dating >= least and line is not anchor and not line.is_past_tense
        if line.dating is Dating.CAPTIONED or abs(line.index - anchor.index) <= _RIVAL_REACH
    ]
    if rivals and not any(mention.kind in (*_DAYS, Kind.RULE) for mention in anchor.date_mentions):
        anchor = next((line for line in rivals if line.has_weekday), anchor)  # 例年6月上旬, and this year's days.
        rivals = [] if anchor.has_weekday else rivals
    if not rivals:
        return anchor
    best = max([anchor, *rivals], key=_plainness)
    in_full = (line for line in rivals if _is_range(line) and line.restates(best) and not line.node.marks & STRUCK)
    return best if _is_range(best) else next(in_full, best)


def _is_range(line: Line) -> bool:
    return any(mention.is_range and mention.role is Role.EVENT for mention in line.date_mentions)


def _plainness(line: Line) -> tuple[bool, int, bool, bool]:
    mentions = [mention for mention in line.date_mentions if mention.role is Role.EVENT]
    has_first_day = any(mention.kind in _DAYS for mention in mentions) and line.date_text[:1] not in "～〜~"
    is_full = any(mention.has_weekday or mention.kind is Kind.TIME for mention in mentions)
    is_full = is_full or is_bare(line) or _is_range(line)
    return not line.node.marks & STRUCK, line.dating, has_first_day, is_full


def timed_lines(anchor: Line, lines: list[Line]) -> list[Line]:
    """The anchor, the lines after it that go on listing days, and those of the time if these give none."""
    if len(lines) <= 1:
        return [anchor]
    days = [anchor] if anchor.month_shift is not None else _day_lines(anchor, lines)
    return days if any(map(_gives_start, days)) else days + _time_lines(anchor, lines, days)


def _day_lines(anchor: Line, lines: list[Line]) -> list[Line]:
    start = lines.index(anchor)
    following = lines[start + 1 : start + MOST_LINES]
    if counts_days(anchor):
        return [anchor, *[line for line in following if line.dating and counts_days(line)]]
    if names_month(anchor.caption) and anchor.is_all_date:  # A row of a table by months.
        return [anchor, *[line for line in following if line.dating and names_month(line.caption)]]
    if anchor.caption and anchor.cell.label == "td":
        column = [line for line in following if line.caption == anchor.caption]  # A course's days.
        following = column if column and column[-1].cell is not anchor.cell else following
    found = [anchor]
    for line in following:
        if (line.is_all_date and not line.phrase) or line.node.marks & STRUCK & ~anchor.node.marks:
            continue
        if (line.text[0] == "※" and calls_off_a_day(line)) or (line.is_caption and line.text.startswith("終了日")):
            continue
        if line.mentions and line.mentions[0].role is Role.DEADLINE and found[-1].text.endswith(_OPEN_ENDS):
            break  # After 16:00～, its day would read as the end of a range.
        field = line.parts[0].field if line.parts else line.field
        same_caption = anchor.dating is Dating.CAPTIONED and not line.parts and field is not None
        same_caption = same_caption and field in (Field.DATE, anchor.field)
        if line.is_caption or line.text[0] == "※" or not (same_caption or field in (None, Field.DATE)):
            break
        if line.phrase:
            if not _goes_on_listing(line, anchor, same_caption):
                break
        elif len(found) > 1 and (pieces := pieces_of(line)) and all(piece.is_label for piece in pieces):
            continue
        elif not same_caption or len(line.text) > _LONGEST_REMARK:  # 予備日 decides what the next line's day is.
            break
        found.append(line)
    return found


def _goes_on_listing(line: Line, anchor: Line, same_caption: bool) -> bool:
    if not (same_caption or _is_mostly_date(line)):
        return False
    if not line.dating:
        return True
    if not line.is_all_date and _is_range(anchor) and not (same_caption and _is_range(line)):
        return False  # After a range, days with words are its highlights.
    if is_bare(anchor) and not is_bare(line):
        return False
    return same_caption or _stand_alike(line.block, anchor.block)


def _stand_alike(block: Node, other: Node) -> bool:
    same_kind = block.label == other.label and block.element.get("class") == other.element.get("class")
    return block.parent is other.parent or (same_kind and block.depth == other.depth)


def _gives_start(line: Line) -> bool:
    return line.has_time and any(
        mention.kind is Kind.TIME and mention.role is Role.EVENT and line.field_at(mention.start) in DATED_FIELDS
        for mention in line.date_mentions
    )


def _time_lines(anchor: Line, lines: list[Line], days: list[Line]) -> list[Line]:
    timed = [
        line
        for line in lines[:_TIME_REACH]
        if line.has_time and line not in days and not line.node.marks & STRUCK & ~anchor.node.marks
        if _gives_start(line)
    ]
    if not timed:
        return [line for line in lines[:MOST_LINES] if line.has_time and _is_start_in_remark(line)][:1]
    own = [line for line in timed if not _OPENING_HOURS.search(line.caption)]
    timed = own or [line for line in timed if not _is_in_other_part(line, anchor)]
    candidates = list(filter(_is_captioned_time, timed)) or list(filter(_is_plain_time, timed))
    if not candidates and len(days) == 1:
        return [line for line in timed if _repeats_day(line, anchor)][:1]
    start = next((n for n, line in enumerate(candidates) if _SAYS_START.search(line.caption + line.text)), 0)
    found = candidates[start : start + 1]
    for line in candidates[start + 1 :]:
        if line.index != found[-1].index + 1 or not _is_mostly_date(line):
            break
        found.append(line)
    return found


def _is_start_in_remark(line: Line) -> bool:
    """A table with no column for times puts 「9時開会」 under 備考."""
    if line.caption != "備考" or line.dating or not line.mentions or line.mentions[0].kind is not Kind.TIME:
        return False
    return line.mentions[0].start == 0 or (len(line.mentions) == 1 and bool(_OPENS_DAY.search(line.text)))


def _repeats_day(line: Line, anchor: Line) -> bool:
    """A summary may give the record's one day again, and with it the time."""
    days = sum(mention.kind in _DAYS for x in (line, anchor) for mention in x.date_mentions)
    if days != 2 or not line.restates(anchor) or not (line.has_weekday or line.is_all_date):
        return False
    return not _NOT_THE_EVENTS_TIME.search(line.text, 0, line.date_mentions[0].start)


def _is_in_other_part(line: Line, anchor: Line) -> bool:
    """A footer need not be marked as one: it meets the page's content only at the body."""
    body = lowest_holder(line.node, anchor.node)
    return body.label == "body" and all(child_holding(body, x.node).label == "div" for x in (line, anchor))


def _is_captioned_time(line: Line) -> bool:
    return not line.dating and any(line.field_at(mention.start) in _WHEN for mention in line.mentions)


def _is_plain_time(line: Line) -> bool:
    if line.text[0] == "※" or _UNDER_A_POST.search(line.text):
        return False
    if any(mention.kind in (Kind.DAY, Kind.RULE) and mention.role is not Role.DEADLINE for mention in line.mentions):
        return False
    return not (line.mentions and _NOT_THE_EVENTS_TIME.search(line.text, 0, line.mentions[0].start))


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
    captioned = [line.text[part.start : part.end].strip() for part in line.parts or () if part.field in _WHEN]
    if any(captioned):
        return captioned
    text, mentions = line.date_text or line.text, line.date_mentions
    if line.is_all_date or line.field in _WHEN:
        return [f"～{text}" if _is_last_day(line) else text]
    if _is_mostly_date(line) and not any(piece.as_name > NAME_THRESHOLD for piece in pieces_of(line)):
        return [text]
    return [
        text[mention.start : mention.end]
        for mention in mentions
        if mention.role is Role.EVENT and mention.kind is not Kind.YEAR
        if mention.kind is not Kind.MONTH or mention is mentions[0]
    ]
