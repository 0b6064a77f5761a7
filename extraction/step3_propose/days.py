"""Parts a block that gives one day and then several events, as calendars do."""

import re
from itertools import takewhile

from extraction import lexicon
from extraction.dates import Kind
from extraction.links import href_around
from extraction.page import HEADED, LINKED, child_holding, common_ancestor
from extraction.step1_parse.lines import Field, Line, Lines, Piece
from extraction.step3_propose.blocks import Block, Trails, best_name
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of

# A day's first event is named within its first lines, after a category or a time at most.
_FIRST_NAME_REACH = 4
_CURTAIN = re.compile("開演|start", re.IGNORECASE)


def part_days(blocks: list[Block], lines: Lines, trails: Trails) -> list[Block]:
    parted = [part for block in blocks for part in _part_day(block, lines, trails)]
    if len(parted) > 1.15 * len(blocks):  # The days head their events, even where a day has only one.
        for block in parted:
            heading = list(takewhile(lambda line: line.is_all_date, block.lines[:-1]))
            block.lines, block.shared = block.lines[len(heading) :], [*block.shared, *heading]
            block.nodes = [line.node for line in block.lines]
    return parted


def _part_day(block: Block, lines: Lines, trails: Trails) -> list[Block]:
    if pairs := _paired_lines(block, lines):
        return pairs
    anchor = block.anchor
    is_named = any(piece.as_name >= NAME_THRESHOLD for piece in pieces_of(anchor))
    if is_named and anchor.month_shift is None and not anchor.node.marks & HEADED:
        return [block]
    after = [line for line in block.lines if line.index > anchor.index]
    earlier = [line for line in block.lines if line.index < anchor.index]
    if any(piece.as_name >= NAME_THRESHOLD for line in earlier[:8] for piece in pieces_of(line)):
        return [block]
    names = _peer_names(after, trails, in_calendar=anchor.month_shift is not None)
    names = names if len(names) > 1 else _names_of_shows(after, trails)
    if len(names) < 2:
        return [block]
    runs = _runs(names, after, lines)
    timed = [any(map(_has_time, run)) for run in runs]
    if any(timed) and not timed[0] and anchor.block is names[0].line.block:
        return [block]
    inside = {line for run in runs for line in run}
    shared = [*block.shared, *(line for line in block.lines if line not in inside and line.index < names[0].line.index)]
    return [Block([line.node for line in run], run, anchor, shared, block.until) for run in runs]


def _paired_lines(block: Block, lines: Lines) -> list[Block]:
    """One cell lists days line by line, and the next cell their events."""
    days = lines.within(block.anchor.block)
    if (
        block.anchor.block.label != "td"
        or not 2 <= len(days) <= 31
        or not all(x.dating and x.is_all_date for x in days)
    ):
        return []
    following = lines.all[days[-1].index + 1 : days[-1].index + 2]
    names = lines.within(following[0].block) if following and following[0] in block.lines else []
    if len(names) != len(days) or any(
        best_name([line]) < NAME_THRESHOLD or line.text[0] in "(（「～" for line in names
    ):
        return []
    if len(block.lines) > 2 * len(days) + 2:
        return []
    return [Block([day.node, name.node], [day, name], day) for day, name in zip(days, names, strict=True)]


def _style(piece: Piece, trails: Trails) -> tuple[object, ...]:
    return trails.of(piece.line), piece.node.marks, piece.line.is_picture


def _class_of(piece: Piece) -> str:
    return piece.line.block.element.get("class", "").partition(" ")[0].rstrip("0123456789")


def _has_time(line: Line) -> bool:
    return any(mention.kind is Kind.TIME for mention in line.mentions)


def _peer_names(after: list[Line], trails: Trails, in_calendar: bool) -> list[Piece]:
    """The names built like the block's best one, if something shows that they are separate events."""
    named = [max(pieces, key=lambda piece: piece.as_name) for line in after if (pieces := pieces_of(line))]
    first = max(named[:_FIRST_NAME_REACH], key=lambda piece: piece.as_name, default=None)
    if first is None or first.as_name < NAME_THRESHOLD or len(named) < 2:
        return []
    style = _style(first, trails)
    linked = first.node.marks & LINKED
    least = -3 if linked else NAME_THRESHOLD
    peers = [
        piece for piece in named if piece.as_name >= least and not piece.is_label and _style(piece, trails) == style
    ]
    items = [piece for piece in named if piece.line.block.label == "li" and not piece.is_label]
    if _are_plain_items(items, named):
        return items
    if linked:
        peers = [piece for piece in peers if _class_of(piece) == _class_of(first) or piece.as_name >= first.as_name]
        peers = list({href_around(piece.node) or piece: piece for piece in reversed(peers)}.values())[::-1]
        # Links that follow a plain title are its performers and its ticket shops.
        return [] if any(piece.as_name >= NAME_THRESHOLD for piece in named[: named.index(peers[0])]) else peers
    if first.node.marks & HEADED or first.as_name >= 3:
        peers = [piece for piece in peers if piece.node.element.get("class") == first.node.element.get("class")]
        if len({piece.line.block for piece in peers}) == len(peers) and (first.field is not Field.NAME or in_calendar):
            return peers

    timed = [piece for piece in peers if _has_time(piece.line)]
    if len(timed) > 1 and timed[0] is peers[0]:
        return timed
    is_day_cell = in_calendar or len(peers) == len(named)
    worded = [piece for piece in peers if lexicon.EVENT_WORD.search(piece.text) and piece.text[0] not in "「『(（～〜"]
    return worded if is_day_cell and worded and worded[0] is peers[0] and in_calendar else []


def _are_plain_items(items: list[Piece], named: list[Piece]) -> bool:
    """A list of one-line items that are all names, some linked and some not, with nothing else under the day."""
    if len(items) < 2 or len(items) < sum(not piece.is_label for piece in named):
        return False
    kinds = {(piece.line.block.parent, piece.line.block.element.get("class")) for piece in items}
    each_apart = len({piece.line.block for piece in items}) == len(items)
    return len(kinds) == 1 and each_apart and all(piece.as_name >= NAME_THRESHOLD for piece in items)


def _names_of_shows(after: list[Line], trails: Trails) -> list[Piece]:
    """A hall's day may have two shows, each a name and then a curtain time, with nothing else to part them."""
    names: list[Piece] = []
    waiting: Piece | None = None
    for line in after:
        if _has_time(line) and _CURTAIN.search(line.text):
            names += [waiting] if waiting else []
            waiting = None
        elif waiting is None and not line.mentions:
            possible = (piece for piece in pieces_of(line) if piece.as_name >= NAME_THRESHOLD + 0.5 * bool(names))
            waiting = next((p for p in possible if not names or _style(p, trails) == _style(names[0], trails)), None)
    return names


def _runs(names: list[Piece], after: list[Line], lines: Lines) -> list[list[Line]]:
    """Each name takes the child that holds it, and what follows up to the next name's."""
    container = common_ancestor(names[0].node, names[-1].node)
    floor, ceiling = after[0].index, min(after[-1].index + 1, lines.span(container).stop)
    starts: list[int] = []
    for name in names:
        start = max(lines.span(child_holding(container, name.node)).start, floor)
        # A category's icon or a time may stand before each name, if it does before the first.
        lead = lines.all[start - 1]
        if start > floor and (lead.is_picture or (_has_time(lead) and not pieces_of(lead))):  # noqa: SIM102
            if lead.node.start >= container.start and (not starts or starts[0] < names[0].line.index):
                start -= 1
        starts.append(start if start > (starts[-1] if starts else -1) and start >= floor else name.line.index)
        floor = name.line.index + 1
    return [lines.all[start:stop] for start, stop in zip(starts, [*starts[1:], ceiling], strict=True) if start < stop]
