"""Finds the names of several events under one day, where something shows that they are separate."""

from operator import attrgetter

from extraction import lexicon
from extraction.links import href_around
from extraction.page import HEADED, LINKED
from extraction.shares import most
from extraction.step1_parse.lines import Field, Line, Piece
from extraction.step3_propose.blocks import Trails, gives_curtain_time, has_name
from extraction.step5_label.cues import NAME_THRESHOLD, PLAIN_TITLE, RULED_OUT
from extraction.step5_label.pieces import pieces_of

# A day's first event is named within its first lines, after a category or a time at most.
_FIRST_NAME_REACH = 4
# A second show needs a better name than the first, since a cast list could pass for one.
_SECOND_SHOW = NAME_THRESHOLD + 0.5
_as_name = attrgetter("as_name")


def names_under_day(after: list[Line], trails: Trails, in_calendar: bool) -> list[Piece]:
    names = _peer_names(after, trails, in_calendar)
    return names if len(names) > 1 else _names_of_shows(after, trails)


def _style(piece: Piece, trails: Trails) -> tuple[object, ...]:
    return trails.of(piece.line), piece.node.marks, piece.line.is_picture


def _class_of(piece: Piece) -> str:
    return piece.line.block.element.get("class", "").partition(" ")[0].rstrip("0123456789")


def _peer_names(after: list[Line], trails: Trails, in_calendar: bool) -> list[Piece]:
    """The names built like the block's best one, if something shows that they are separate events."""
    named = [max(pieces, key=_as_name) for line in after if (pieces := pieces_of(line))]
    first = max(named[:_FIRST_NAME_REACH], key=_as_name, default=None)
    if first is None or first.as_name < NAME_THRESHOLD or len(named) < 2:
        return []
    items = [piece for piece in named if piece.line.block.label == "li" and not piece.is_label]
    if _are_plain_items(items, named):
        return items
    style, is_linked = _style(first, trails), first.node.marks & LINKED
    least = RULED_OUT if is_linked else NAME_THRESHOLD
    peers = [x for x in named if x.as_name >= least and not x.is_label and _style(x, trails) == style]
    if not peers:
        return []
    if is_linked:
        return _linked_names(first, peers, named, in_calendar)
    return peers if _have_icons(peers, after) else _plain_names(first, peers, in_calendar)


def _have_icons(peers: list[Piece], after: list[Line]) -> bool:
    """Each is a paragraph that opens with the icon of its category."""
    with_icon = {
        line.block for line in after if line.is_picture and lexicon.KIND.search(line.text[: lexicon.LONGEST_LABEL])
    }
    blocks = {piece.line.block for piece in peers}
    return len(blocks) == len(peers) and most([block in with_icon for block in blocks])


def _linked_names(first: Piece, peers: list[Piece], named: list[Piece], in_calendar: bool) -> list[Piece]:
    """One for each address; a calendar's links may have none. Links after a plain title are its cast and shops."""
    peers = [piece for piece in peers if _class_of(piece) == _class_of(first) or piece.as_name >= first.as_name]
    by_address = {href_around(piece.node) or (in_calendar and piece): piece for piece in reversed(peers)}
    peers = list(reversed(by_address.values()))
    if not peers or first.node.marks & HEADED:
        return peers
    return [] if any(x.as_name >= NAME_THRESHOLD for x in named[: named.index(peers[0])]) else peers


def _plain_names(first: Piece, peers: list[Piece], in_calendar: bool) -> list[Piece]:
    """Each is a title in an element of its own, or has its own time, or in a calendar is worded like an event."""
    if first.node.marks & HEADED or first.as_name >= PLAIN_TITLE:
        peers = [piece for piece in peers if piece.node.element.get("class") == first.node.element.get("class")]
        if first.line.cell.label == "td" and not first.node.marks & HEADED:  # The next cell is another field.
            peers = [piece for piece in peers if piece.line.cell is first.line.cell or piece.as_name >= PLAIN_TITLE]
        each_apart = len({piece.line.block for piece in peers}) == len(peers)
        all_titles = first.node.marks & HEADED or all(piece.as_name >= PLAIN_TITLE - 1 for piece in peers[:1])
        if each_apart and all_titles and (first.field is not Field.NAME or in_calendar):
            return peers
    timed = [piece for piece in peers if piece.line.has_time]
    if len(timed) > 1 and timed[0] is peers[0]:
        return timed
    if not in_calendar:
        return []
    worded = [piece for piece in peers if lexicon.EVENT_WORD.search(piece.text) and piece.text[0] not in "「『(（～〜"]
    return worded if worded and worded[0] is peers[0] else []


def _are_plain_items(items: list[Piece], named: list[Piece]) -> bool:
    """A list of one-line items that are all names, some linked and some not, with nothing else under the day."""
    if len(items) < 2 or len(items) < sum(not piece.is_label for piece in named):
        return False
    kinds = {(piece.line.block.parent, piece.line.block.element.get("class")) for piece in items}
    each_apart = len({piece.line.block for piece in items}) == len(items)
    return len(kinds) == 1 and each_apart and all(piece.as_name >= NAME_THRESHOLD for piece in items)


def _names_of_shows(after: list[Line], trails: Trails) -> list[Piece]:
    """A hall's day may have two shows, each a name and then a curtain time, with nothing else to part them."""
    if not any(line.has_time for line in after):
        return []
    names: list[Piece] = []
    waiting: Piece | None = None
    for line in after:
        if gives_curtain_time(line):
            names += [waiting] if waiting else []
            waiting = None
        elif line.node.marks & HEADED and not (waiting and waiting.node.marks & HEADED) and has_name([line]):
            waiting = max(pieces_of(line), key=_as_name)
        elif waiting is None and not line.mentions:
            possible = (
                piece for piece in pieces_of(line) if piece.as_name >= (_SECOND_SHOW if names else NAME_THRESHOLD)
            )
            waiting = next((p for p in possible if not names or _style(p, trails) == _style(names[0], trails)), None)
    return names
