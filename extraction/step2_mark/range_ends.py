"""A first and a last day with no mark between them: they are two fields, or a style sheet draws the mark."""

import re
from itertools import pairwise

from extraction.dates import Kind, Mention, scan
from extraction.page import Node, child_holding, common_ancestor
from extraction.step1_parse.hints import own_name
from extraction.step1_parse.lines import Field, Line

# text-end and to-top say where an element stands or leads, so only a word of dates may be joined to these.
_LAST = re.compile(r"(?:^|\s|__|(?:dt|date|day|period|term)[-_]?)(?:end|to|until)(?:[-_]?(?:date|day))?(?:\s|$)")
_DRAWS_MARK = re.compile(r"arrow|tilde|dash(?!i)|hyphen|wave")
# Two days, each perhaps in pieces. An element of more texts is a card.
_TEXTS_OF_A_RANGE = 12


def join_range_ends(lines: list[Line]) -> None:
    days = [line for line in lines if line.phrase and line.phrase.mentions[0].kind is Kind.DAY]
    for line in days:
        if len(line.nodes) > 1 and line.is_all_date and line.date_text == line.text and not line.mentions[0].is_range:
            _join_within(line)
    for start, end in pairwise(days):
        if start.phrase and not (start.date_mentions[0].is_range or end.date_mentions[0].is_range):
            _join_across(start, end, lines)


def _join_within(line: Line) -> None:
    text = line.text
    for node, offset in zip(line.nodes[1:_TEXTS_OF_A_RANGE], line.offsets[1:], strict=False):
        if text[offset - 1] == " " and text[offset].isdigit() and _is_marked_as_end(line.node, node):
            if _is_later(scan(text[offset:]).mentions, line.date_mentions):
                line.read_as(f"{text[: offset - 1]}～{text[offset:]}")
            return


def _join_across(start: Line, end: Line, lines: list[Line]) -> None:
    if end.index - start.index <= 2 and _is_labelled(start, "開始", lines) and _is_labelled(end, "終了", lines):
        start.read_as("～".join(" ".join(x.text[m.start : m.end] for m in x.mentions) for x in (start, end)))
        start.field, start.parts = Field.DATE, None
    elif _may_end(start, end, lines) and _is_marked_as_end(start.node, end.node):
        start.read_as(f"{start.date_text}～{end.date_text}")
    else:
        return
    end.phrase, end.is_all_date = None, True


def _may_end(start: Line, end: Line, lines: list[Line]) -> bool:
    is_next = end.field is start.field and all(x.is_all_date for x in lines[start.index : end.index + 1])
    return is_next and _is_later(end.date_mentions, start.date_mentions)


def _is_later(ending: list[Mention], opening: list[Mention]) -> bool:
    """An earlier day that is marked as an end is the deadline."""
    if not ending or not opening:
        return False
    first, last = ((day.year or 0, day.month or 0, day.day or 0) for day in (opening[0], ending[0]))
    return first < last if first[0] and last[0] else first[1:] < last[1:]


def _is_labelled(line: Line, word: str, lines: list[Line]) -> bool:
    label = (line.text[: line.mentions[0].start] or lines[line.index - 1].text) if line.mentions else ""
    return label.strip(" :：") == word


def _is_marked_as_end(first: Node, last: Node) -> bool:
    """By the name of the last day's element, or by an empty one before it that is named as a mark."""
    around = common_ancestor(first, last)
    opening, holder = child_holding(around, first), child_holding(around, last)
    if holder.text or holder.label in ("li", "td", "tr") or holder.end - holder.start > _TEXTS_OF_A_RANGE:
        return False
    return _is_marked(holder) and (bool(opening.text) or not _is_marked(opening))  # Each past day may be marked `end`.


def _is_marked(holder: Node) -> bool:
    before = holder.element.getprevious()
    is_drawn = before is not None and not before.text and _DRAWS_MARK.search(before.get("class", ""))
    return bool(is_drawn or _LAST.search(own_name(holder)))
