"""Parts a day's row whose columns each hold an event: one for each hall, or for each month of a year's plan."""

from collections.abc import Callable
from dataclasses import replace

from extraction import lexicon
from extraction.dates import Kind
from extraction.step1_parse.lines import Line
from extraction.step1_parse.tables import names_month
from extraction.step3_propose.blocks import Block


def by_column(row: Block) -> list[Block]:
    anchor = row.anchor
    halls = _columns(row, lexicon.PLACE_ENDING.search)
    if len(halls) > 1 and anchor.caption not in halls:
        shared = [*row.shared, *[line for line in row.lines if line.caption not in halls]]
        return [Block([lines[0].cell], lines, anchor, shared) for lines in halls.values()]
    months = _columns(row, names_month)
    if months and anchor.is_all_date and [mention.kind for mention in anchor.date_mentions] == [Kind.BARE_DAY]:
        return [Block([lines[0].cell], lines, _in_month(anchor, month)) for month, lines in months.items()]
    return [row]


def _columns(row: Block, is_heading: Callable[[str], object]) -> dict[str, list[Line]]:
    """A lone letter beside a month's events is their weekday."""
    columns: dict[str, list[Line]] = {}
    for line in row.lines:
        if line.field is None and line.caption and len(line.text) > 1 and is_heading(line.caption):
            columns.setdefault(line.caption, []).append(line)
    return columns


def _in_month(day: Line, month: str) -> Line:
    dated = replace(day)
    dated.read_as(month + day.date_text)
    return dated
