"""Finds captions, alone on a line or inside one, and the text that each one governs. Linear in the page."""

import re
from collections.abc import Iterable
from itertools import pairwise

from extraction import lexicon
from extraction.lexicon import BULLETS
from extraction.page import (
    FOOTER,
    HEADED,
    HEADING_TAGS,
    INLINE_TAGS,
    LINKED,
    NAVIGATION,
    TEXT,
    Node,
    child_holding,
    widest_holder,
)
from extraction.step1_parse.badges import CAPTION_TAGS, is_badge, is_badge_line
from extraction.step1_parse.caption_words import caption_field
from extraction.step1_parse.lines import Field, Line, Lines, Part

_BRACKETED = (
    r"[【\[［〈<＜《〔(（]\s*(?P<bracketed>[^\d\W][^【】\[\]［］〈〉<>＜＞《》〔〕()（）\d]{0,11})"
    r"[】\]］〉>＞》〕]\s*[:：]?\s*"
)
_BEFORE_COLON = (
    r"(?:^\d{1,2}[.．]\s?|(?<![^\W\d]))(?P<colon>[^\d\W] [^\d\W]|[^\d\W](?:[^\d\W]|・(?!・)){0,11})"
    r"(?:[(（][^\W\d]{1,6}[)）])?\s?(?:[:：](?!//)|[＝；]|・{2,}|…+|[→⇒])\s*"
)
_BEFORE_SPACE = (
    r"^[\W①-⑳]{0,3}(?:\d{1,2}[.．)）\s]\s?|一、)?(?P<spaced>[^\d\W] [^\d\W](?=[ ◆■●])|[^\d\W]{1,8})"
    r"(?! [^\d\W][:：])[\s)）/／…|｜？◆■●]+"
)
# In the middle of a line, only words that are never a part of a name need no colon.
_BEFORE_WORD = f" 。{BULLETS}"
_PLAIN_WORDS = "(?:開催)?(?:場所|日時|時間|期間)|会場|ところ|対象|定員|参加費|費用|申し?込み?|お?問い?合わ?せ先?"
_BETWEEN_SPACES = rf"(?<=[{_BEFORE_WORD}])(?P<amid>{_PLAIN_WORDS})[ /／](?![:：]|(?:{_PLAIN_WORDS}) )"
_INSIDE_LINE = re.compile(f"{_BRACKETED}|{_BEFORE_COLON}|{_BEFORE_SPACE}|{_BETWEEN_SPACES}")
# A line without one of these marks can only open with a caption, which is far cheaper to test.
_CLOSES_CAPTION = re.compile(r"[】\]］〉>＞》〕:：＝；…・→⇒](?<!\d[:：])(?<![^・]・)")
_PLACE_AMID = re.compile(
    f"(?:場所(?<=[{_BEFORE_WORD}催]..)|会場(?<=[{_BEFORE_WORD}]..)|ところ(?<=[{_BEFORE_WORD}]...))[ /／]"
)
_OPENS_LINE = re.compile(_BEFORE_SPACE)
_OPENS_WITH_PRICE = re.compile(r"[¥￥\\]\s*\d|\d\s*(?:円|yen)", re.IGNORECASE)
# In a linked card, other words that could be captions are more often badges: イベント, 申込, チケット.
_OF_A_CARD = (Field.DATE, Field.TIME, Field.VENUE, Field.FEE)
# Such a heading stands over an event's day and place as often as over its description.
_OF_ALL_FIELDS = ("概要", "詳細")
# A caption may be numbered, 「1. 日時」, so digits count only after this many letters.
_NUMBERING_LENGTH = 3
# A paragraph that a caption opens has no more texts than this, unless it holds other things too.
_PARAGRAPH_TEXTS = 8
# Longer than any caption, decoration included.
_CAPTION_LENGTH = 22
# A link of more texts than these is a card, and its captions lie no deeper in it than this.
_TEXTS_OF_A_LINK, _CARD_DEPTH = 3, 8
# A caption over more lines than this is a section's heading, and says nothing of each line.
_SCOPE_LINES = 12
# No value has more lines. The bound keeps nested lists from each costing the whole page.
_LONGEST_VALUE = 200
# Only these may be parted from their value by a mere space: 「イベント 夏祭り」 and 「open day」 are not captions.
_NEEDS_NO_COLON = re.compile(
    r"(?!イベント$|行事$|講座$|事業$|催し|ホール$|地域$|地区$|開催$|日$|演奏$|募集$|予定$|曜)[^a-zA-Z]"
)


def mark_captions(lines: Lines) -> None:
    """Give each line the field of the caption that governs it. The nearer caption wins."""
    for line in lines.all:
        if line.node.marks & (NAVIGATION | FOOTER):
            continue
        if len(line.text) <= _CAPTION_LENGTH and (field := _field_named_by(line)) and not is_badge_line(line, lines):
            if line.text == "名称" and _is_under_venue(line, lines):
                field = Field.VENUE
            line.is_caption = True
            for governed in [] if _ends_header(line, lines) else _scope(line, field, lines):
                governed.field, governed.caption = field, line.text
        elif len(line.nodes) > 1 or not line.text.replace("・", "", 1).isalpha():  # Most menus' words hold none.
            line.parts = _parts(line) or None


def _field_named_by(line: Line) -> Field | None:
    text = line.text
    if text[0] in "(（" or line.block.label == "h1" or _is_in_small_link(line):
        return None
    field = caption_field(text)
    is_badge_of_card = line.node.marks & LINKED and line.block.label not in CAPTION_TAGS and field not in _OF_A_CARD
    return field if field and not is_badge_of_card and _stands_alone(line) else None


def _is_in_small_link(line: Line) -> bool:
    """A menu's アクセス is no caption, but a card that is one link from end to end has captions like any other."""
    node = line.node
    if not node.marks & LINKED:
        return False
    while node.parent and node.label != "a" and line.node.depth - node.depth < _CARD_DEPTH:
        node = node.parent
    return node.end - node.start <= _TEXTS_OF_A_LINK


def _is_under_venue(line: Line, lines: Lines) -> bool:
    above = lines.all[line.index - 1]
    return above.is_caption and caption_field(above.text) is Field.VENUE and above.block.label in HEADING_TAGS


def _ends_header(caption: Line, lines: Lines) -> bool:
    """Captions side by side head columns. What follows the last is another header, or the first row."""
    before = lines.all[max(caption.index - 2, 0) : caption.index]
    if len(before) < 2 or not (before[0].is_caption and before[1].is_caption):
        return False
    cells = [line.block.element for line in (*before, caption)]
    return all(cell.tag == "div" and cell.getnext() is then for cell, then in pairwise(cells))


def _parts(line: Line) -> list[Part]:
    """The stretches under the captions inside a line."""
    text = line.text
    parts = _part_after_element(line) if len(line.nodes) > 1 else []
    matches: Iterable[re.Match[str]]
    if _CLOSES_CAPTION.search(text) or (("場" in text or "ところ" in text) and _PLACE_AMID.search(text)):
        matches = _INSIDE_LINE.finditer(text, parts[0].start if parts else 0)
    elif not parts and (opening := _OPENS_LINE.match(text)):
        matches = [opening]
    else:
        return parts
    for match in matches:
        word = match[match.lastgroup or 0]
        field = caption_field(word)
        if field is None or not _is_caption(match, field, line.node.marks):
            continue
        if field is Field.BOOKING and _OPENS_WITH_PRICE.match(text, match.end()):
            return [*parts, Part(match.end(), len(text), Field.FEE, word)]  # TICKET: ¥3,000
        if parts:
            parts[-1].end = match.start()
        elif match.start():
            parts.append(Part(0, match.start(), line.field, line.caption))
        parts.append(Part(match.end(), len(text), field, word))
    return parts


def _part_after_element(line: Line) -> list[Part]:
    """<b>会場</b>市民会館 needs no colon."""
    end = line.offsets[1]
    if end > _CAPTION_LENGTH or _is_in_small_link(line):
        return []
    word = line.text[:end]
    field = caption_field(word)
    if field in (None, Field.CONTENT) or is_badge(word.strip(), line.text[end:], bool(line.nodes[1].marks & HEADED)):
        return []
    if line.node.marks & LINKED and (field not in _OF_A_CARD or lexicon.EVENT_WORD.search(line.text, end)):
        return []
    return [Part(end, len(line.text), field, word)] if _stands_alone(line) else []


def _is_caption(match: re.Match[str], field: Field, marks: int) -> bool:
    word = match[match.lastgroup or 0]
    if match.lastgroup == "spaced" and not _NEEDS_NO_COLON.match(word):
        return False
    may_be_badge = match.lastgroup != "colon" and match.start() == 0 and not match[0].rstrip().endswith((":", "："))
    if may_be_badge and is_badge(word, match.string[match.end() :], bool(marks & HEADED)):
        return False
    if marks & LINKED and match.lastgroup == "bracketed" and not match.start():
        return False  # 【募集】 before a linked title is a badge.
    return field is not Field.CONTENT or "内容" in word or ("テーマ" in word and not marks & HEADED)


def _stands_alone(line: Line) -> bool:
    """A caption may explain itself in brackets, 住所（地図）, but 「日時(10月3日)」 holds its value."""
    first = line.text[: line.offsets[1]] if len(line.nodes) > 1 else line.text
    return not any(letter.isdigit() for letter in first[_NUMBERING_LENGTH:])


def _scope(caption: Line, field: Field, lines: Lines) -> list[Line]:
    """The lines that a caption on a line of its own governs."""
    if caption.index + 1 == len(lines.all):
        return []
    holder = widest_holder(caption.node, caption.nodes[-1])
    following = lines.all[caption.index + 1]
    parent = holder.parent
    if parent is None or following.node.start >= parent.end:
        return []
    if holder.label == TEXT or holder.label in INLINE_TAGS:
        # <b>日時</b><br>…<br>…: the rest of a paragraph that the caption opens.
        opens_paragraph = parent.start == holder.start and parent.end - parent.start <= _PARAGRAPH_TEXTS
        return (lines.within(parent)[1:] if opens_paragraph else []) or [following]
    value = child_holding(parent, following.node)
    scope = lines.all[following.index : min(lines.span(value).stop, following.index + _SCOPE_LINES + 1)]
    if value.label in HEADING_TAGS and field is not Field.NAME:
        return []
    if holder.label in HEADING_TAGS and caption.text in _OF_ALL_FIELDS:
        return []
    if holder.label in ("dt", "th", "td") and value.label in ("dd", "td"):
        return _scope_of_term(value, scope, field, lines)
    if len(scope) > _SCOPE_LINES or (caption.node.marks & HEADED and field is Field.CONTENT and holder.label < "h3"):
        return []
    return [] if value.label == "th" else scope


def _scope_of_term(value: Node, scope: list[Line], field: Field, lines: Lines) -> list[Line]:
    """A <dt> or a cell governs the whole of the next one, however long, and a <dt> the further <dd>s as well."""
    parent = value.parent or value
    while value.label == "dd" and len(scope) <= _SCOPE_LINES and (after := scope[-1].index + 1) < len(lines.all):
        node = lines.all[after].node
        if node.start >= parent.end or (value := child_holding(parent, node)).label != "dd":
            break
        scope += lines.within(value, _LONGEST_VALUE)
    return lines.within(value, _LONGEST_VALUE) if len(scope) > _SCOPE_LINES and field is not Field.DATE else scope
