"""A record's title: its best piece, with the neighbours that are the rest of it."""

import re

from extraction import lexicon
from extraction.page import HEADED, LINKED, STRESSED, Node, common_ancestor
from extraction.shares import most
from extraction.step1_parse.lines import Field, Piece
from extraction.step5_label.cues import LEAST_ODD_NAME, NAME_THRESHOLD, PLAIN_TITLE, VENUE_THRESHOLD

_CONTINUES_TITLE = re.compile(r"[～〜~―—–-].{3,}[～〜~―—–-]$|[―—]")
_QUOTED_TITLE = re.compile(r"\S{0,3}[「『]")
_ENDS_REMARK = ("。", "ます", "です", "課", "委員会")
_ENDS_ASIDE = re.compile("[^(（【［]*[)）】］]")
_ITEM = re.compile(r"\d[.．]\D")
_READING = re.compile("[ぁ-んー ]{4,}")
# A title of more pieces than this is a card that was wrapped in one link or heading.
_MOST_PIECES = 4
# A subtitle may be a sentence, but a piece that scores under this is a price, a place or a footnote.
_LEAST_SUBTITLE = -1.2
# Under this, a record's only words are a price, a number to call or the like.
_LEAST_SOLE_WORDS = -2.0
# Parts of one title score within this of each other: one of them may lack the other's class or event word.
_WIDEST_GAP = 3
# Under one caption, a line that scores this much lower has a cue against it: a price, a rain date, brackets.
_GAP_TO_REMARK = 2.4


def choose_title(pieces: list[Piece]) -> Piece | None:
    if possible := [piece for piece in pieces if piece.as_name >= NAME_THRESHOLD]:
        return _in_full(max(possible, key=lambda piece: piece.as_name + piece.standing), pieces)
    # An odd title is still the title, if the record has nothing better.
    odd = [piece for piece in pieces if piece.as_name >= LEAST_ODD_NAME and not piece.line.is_picture]
    return max(odd, key=lambda piece: piece.as_name, default=None)


def with_sole_words(titles: list[Piece | None], records: list[list[Piece]]) -> list[Piece | None]:
    """Where a list gives only days and names, おもちゃの病院 is no place and 楽しみましょう no remark."""
    if all(titles) or not most([len(own) == 1 and bool(title) for title, own in zip(titles, records, strict=True)]):
        return titles
    return [title or _sole_words(own) for title, own in zip(titles, records, strict=True)]


def _sole_words(pieces: list[Piece]) -> Piece | None:
    if len(pieces) != 1:
        return None
    only = pieces[0]
    is_remark = (
        only.line.is_picture or only.text.startswith(("※", "(", "（")) or only.text.endswith(("。", "す", "た", "ん"))
    )
    return None if is_remark or only.is_label or only.field or only.as_name < _LEAST_SOLE_WORDS else only


def _in_full(title: Piece, pieces: list[Piece]) -> Piece:
    """A card may cut its title short, and give the whole of it below or in its picture's `alt`."""
    if not title.text.endswith(("…", "...")) or not (stem := title.text.rstrip("…. ")):
        return title
    whole = (x for x in pieces if x.text.startswith(stem) and len(x.text) > len(title.text) and not x.line.dating)
    return next((piece for piece in whole if "。" not in piece.text and not piece.text.endswith(("…", "..."))), title)


def title_pieces(title: Piece, pieces: list[Piece]) -> list[Piece]:
    """The title with its neighbours in the same heading, link or cell."""
    if len(pieces) < 2 or title not in pieces:
        return [title]
    first = last = pieces.index(title)
    while first and last - first < _MOST_PIECES and _belong_together(pieces[first - 1], pieces[first], title):
        first -= 1
    farthest = min(first + _MOST_PIECES, len(pieces) - 1)
    while last < farthest and _belong_together(pieces[last], pieces[last + 1], title):
        last += 1
    return pieces[first : last + 1]


def _belong_together(left: Piece, right: Piece, title: Piece) -> bool:
    other = left if left.node.start < title.node.start else right
    if other.field is not title.field or other.as_name < _LEAST_SUBTITLE or other.is_label:
        return False
    if other.line.is_picture or title.line.is_picture or _ITEM.match(right.text):
        return False
    if left.node is right.node:  # A date stood in the middle of the title.
        if other is right and _ENDS_ASIDE.fullmatch(right.text):
            return False
        return bool(left.node.marks & (HEADED | LINKED)) and other.as_name >= NAME_THRESHOLD
    if (right.line.index - left.line.index > 1 and title.field is not Field.NAME) or left.text == right.text:
        return False
    if left.line is not right.line and other.as_venue >= VENUE_THRESHOLD and not other.node.marks & HEADED:
        return False
    around = common_ancestor(left.node, right.node)
    in_one_block = left.line.block is right.line.block
    is_subtitle = other is right and bool(_CONTINUES_TITLE.match(right.text))
    if around.end - around.start > _MOST_PIECES + 1 and not around.marks & HEADED:
        return in_one_block and is_subtitle
    if title.field is Field.NAME:
        in_one_cell = around.label not in ("tr", "dl") and not (left.node.marks ^ right.node.marks) & LINKED
        is_plainer = left.line is not right.line and (
            title.node.marks & STRESSED & ~other.node.marks or other.as_name <= title.as_name - _GAP_TO_REMARK
        )
        describes = other is right and not is_subtitle and (is_plainer or right.text.endswith(_ENDS_REMARK))
        return in_one_cell and not describes and not other.text.startswith("※")
    if around.marks & HEADED:
        is_reading = other is right and left.line is right.line and _READING.fullmatch(right.text)
        return other.as_name >= NAME_THRESHOLD and not is_reading
    date_follows_link = around.label == "a" and right.line.nodes[-1].end > around.end
    if in_one_block and not left.line.dating and (date_follows_link or not right.line.dating):
        if _QUOTED_TITLE.match(right.text) and not left.text.endswith(("」", "』")):
            return other.as_name >= NAME_THRESHOLD and other.node.marks == title.node.marks
        if _is_titles_own(around, title) and other.as_name >= max(NAME_THRESHOLD, title.as_name - _WIDEST_GAP):
            return other.node.marks == title.node.marks
    follows_main_title = title is right and _CONTINUES_TITLE.match(right.text) and left.as_name >= LEAST_ODD_NAME
    is_edition = lexicon.EDITION.match(left.text) and right.as_name >= LEAST_ODD_NAME
    return is_subtitle or bool(follows_main_title or is_edition) or _are_kind_and_work(left, right)


def _are_kind_and_work(left: Piece, right: Piece) -> bool:
    """第20回公演 over 「夏の夜の夢」, or any title over a quoted one in a block of the same build."""
    upper, lower = left.line.block, right.line.block
    are_twins = upper.label == lower.label and upper.element.get("class") == lower.element.get("class")
    are_titles = are_twins and upper is not lower and min(left.as_name, right.as_name) >= PLAIN_TITLE
    is_kind = are_titles or (left.text.endswith("公演") and right.text.endswith(("」", "』")))
    return is_kind and right.text[0] in "「『" and not left.text.endswith(("」", "』"))


def _is_titles_own(element: Node, title: Piece) -> bool:
    return element.label == "a" or (title.as_name >= PLAIN_TITLE and element.label in ("p", "dt", "div", "span"))
