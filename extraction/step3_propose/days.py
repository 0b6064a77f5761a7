"""Parts a block that gives one day and then several events, as calendars do."""

from itertools import takewhile

from extraction import lexicon
from extraction.page import HEADED, child_holding, common_ancestor
from extraction.step1_parse.lines import Line, Lines, Piece
from extraction.step3_propose.blocks import OPENING_LINES, Block, Trails, has_name
from extraction.step3_propose.day_names import names_under_day
from extraction.step5_label.pieces import pieces_of

# Once parting has added this much to a list, its days head their events, even where a day has only one.
_GROWTH_OF_A_CALENDAR = 1.15
_LONGEST_MONTH = 31
# A day's heading is a few lines. Each of its events reads them, so the bound keeps the cost linear.
_MOST_SHARED_LINES = 20
# Beside its days and names, a row of paired lines has a remark or two at most.
_SPARE_LINES = 2


def part_days(blocks: list[Block], lines: Lines, trails: Trails) -> list[Block]:
    parted = [part for block in blocks for part in _part_day(block, lines, trails)]
    if len(parted) > _GROWTH_OF_A_CALENDAR * len(blocks):
        for block in parted:
            heading = list(takewhile(lambda line: line.is_all_date, block.lines[:-1]))
            block.lines, block.shared = block.lines[len(heading) :], [*block.shared, *heading]
            block.nodes = [line.node for line in block.lines]
    return parted


def _part_day(block: Block, lines: Lines, trails: Trails) -> list[Block]:
    if len(block.lines) < 2:
        return [block]
    if pairs := _paired_lines(block, lines):
        return pairs
    anchor = block.anchor
    after = [line for line in block.lines if line.index > anchor.index]
    if len(after) < 2 or _is_named_by_its_day(block):
        return [block]
    names = names_under_day(after, trails, in_calendar=anchor.month_shift is not None)
    if len(names) < 2:
        return [block]
    runs = _runs(names, after, lines)
    timed = [any(line.has_time for line in run) for run in runs]
    if any(timed) and not timed[0] and anchor.block is names[0].line.block:
        return [block]  # One event, and then its timetable.
    inside = {line for run in runs for line in run}
    opening = block.lines[:_MOST_SHARED_LINES]
    shared = [*block.shared, *(line for line in opening if line not in inside and line.index < names[0].line.index)]
    return [Block([line.node for line in run], run, anchor, shared, block.until) for run in runs]


def _is_named_by_its_day(block: Block) -> bool:
    """A name on the date's own line, or before it, is the whole block's."""
    anchor = block.anchor
    may_name = not anchor.node.marks & HEADED or lexicon.EVENT_WORD.search(anchor.text)
    if anchor.month_shift is None and may_name and has_name([anchor]):
        return True
    return has_name([line for line in block.lines[:OPENING_LINES] if line.index < anchor.index])


def _paired_lines(block: Block, lines: Lines) -> list[Block]:
    """One cell lists days line by line, and the next cell their events."""
    cell = block.anchor.cell
    if cell.label != "td" or not 2 <= len(lines.span(cell)) <= _LONGEST_MONTH:
        return []
    days = lines.within(cell)
    if len(block.lines) > 2 * len(days) + _SPARE_LINES or not all(day.dating and day.is_all_date for day in days):
        return []
    following = next((line for line in block.lines if line.index == days[-1].index + 1), None)
    names = lines.within(following.cell, len(days) + 1) if following else []
    if len(names) != len(days) or not all(has_name([line]) and line.text[0] not in "(（「～@＠" for line in names):
        return []
    return [Block([day.node, name.node], [day, name], day) for day, name in zip(days, names, strict=True)]


def _runs(names: list[Piece], after: list[Line], lines: Lines) -> list[list[Line]]:
    """Each name takes the child that holds it, and what follows up to the next name's."""
    container = common_ancestor(names[0].node, names[-1].node)
    floor, ceiling = after[0].index, min(after[-1].index + 1, lines.span(container).stop)
    lead = names[0].line.index - after[0].index  # Where a time opens the first event, one opens each.
    starts: list[int] = []
    for name in names:
        start = max(lines.span(child_holding(container, name.node)).start, floor)
        may_lead = start > floor and (not starts or starts[0] < names[0].line.index)
        if may_lead and _leads_name(lines.all[start - 1]) and lines.all[start - 1].node.start >= container.start:
            start -= 1
        elif after[0].has_time and start - lead >= floor and lines.all[start - lead].has_time:
            start -= lead
        starts.append(start if start > (starts[-1] if starts else -1) and start >= floor else name.line.index)
        floor = name.line.index + 1
    return [lines.all[start:stop] for start, stop in zip(starts, [*starts[1:], ceiling], strict=True) if start < stop]


def _leads_name(line: Line) -> bool:
    """A category's icon or a time may stand before each name, if it does before the first."""
    return line.is_picture or (line.has_time and not pieces_of(line))
