"""Regions in tables whose headers or spans say more than their nesting does."""

from collections.abc import Iterator

from extraction.dates import Kind
from extraction.page import Node
from extraction.step1_parse.lines import Dating, Field, Line, Lines
from extraction.step1_parse.tables import Table
from extraction.step3_propose.blocks import Block, Layout, Region, are_sessions, best_name, has_name, names_its_event
from extraction.step3_propose.columns import by_column
from extraction.step5_label.cues import CUED_NAME
from extraction.step5_label.pieces import pieces_of

# A cell with more texts than these is part of the page's layout: no field of a row, and no day of a calendar.
_FULLEST_FIELD, _FULLEST_CELL = 12, 40
# No row that people read has more lines in a cell. The bound keeps nested tables from each costing the whole page.
_LONGEST_CELL = 200
# With no header, two rows are built alike if their names score this close, and the upper is no wide grid.
_NAMES_ALIKE, _WIDEST_ROW = 1.5, 8
_FEWEST_DAY_COLUMNS, _WEEK = 3, 7
# Two days and two names.
_NARROWEST_PAIR = 4


def table_regions(tables: list[Table], lines: Lines) -> Iterator[Region]:
    days = _DayRow()
    for table in tables:
        if blocks := days.cells_under(table, lines):
            yield Region(Layout.CELLS, table.node, blocks)
        elif (blocks := _side_by_side(table, lines)) or _is_list(table, blocks := _rows(table, lines)):
            yield Region(Layout.ROWS, table.node, blocks)


def _is_list(table: Table, blocks: list[Block]) -> bool:
    if not blocks or are_sessions(blocks) or not (table.has_header or any(block.shared for block in blocks)):
        return False
    in_each_cell = any(sum(line.dating >= Dating.PLAIN for line in block.lines) > 1 for block in blocks)
    if in_each_cell and not any(block.anchor.field is Field.DATE for block in blocks):
        return False
    named = sum(names_its_event(block.lines) for block in blocks)
    placed = any(line.field is Field.VENUE for block in blocks for line in block.lines)
    return named >= 2 or (table.has_header and (named > 0 or placed))


def _anchor(cells: list[Node], lines: Lines) -> Line | None:
    dated = [
        line for cell in cells if cell.end - cell.start <= _FULLEST_FIELD for line in lines.within(cell) if line.dating
    ]
    return max(dated, key=lambda line: line.dating, default=None)


def _rows(table: Table, lines: Lines) -> list[Block]:
    blocks: list[Block] = []
    seen: set[Node] = set()
    for row in table.rows:
        cells = list(dict.fromkeys(row))
        own = [cell for cell in cells if cell not in seen]
        seen.update(own)
        own_lines = [line for cell in own for line in lines.within(cell, _LONGEST_CELL)]
        if all(line.is_caption for line in own_lines):
            continue
        shared = [line for cell in cells if cell not in own for line in lines.within(cell, _FULLEST_FIELD)]
        anchor = _anchor(cells, lines)
        if anchor is None and blocks and table.has_header and all(line.field is not Field.DATE for line in own_lines):
            anchor = blocks[-1].anchor
            above = (*blocks[-1].shared, *blocks[-1].lines[:_LONGEST_CELL])
            shared += dict.fromkeys(line for line in above if line.field is Field.DATE and line not in shared)
        if anchor is None or (anchor.dating < Dating.PLAIN and anchor.field is not Field.DATE):
            if blocks and len(cells) == 1 and _is_note_on(blocks[-1], own_lines[0]):
                blocks[-1].lines += own_lines
            continue
        if blocks and anchor is blocks[-1].anchor and not _starts_another(own_lines, blocks[-1], table):
            blocks[-1].lines += own_lines
        else:
            blocks.append(Block(own, own_lines, anchor, shared))
    return [part for block in blocks for part in by_column(block)] if table.has_header else blocks


def _side_by_side(table: Table, lines: Lines) -> list[Block]:
    """A table may set two lists side by side: a month's two halves, or two bodies' meetings."""
    rows = [_records_in_row(row, lines) for row in table.rows if len(row) >= _NARROWEST_PAIR]
    return [block for row in rows for block in row] if sum(len(row) > 1 for row in rows) > 1 else []


def _records_in_row(row: list[Node], lines: Lines) -> list[Block]:
    """Each cell that holds only a day of the month, with the cells up to the next, if these say something."""
    blocks: list[Block] = []
    for cell in dict.fromkeys(row):
        content = lines.within(cell, _FULLEST_FIELD + 1)
        if len(content) > _FULLEST_FIELD:
            return []
        if content and _is_day_alone(content[0]) and all(line.is_all_date for line in content):
            if content[0].date_mentions[0].kind is not Kind.BARE_DAY:
                return []
            blocks.append(Block([cell], content, content[0]))
        elif any(line.dating >= Dating.PLAIN for line in content):
            return []
        elif blocks:
            blocks[-1].nodes.append(cell)
            blocks[-1].lines += content
    return [block for block in blocks if any(map(pieces_of, block.lines))]


def _is_note_on(above: Block, line: Line) -> bool:
    return above.lines[-1].index + 1 == line.index and not line.mentions


def _starts_another(row: list[Line], above: Block, table: Table) -> bool:
    """Under one spanning date, a row is another event if it is built like the row above; otherwise it continues it."""
    if table.has_header:
        return any(line.field in (Field.NAME, Field.CONTENT, Field.VENUE, None) for line in row)
    name = best_name(row)
    return name >= CUED_NAME and abs(name - best_name(above.lines)) <= _NAMES_ALIKE and len(above.nodes) <= _WIDEST_ROW


class _DayRow:
    """A row of days alone, over rows whose cells hold each day's events. Some calendars give each row a table."""

    def __init__(self) -> None:
        self._days: list[Line | None] = []
        self._end = -1  # Of the last table's texts.

    def cells_under(self, table: Table, lines: Lines) -> list[Block]:
        if table.node.start != self._end or table.has_header:
            self._days = []
        self._end = table.node.end
        blocks: list[Block] = []
        seen: set[Node] = set()
        for row in [] if table.has_header else table.rows:
            if len(row) < _FEWEST_DAY_COLUMNS or any(cell.end - cell.start > _FULLEST_CELL for cell in row):
                continue
            contents = [lines.within(cell) for cell in row]
            days = [next(filter(_is_day_alone, cell[:2]), None) for cell in contents]
            if len(set(days) - {None}) >= 2 or any(day and day.month_shift is not None for day in days):
                has_events = any(day and has_name(cell) for day, cell in zip(days, contents, strict=True))
                self._days = [] if has_events else days
            elif self._days and (self._days[0] or not days[0]):
                blocks += self._blocks(row, contents, seen)
        return blocks

    def _blocks(self, row: list[Node], contents: list[list[Line]], seen: set[Node]) -> Iterator[Block]:
        row_heading = [] if self._days[0] or len(row) == _WEEK else contents[0]
        for cell, content in zip(row, contents, strict=True):
            covered = [day for day, other in zip(self._days, row, strict=False) if other is cell and day]
            if content and covered and cell not in seen:
                seen.add(cell)
                until = covered[-1] if covered[-1] is not covered[0] else None
                yield Block([cell], content, covered[0], [covered[0], *row_heading], until)


def _is_day_alone(line: Line) -> bool:
    return line.dating >= Dating.PLAIN and (line.is_all_date or line.month_shift is not None)
