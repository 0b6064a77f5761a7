"""A record's name: its best piece, joined with the rest of the title and cleared of badges."""

import re

from extraction import lexicon
from extraction.page import HEADED, LINKED, common_ancestor
from extraction.step1_parse.lines import Field, Piece
from extraction.step5_label.cues import LEAST_ODD_NAME, NAME_THRESHOLD

_BRACKETED = (
    r"[【\[［(（<＜《〈〔≪★☆※]\s*([^【】\[\]［］()（）<>＜＞《》〈〉〔〕≪≫★☆]{1,30}?)\s*[】\]］)）>＞》〉〕≫★☆]"
)
_LEADING_TAG = re.compile(rf"{_BRACKETED}\s*")
_TRAILING_TAG = re.compile(rf"\s*{_BRACKETED}$")
_LINK_NOTE = re.compile(
    r"外部(?:サイト|リンク)|ウ[ィイ]ンドウ|PDF|\d\s?[KM]B|バイト|申込|締切|未定$|^\d+月\d+日.{0,4}開催$|^(?:day|night) ?time$|^募集$|更新$|終了しました|[荒雨]天",
    re.IGNORECASE,
)
_LEADING_BADGE = re.compile(r"^(?:予告|新着|注目|募集中|受付中|開催中|受付終了|終了)\s")
_BULLET = re.compile(
    r"^(?:[^\w「『“”\"'(（【\[［#＃《〈<＜～〜~]|[①-⑳]|\d{1,2}[.．] |ー |(?-i:NEW|New!)!* )+", re.IGNORECASE
)
_TRAILING_MARK = re.compile(r"(?:[■□◆◇●○▼▶\s※＊*:：、,/／|｜>＞›»→⇒(（\[［【]|\bnew!*)+$", re.IGNORECASE)
_ANNOUNCING = re.compile(
    r"(?<=.{3})(?:を(?:\d+月\d+日[^に]{0,8}に)?(?:(?:開催|実施)(?:いた|致)?します|行います|開きます)|(?:\s|の)開催の(?:お知らせ|ご案内))[!！。♪]*$"
)
_CONTINUES_TITLE = re.compile(r"[～〜~―—–-].{3,}[～〜~―—–-]$|[―—]")
_DIVISION = re.compile(
    r"\S{1,6}(?:地域|地区|校区|学区|会場|の部)|[男女]子|[前中後]期|第?\s?\d+\s?(?:回目?|日目|[節戦弾])|[初中上]級"
)
_QUOTED_TITLE = re.compile(r"\S{0,3}[「『]")
_CLOSING = {"(": ")", "（": "）", "[": "]", "［": "］", "【": "】"}
# A title of more pieces than this is a card that was wrapped in one link or heading.
_MOST_PIECES = 4


def choose_title(pieces: list[Piece]) -> Piece | None:
    if possible := [piece for piece in pieces if piece.as_name >= NAME_THRESHOLD]:
        return max(possible, key=lambda piece: piece.as_name + piece.standing)
    # An odd title is still the title, if the record has nothing better.
    odd = [piece for piece in pieces if piece.as_name >= LEAST_ODD_NAME and not piece.line.is_picture]
    return max(odd, key=lambda piece: piece.as_name, default=None)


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
    if (
        other.line.is_picture
        or title.line.is_picture
        or other.field is not title.field
        or other.as_name < -1.2
        or other.is_label
    ):
        return False
    if left.node is right.node:  # A date stood in the middle of the title.
        return bool(left.node.marks & (HEADED | LINKED)) and other.as_name >= NAME_THRESHOLD
    if (right.line.index - left.line.index > 1 and title.field is not Field.NAME) or left.text == right.text:
        return False
    around = common_ancestor(left.node, right.node)
    if around.end - around.start > _MOST_PIECES + 1 and not around.marks & HEADED:
        return other is right and left.line.block is right.line.block and bool(_CONTINUES_TITLE.match(right.text))
    if title.field is Field.NAME:
        in_one_cell = around.label not in ("tr", "dl") and not (left.node.marks ^ right.node.marks) & LINKED
        return in_one_cell and not other.text.startswith("※")
    if around.marks & HEADED:
        is_reading = other is right and re.fullmatch("[ぁ-んー ]{4,}", right.text) and left.line is right.line
        return other.as_name >= NAME_THRESHOLD and not is_reading
    if left.line.block is right.line.block and not left.line.dating and not right.line.dating:
        if _QUOTED_TITLE.match(right.text) and not left.text.endswith(("」", "』")):
            return other.as_name >= NAME_THRESHOLD and other.node.marks == title.node.marks
        in_own_element = around.label == "a" or (title.as_name >= 3 and around.label in ("p", "dt", "div", "span"))
        if in_own_element and other.as_name >= max(NAME_THRESHOLD, title.as_name - 3):
            return other.node.marks == title.node.marks
    return other is right and bool(_CONTINUES_TITLE.match(right.text))


def clean_name(text: str) -> str:
    name = _BULLET.sub("", text)
    while (
        (tag := _LEADING_TAG.match(name))
        and (_is_tag(tag[1]) or lexicon.KIND.fullmatch(tag[1]))
        and tag.end() < len(name)
    ):
        name = _BULLET.sub("", name[tag.end() :])
    name = _TRAILING_MARK.sub("", name) if not name.endswith((">", "＞")) or not re.search("[<＜]", name) else name
    while (tag := _TRAILING_TAG.search(name)) and _is_tag(tag[1]) and tag.start():
        name = name[: tag.start()]
    if not re.search(".[「『【]|^【", name):
        name = _ANNOUNCING.sub("", name)
    name = _LEADING_BADGE.sub("", name).strip()
    if name and name.find(_CLOSING.get(name[0], "\0")) == len(name) - 1:
        name = name[1:-1].strip()
    return _without_stray_bracket(name)


def _without_stray_bracket(name: str) -> str:
    """Cutting a date out of brackets can leave one of them behind."""
    for opening, closing in _CLOSING.items():
        if name.count(opening) > name.count(closing) and name.rfind(opening) > len(name) / 2:
            return name[: name.rfind(opening)].strip()
    return name


def _is_tag(words: str) -> bool:
    parts = re.split("[・/／、]", words)
    return bool(all(lexicon.BADGE.fullmatch(part.strip()) for part in parts) or _LINK_NOTE.search(words))


def is_mere_division(name: str) -> bool:
    """諏訪地域, 女子 or 第2回 says which part of something this is, and not what."""
    return _DIVISION.fullmatch(name) is not None and not lexicon.EVENT_WORD.search(name)


def within_heading(division: str, heading: str) -> str:
    """諏訪地域 under 各地域のまつり is 諏訪地域のまつり."""
    heading = clean_name(heading)
    each = re.match("各(?:地域|地区|校区|会場)", heading)
    return division + heading[each.end() :] if each else f"{heading} {division}"
