"""Tables as grids with their spans resolved, and their headers as captions. Linear in the cells of the grid."""

import re
from dataclasses import dataclass
from itertools import pairwise

from extraction import lexicon
from extraction.page import Node
from extraction.step1_parse.caption_words import caption_field
from extraction.step1_parse.lines import Field, Line, Lines

# Wider than any table that people read. It bounds what a wild colspan can cost.
_MOST_COLUMNS = 64
# A header stands among a table's first rows, unless it is marked as one, and its cells have few texts.
_HEADER_ROWS, _HEADER_TEXTS = 3, 4
# A row of plain cells is a header if more than this share of them are captions.
_CAPTIONS_IN_HEADER = 0.6
_WORKING_WEEK = 5
# A cell with more lines than this is part of the page's layout, and its header says nothing of the rest.
_LONGEST_CELL = 200
# A cell of so few texts has no room for a caption of its own.
_TEXTS_OF_PLAIN_CELL = 2
# HTML caps a span at 65534.
_SPAN_DIGITS = 5
_DITTOS = ("〃", "″", "同上", "同日")
_WEEKDAY = re.compile(r"[月火水木金土日](?:曜日?)?|(?:mon|tue|wed|thu|fri|sat|sun)[a-z.]*", re.IGNORECASE)
_NAME_AND_PLACE = re.compile("(?:名|名称|タイトル|内容)[・/／、@＠(（]?(?:時間[・/／、])?(?:会場|場所)")
# In a table with no column for titles, these name its rows. One with venues is a tour, and its heading does.
_NAMES_FOR_WANT_OF_TITLE = re.compile("出演|アーティスト")
_MAY_BE_DATE = re.compile(r"[\d曜]|未定|随時|^\W*$")
_MONTH = re.compile(r"(?:(?:令和)?\d{1,4}年)?\d\d?月")
# For a header that is no plain caption, such as 町会名（祭名称）: the first of these that it contains.
_HEADER_WORDS = (
    (Field.OTHER, "対象"),
    (Field.BOOKING, "申し?込|締め?切|受付|予約|募集期|発売"),
    (Field.CONTACT, "問い?合|連絡"),
    (Field.NAME, "名称|(?:行事|イベント|催し物?|催事|講座|教室|事業|公演|大会|祭り?)等?名|タイトル"),
    (Field.DATE, "日時|日程|開催日|実施日|月日|期日|期間|^日(?:$|\\W)|^月\\W?日?$"),
    (Field.TIME, "時間|時刻|開演|(?i:start)"),
    (Field.VENUE, "会場|場所|^(?:図書|公民|児童)?館名?$"),
    (Field.FEE, "料金|費"),
    (Field.CONTENT, "内容|行事|イベント|催"),
)


@dataclass(frozen=True, slots=True)
class Table:
    """`rows` repeats a spanning cell wherever it reaches. Where events stand in columns, those are the rows."""

    node: Node
    rows: list[list[Node]]
    has_header: bool


def read_table(table: Node, lines: Lines) -> Table:
    """Resolve the table's spans and give each cell's lines the field that its header names."""
    rows = _grid(table)
    if _takes_two_rows(rows, lines):
        rows = [upper + lower for upper, lower in zip(rows[::2], rows[1::2], strict=True)]
    for above, row in pairwise(rows):
        if dittos := {cell for cell in set(row) if _is_ditto(cell, lines)}:
            row[: len(above)] = [upper if cell in dittos else cell for upper, cell in zip(above, row, strict=False)]
    if _caption_rows(rows, lines):
        return Table(table, rows, has_header=True)
    if len(rows) > 1 and min(map(len, rows)) > 2 and _is_header([row[0] for row in rows], lines):
        if any(_goes_on_from_date(row, lines) for row in rows[:_HEADER_ROWS]):
            return Table(table, rows, has_header=False)
        columns = [list(column) for column in zip(*rows, strict=False)]
        if not any(_is_header(column, lines) for column in columns[1:]):
            _caption_rows(columns, lines)
            if len(set(columns[1]) & set(columns[2])) < len(rows) / 2:
                return Table(table, columns, has_header=True)
    return Table(table, rows, has_header=False)


def names_month(header: str) -> bool:
    return header.endswith("月") and _MONTH.fullmatch(header) is not None


def _takes_two_rows(rows: list[list[Node]], lines: Lines) -> bool:
    """Whether the header has two rows of different builds, and each record repeats both."""
    if len(rows) <= 2 or len(rows) % 2 or _merged_cells(rows[0]) == _merged_cells(rows[1]):
        return False
    repeats = all(_merged_cells(row) == _merged_cells(rows[number % 2]) for number, row in enumerate(rows))
    return repeats and _is_header(rows[0], lines, in_row=True) and _is_header(rows[1], lines, in_row=True)


def _merged_cells(row: list[Node]) -> list[bool]:
    return [left is right for left, right in pairwise(row)]


def _goes_on_from_date(row: list[Node], lines: Lines) -> bool:
    """A row of 日時 that goes on with 会場 or a photograph: its table is one event's."""
    if caption_field(_cell_text(row[0], lines)) is not Field.DATE:
        return False
    return not all(_MAY_BE_DATE.search(_cell_text(cell, lines)) for cell in row[1:])


def _is_ditto(cell: Node, lines: Lines) -> bool:
    return cell.end - cell.start == 1 and lines.all[lines.index_of_text[cell.start]].text in _DITTOS


def _span(cell: Node, attribute: str, most: int) -> int:
    value = cell.element.get(attribute)
    if not value or not value.isdecimal():
        return 1
    return max(1, min(int(value[:_SPAN_DIGITS]), most))


def _grid(table: Node) -> list[list[Node]]:
    groups = [child.children if child.label in ("thead", "tbody", "tfoot") else [child] for child in table.children]
    rows = [row for group in groups for row in group if row.label == "tr"]
    grid: list[list[Node]] = []
    reaching: dict[int, tuple[Node, int]] = {}  # By column: a cell from above, and the last row that it covers.
    for number, row in enumerate(rows):
        cells: list[Node] = []
        for cell in [*(child for child in row.children if child.label in ("td", "th")), None]:
            while len(cells) in reaching and reaching[len(cells)][1] >= number:
                cells.append(reaching[len(cells)][0])
            if cell is None or len(cells) >= _MOST_COLUMNS:
                break
            height = _span(cell, "rowspan", len(rows))
            for _ in range(_span(cell, "colspan", _MOST_COLUMNS)):
                if height > 1:
                    reaching[len(cells)] = cell, number + height - 1
                cells.append(cell)
        if cells:
            grid.append(cells)
    return grid


def _cell_text(cell: Node, lines: Lines) -> str:
    return "".join([line.text for line in lines.within(cell, _HEADER_TEXTS)]).replace(" ", "")


def _is_header(cells: list[Node], lines: Lines, *, in_row: bool = False) -> bool:
    """A row of months heads columns of days. A column of months is read as headings are."""
    filled = [cell for cell in dict.fromkeys(cells) if cell.end > cell.start]
    if len(filled) < 2 or any(cell.end - cell.start > _HEADER_TEXTS for cell in filled):
        return False
    texts = [_cell_text(cell, lines) for cell in filled]
    if len(texts) >= _WORKING_WEEK and all(map(_WEEKDAY.fullmatch, texts)):
        return False
    if texts[0].isdecimal():  # 3 and 月 are a Monday with nothing on.
        return False
    if not in_row and 2 * len(set(texts)) <= len(texts):  # 主催, 共催, 主催 … is a column of badges.
        return False
    captions = sum(text in ("日", "月") or caption_field(text) is not None for text in texts)
    if in_row and (months := sum(map(names_month, texts))) > 1:
        captions += months
    if in_row and texts[1] in ("曜", "曜日"):  # 日, 曜日, and then a column for each hall.
        captions += sum(caption_field(text) is None and bool(lexicon.PLACE_ENDING.search(text)) for text in texts)
    if all(cell.label == "th" for cell in filled):
        return captions > 0 or all(map(lexicon.PLACE_ENDING.search, texts))
    return captions >= 2 and captions > _CAPTIONS_IN_HEADER * len(texts)


def _header_field(text: str) -> Field | None:
    if _NAME_AND_PLACE.search(text):
        return None
    field = caption_field(text)
    if field not in (None, Field.OTHER):
        return field
    return next((named for named, words in _HEADER_WORDS if re.search(words, text)), field)


def _header(row: list[Node], lines: Lines) -> list[tuple[Field | None, str]]:
    """Under a caption such as チケット, a table of nothing but days gives the days of booking."""
    header = [(_header_field(text), text) for text in (_cell_text(cell, lines) for cell in row)]
    is_booking = all(line.field is Field.BOOKING for line in _lines_of(row, lines))
    if is_booking and all(field in (Field.DATE, Field.OTHER, Field.BOOKING, None) for field, _ in header):
        return [(Field.BOOKING, text) for _, text in header]
    if all(field not in (Field.NAME, Field.CONTENT, Field.VENUE, None) for field, _ in header):
        return [(Field.CONTENT if _NAMES_FOR_WANT_OF_TITLE.match(text) else field, text) for field, text in header]
    return header


def _caption_rows(rows: list[list[Node]], lines: Lines) -> bool:
    header: list[tuple[Field | None, str]] = []
    captioned: dict[Node, tuple[Field | None, str]] = {}  # So that a cell which spans many rows is visited once.
    for number, row in enumerate(rows):
        may_be_header = number < _HEADER_ROWS or (header and (row[0].label == "th" or _opens_with_caption(row, lines)))
        if may_be_header and _is_header(row, lines, in_row=True):
            header = _header(row, lines)
            for line in _lines_of(row, lines):
                line.is_caption, line.parts = True, None
        elif len(row) == 1 or row[0] is not row[-1]:  # A band across the table belongs to no column.
            for (field, caption), cell in reversed(list(zip(header, row, strict=False))):
                if captioned.get(cell) != (field, caption):
                    captioned[cell] = field, caption
                    _caption_cell(cell, field, caption, lines)
    return bool(header)


def _caption_cell(cell: Node, field: Field | None, caption: str, lines: Lines) -> None:
    texts = cell.end - cell.start
    for line in lines.within(cell, _LONGEST_CELL):
        if texts == 1:
            line.is_caption = False
        if texts <= _TEXTS_OF_PLAIN_CELL or not line.caption or caption_field(line.caption) is None:
            line.field, line.caption = field, caption
        if line.parts and line.parts[0].start == 0:
            line.parts[0].field = line.field


def _opens_with_caption(row: list[Node], lines: Lines) -> bool:
    return any(line.is_caption for line in lines.within(row[0], 1))


def _lines_of(cells: list[Node], lines: Lines) -> list[Line]:
    return [line for cell in dict.fromkeys(cells) for line in lines.within(cell)]
