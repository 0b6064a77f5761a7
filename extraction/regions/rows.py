"""Regions in tables whose headers or spans say more than their nesting does."""

import re

from extraction.cues import NAME_THRESHOLD
from extraction.lines import Dating, Field, Line, Lines
from extraction.page import Node
from extraction.regions.blocks import Block, Layout, Region, best_name
from extraction.tables import Table

_DITTO = re.compile(r"[〃″]|同上|同日")


def table_region(table: Table, lines: Lines) -> Region | None:
    if blocks := _cells_under_days(table, lines):
        return Region(Layout.CELLS, table.node, blocks)
    blocks = _rows(table, lines)
    if not blocks or not (table.has_header or any(block.shared for block in blocks)):
        return None
    named = sum(best_name(block.lines) >= NAME_THRESHOLD for block in blocks)
    placed = sum(any(line.field is Field.VENUE for line in block.lines) for block in blocks)
    if table.has_header and max(named, placed) or named >= 2:
        return Region(Layout.ROWS, table.node, blocks)
    return None


def _anchor(cells: list[Node], lines: Lines) -> Line | None:
    # A cell that holds a whole list is part of the page's layout, and no field of a row.
    dated = [line for cell in cells if cell.end - cell.start <= 12 for line in lines.within(cell) if line.dating]
    return max(dated, key=lambda line: line.dating, default=None)


def _rows(table: Table, lines: Lines) -> list[Block]:
    blocks: list[Block] = []
    seen: set[Node] = set()
    for row in table.rows:
        cells = list(dict.fromkeys(row))
        own = [cell for cell in cells if cell not in seen]
        seen.update(own)
        own_lines = [line for cell in own for line in lines.within(cell)]
        if all(line.is_caption for line in own_lines):
            continue
        shared = [line for cell in cells if cell not in own for line in lines.within(cell)[:12]]
        anchor = _anchor(cells, lines)
        if anchor is None and blocks and table.has_header and _repeats_date_above(own_lines):
            anchor = blocks[-1].anchor
            shared += [line for line in (*blocks[-1].shared, *blocks[-1].lines) if line.field is Field.DATE]
        if anchor is None or (anchor.dating < Dating.PLAIN and anchor.field is not Field.DATE):
            if blocks and len(cells) == 1 and blocks[-1].lines[-1].index + 1 == own_lines[0].index:  # noqa: SIM102
                if not own_lines[0].mentions:
                    blocks[-1].lines += own_lines
            continue
        if blocks and anchor is blocks[-1].anchor and not _starts_another(own_lines, blocks[-1], table):
            blocks[-1].lines += own_lines
        else:
            blocks.append(Block(own, own_lines, anchor, shared))
    return blocks


def _repeats_date_above(row: list[Line]) -> bool:
    return all(_DITTO.match(line.text) for line in row if line.field is Field.DATE)


def _starts_another(row: list[Line], above: Block, table: Table) -> bool:
    """Under one spanning date, a row is another event if it is built like the row above; otherwise it continues it."""
    if table.has_header:
        return any(line.field in (Field.NAME, Field.CONTENT, Field.VENUE, None) for line in row)
    name = best_name(row)
    return name >= NAME_THRESHOLD + 1 and abs(name - best_name(above.lines)) <= 1.5 and len(above.nodes) <= 8


def _cells_under_days(table: Table, lines: Lines) -> list[Block]:
    """A row that holds only days, with rows beneath it whose cells hold each day's events."""
    blocks = []
    days: list[Line | None] = []
    seen: set[Node] = set()
    for row in table.rows:
        if len(row) < 3 or any(cell.end - cell.start > 40 for cell in row):
            continue
        contents = [lines.within(cell) for cell in row]
        anchors = [
            next((x for x in cell[:2] if x.dating >= Dating.PLAIN and _is_day_alone(x)), None) for cell in contents
        ]
        dated = [cell for cell, anchor in zip(contents, anchors, strict=True) if anchor]
        if len(set(anchors) - {None}) >= 2 or (
            dated and any(anchor and anchor.month_shift is not None for anchor in anchors)
        ):
            only_days = all(best_name(cell) < 2 for cell in dated)
            days = anchors if only_days else []
            continue
        if not days or (dated and not days[0] and anchors[0]):
            continue
        row_heading = [] if days[0] else contents[0]
        for cell, content in zip(row, contents, strict=True):
            if content and cell not in seen:
                seen.add(cell)
                if covered := [day for day, other in zip(days, row, strict=False) if other is cell and day]:
                    until = covered[-1] if covered[-1] is not covered[0] else None
                    blocks.append(Block([cell], content, covered[0], [covered[0], *row_heading], until))
    return blocks if not table.has_header else []


def _is_day_alone(line: Line) -> bool:
    return line.is_all_date or line.month_shift is not None
