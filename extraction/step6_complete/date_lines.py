"""Which of a record's lines give its days."""

from extraction.dates import Kind, Role
from extraction.page import STRUCK, Node
from extraction.step1_parse.lines import Dating, Field, Line
from extraction.step1_parse.tables import names_month
from extraction.step3_propose.blocks import Block, counts_days
from extraction.step5_label.pieces import pieces_of
from extraction.step6_complete.cancellations import calls_off_a_day

# The most lines that one record's days are read from.
MOST_LINES = 40
# Further from the record's date than this, a bare date is as often the day on which tickets go on sale.
_RIVAL_REACH = 3
# Beside a date, this many letters are a remark such as 予備日, and no title.
_LONGEST_REMARK = 8
# As long as September 10, 2027.
_LONGEST_STAMP = 18

WHEN = (Field.DATE, Field.TIME)
_OPEN_ENDS = ("～", "〜", "~", "から", "より")
DAYS = (Kind.DAY, Kind.BARE_DAY)


def is_stamp(line: Line) -> bool:
    """A date in full that stands alone, as software writes the day of posting."""
    return may_be_stamp(line) and bool(line.mentions[0].year)


def may_be_stamp(line: Line) -> bool:
    """Some lists of news leave out the year."""
    if len(line.mentions) != 1 or line.dating is Dating.CAPTIONED:
        return False
    only = line.mentions[0]
    is_one_day = only.kind is Kind.DAY and not only.has_weekday and not only.is_range
    stands_alone = line.block.label == "footer" or is_mostly_date(line)
    return is_one_day and only.end - only.start <= _LONGEST_STAMP and stands_alone


def is_bare(line: Line) -> bool:
    """Whether its first day has no month."""
    for mention in line.date_mentions:
        if mention.kind in DAYS:
            return mention.kind is Kind.BARE_DAY
    return False


def is_mostly_date(line: Line) -> bool:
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
    if rivals and not any(mention.kind in (*DAYS, Kind.RULE) for mention in anchor.date_mentions):
        anchor = next((line for line in rivals if line.has_weekday), anchor)  # 例年6月上旬, and this year's days.
        rivals = [] if anchor.has_weekday else rivals
    if not rivals:
        return anchor
    best = max([anchor, *rivals], key=_plainness)
    in_full = (line for line in rivals if _is_range(line) and line.restates(best) and not line.node.marks & STRUCK)
    return best if _is_range(best) else next(in_full, best)


def _is_range(line: Line) -> bool:
    return any(mention.is_range and mention.role is Role.EVENT for mention in line.date_mentions)


def _plainness(line: Line) -> tuple[bool, int, bool, bool, bool]:
    mentions = [mention for mention in line.date_mentions if mention.role is Role.EVENT]
    has_first_day = any(mention.kind in DAYS for mention in mentions) and line.date_text[:1] not in "～〜~"
    is_full = any(mention.has_weekday or mention.kind is Kind.TIME for mention in mentions)
    is_full = is_full or is_bare(line) or _is_range(line)
    opens_list = line.date_text.endswith(("、", "・")) and not is_bare(line)  # Its days go on in the next line.
    return not line.node.marks & STRUCK, line.dating, has_first_day, opens_list, is_full


def day_lines(anchor: Line, lines: list[Line]) -> list[Line]:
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
    if not (same_caption or is_mostly_date(line)):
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
