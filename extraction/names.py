"""A record's name: its best piece, joined with the rest of the title and cleared of badges."""

import re

from extraction import lexicon
from extraction.cues import NAME_THRESHOLD
from extraction.lines import Field, Piece
from extraction.page import HEADED, LINKED, common_ancestor

_BRACKETED = (
    r"[【\[［(（<＜《〈〔≪★☆※]\s*([^【】\[\]［］()（）<>＜＞《》〈〉〔〕≪≫★☆]{1,30}?)\s*[】\]］)）>＞》〉〕≫★☆]"
)
_LEADING_TAG = re.compile(rf"{_BRACKETED}\s*")
_TRAILING_TAG = re.compile(rf"\s*{_BRACKETED}$")
_LINK_NOTE = re.compile(
    r"外部(?:サイト|リンク)|ウ[ィイ]ンドウ|PDF|\d\s?[KM]B|バイト|申込|締切|更新$|終了しました|[荒雨]天", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[^\w「『“”\"'(（【\[［#＃《〈<＜～〜~]|[①-⑳]|\d{1,2}[.．] |ー |new!* )+", re.IGNORECASE)
_TRAILING_MARK = re.compile(r"(?:[\s※＊*:：、,/／|｜>＞›»→⇒(（\[［【]|\bnew!*)+$", re.IGNORECASE)
_ANNOUNCING = re.compile(
    r"(?<=.{3})(?:[をが]?(?:\d+月\d+日[^に]{0,8}に)?(?:開催|実施)(?:いた|致)?(?:します|しました|されます)|を(?:行います|開きます|開催)"
    r"|の?開催(?:のお知らせ|のご案内|について|決定)|の(?:お知らせ|ご案内|開催))[!！。♪]*$"
)
_CONTINUES_TITLE = re.compile(r"[～〜~―—–-].{3,}[～〜~―—–-]$|[―—]")
_CLOSING = {"(": ")", "（": "）", "[": "]", "［": "］", "【": "】"}
# A title of more pieces than this is a card that was wrapped in one link or heading.
_MOST_PIECES = 4


def choose_title(pieces: list[Piece]) -> Piece | None:
    best = max(pieces, key=lambda piece: piece.as_name, default=None)
    if best and best.as_name < NAME_THRESHOLD:
        # An odd title is still the title, if the record has nothing better and it is no caption's value.
        return best if best.as_name >= NAME_THRESHOLD - 1.5 and (best.node.marks & LINKED or len(pieces) == 1) else None
    return best


def title_pieces(title: Piece, pieces: list[Piece]) -> list[Piece]:
    """The title with its neighbours in the same heading, link or cell."""
    if title not in pieces:
        return [title]
    first = last = pieces.index(title)
    while first and last - first < _MOST_PIECES and _belong_together(pieces[first - 1], pieces[first], title):
        first -= 1
    while (
        last + 1 < len(pieces)
        and last - first < _MOST_PIECES
        and _belong_together(pieces[last], pieces[last + 1], title)
    ):
        last += 1
    return pieces[first : last + 1]


def _belong_together(left: Piece, right: Piece, title: Piece) -> bool:
    other = left if left.node.start < title.node.start else right
    if other.line.is_picture or title.line.is_picture or other.field is not title.field or other.as_name < -0.7:
        return False
    if right.line.index - left.line.index > 1 or left.node is right.node or left.text == right.text:
        return False
    around = common_ancestor(left.node, right.node)
    if around.end - around.start > _MOST_PIECES + 1 and not around.marks & HEADED:
        return other is right and left.line.block is right.line.block and bool(_CONTINUES_TITLE.match(right.text))
    if title.field is Field.NAME:
        return around.label not in ("tr", "dl") and not (left.node.marks ^ right.node.marks) & LINKED
    if around.marks & HEADED:
        return other.as_name >= NAME_THRESHOLD
    if left.line.block is right.line.block and not left.line.dating and not right.line.dating:
        in_own_element = around.label == "a" or title.as_name >= 3 and around.label in ("p", "dt", "div", "span")
        if in_own_element and other.as_name >= max(NAME_THRESHOLD, title.as_name - 3):
            return other.node.marks == title.node.marks
    return other is right and bool(_CONTINUES_TITLE.match(right.text))


def clean_name(text: str) -> str:
    name = _BULLET.sub("", text)
    while (tag := _LEADING_TAG.match(name)) and _is_tag(tag[1]) and tag.end() < len(name):
        name = _BULLET.sub("", name[tag.end() :])
    name = _TRAILING_MARK.sub("", name) if not name.endswith((">", "＞")) or not re.search("[<＜]", name) else name
    while (tag := _TRAILING_TAG.search(name)) and _is_tag(tag[1]) and tag.start():
        name = name[: tag.start()]
    name = _ANNOUNCING.sub("", name).strip()
    if name and name.find(_CLOSING.get(name[0], "\0")) == len(name) - 1:
        name = name[1:-1].strip()
    return name


def _is_tag(words: str) -> bool:
    parts = re.split("[・/／、]", words)
    return bool(all(lexicon.BADGE.fullmatch(part.strip()) for part in parts) or _LINK_NOTE.search(words))
