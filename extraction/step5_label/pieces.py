"""Cuts a line into the pieces that may be a name or a venue: at its captions, its dates and its elements' edges."""

import re
from bisect import bisect_right

from extraction import lexicon
from extraction.dates import Kind, Mention, Role
from extraction.page import HEADED, LINKED, STRESSED, Node
from extraction.step1_parse.joining import are_chips
from extraction.step1_parse.lines import DATED_FIELDS, Dating, Line, Part, Piece
from extraction.step5_label.closing_places import start_of_place
from extraction.step5_label.cues import weigh
from extraction.step5_label.sentences import named_in_sentence
from extraction.wording import any_of

# What is left beside a date or a time that was cut out of a line.
_TIME_WORDS = any_of(r"""
    時間 時刻 開場 開演 開会(?!式) 開始 終演 終了 受付 集合 開催 斎行 実施 予定 各日 両日 各回 頃 ごろ
    より(?![よ良]) から(?!だ|くり) まで キックオフ k\.o\. open start close door
""")
_BEFORE_CUT = re.compile(rf"(?:[\W_](?<![」』”)）】\]!！?？。])|{_TIME_WORDS}|[①-⑳]|第?\d回目?)+$", re.IGNORECASE)
_AFTER_CUT = re.compile(
    rf"(?:[^\w「『“\"(（【\[#＃《〈<＜@＠📍]|_|ー |{_TIME_WORDS}(?![a-z])|[(（]\W*[)）]|の回|の部|全\d+回"
    rf"|(?:掲載|更新|投稿|発行|改定|訂正)(?:[)）]|$)|{lexicon.OF_THE_DAY.pattern})+",
    re.IGNORECASE,
)
_OPENING_BRACKET = re.compile(r"\s?[(（]$")
_WORTH_KEEPING = re.compile(r"[^\W\d_]")
_PARTICLE = re.compile(r"[をのはがでにともへや、。，」』）)】]|(?<=\d)(?:回|周年)")
# はじめての and もちつき only open like a particle.
_KANA_WORD = re.compile("[^のを][ぁ-ん]{2}")
_GOES_ON = re.compile(r"[をのはがでにともへや]")
# On a line that also holds a day or a time, these open the venue.
_VENUE_MARK = re.compile(
    r"@(?![a-z0-9_.]+(?:$|[.\s]))|＠(?![a-z0-9_.]+(?:$|[.\s]))|於(?<=\s於)|in (?<=\sin )(?=[一-龥])|at (?<=\sat )"
)
_CLOSING_PRICE = re.compile(r" [前当売日]{0,2}[¥￥]?[\d,]{3,6}円$")
_BAR = re.compile("｜")
_QUOTE = re.compile("[「『“][^」』”]{0,40}(?:[@＠]|at |in )")
_OPENS = "「『（(【、のとをはがにで×・&"
# Only a line's first stretch is searched for leftovers, so a long line costs no more than a short one.
_LEFTOVER_LENGTH = 24


def pieces_of(line: Line) -> list[Piece]:
    if line.pieces is None:
        line.pieces = [] if line.is_caption or line.is_all_date else _cut(line)
        for piece in line.pieces:
            weigh(piece)
        if line.dating and not line.node.marks & (HEADED | LINKED) and (name := named_in_sentence(line)):
            line.pieces.append(name)
    return line.pieces


def _cut(line: Line) -> list[Piece]:
    text = line.text
    if line.parts is None and not line.mentions and len(line.nodes) == 1:
        return [Piece(text, line.nodes[0], line, line.field)] if _WORTH_KEEPING.search(text) else []
    edges = [line.offsets[n] for n in range(1, len(line.nodes)) if _parts_at(line, n)]
    if line.mentions and (marked := _marked_edges(line)):
        edges = sorted({*edges, *marked})
    pieces = []
    for part in line.parts or [Part(0, len(text), line.field)]:
        for start, end in _undated_stretches(line, part):
            inner = edges[bisect_right(edges, start) : bisect_right(edges, end - 1)]
            for left, right in zip([start, *inner], [*inner, end], strict=True):
                if _WORTH_KEEPING.search(words := text[left:right].strip()):
                    node = line.nodes[bisect_right(line.offsets, left + (text[left] == " ")) - 1]
                    pieces.append(Piece(words, node, line, part.field))
    return pieces


def _undated_stretches(line: Line, part: Part) -> list[tuple[int, int]]:
    text = line.text
    if part.field not in DATED_FIELDS:
        return [(part.start, part.end)]
    stretches = []
    start = part.start
    first = bisect_right(line.mentions, part.start, key=lambda mention: mention.end)
    for place in range(first, len(line.mentions)):
        mention = line.mentions[place]
        if mention.start >= part.end:
            break
        if _is_cut_out(mention, line, at_edge=_opens(text, start, mention) or mention.end >= part.end - 1):
            leftover = _OPENING_BRACKET if _is_in_brackets(text, mention) else _BEFORE_CUT
            before = leftover.search(text, max(start, mention.start - _LEFTOVER_LENGTH), mention.start)
            stretches.append((start, before.start() if before else mention.start))
            after = _AFTER_CUT.match(text, mention.end, part.end)
            start = after.end() if after else mention.end
    stretches.append((start, part.end))
    return [(start, end) for start, end in stretches if start < end]


def _is_in_brackets(text: str, mention: Mention) -> bool:
    """The words before 「（5月8日）」 are all the title's, though they end in まで or 時間."""
    return (
        mention.kind is not Kind.TIME and text.endswith(("(", "（"), 0, mention.start) and mention.end + 1 == len(text)
    )


def _opens(text: str, start: int, mention: Mention) -> bool:
    return mention.start == start or (mention.start == start + 1 and text[start] in lexicon.BULLETS)


def _is_cut_out(mention: Mention, line: Line, at_edge: bool) -> bool:
    """A title keeps its year or month (令和8年度, 4月の…) and loses a day or a time."""
    text = line.text
    if mention.kind is Kind.YEAR:
        return False
    if mention.kind is Kind.MONTH:
        return at_edge and line.dating is not Dating.NONE and not text[mention.end : mention.end + 1].isalnum()
    if mention.kind is Kind.RULE and _opens_name(text, mention):
        return False
    if line.dating >= Dating.PLAIN or mention.role is Role.POSTED:
        return True
    if mention.role is Role.DEADLINE or _GOES_ON.match(text, mention.end):
        return False
    stands_apart = at_edge or not text[mention.start - 1].isalnum() or not text[mention.end].isalnum()
    return stands_apart and (mention.kind in (Kind.DAY, Kind.TIME) or mention.has_weekday)


def _opens_name(text: str, rule: Mention) -> bool:
    """土曜おはなし会, 第3日曜朝市."""
    is_glued = text.endswith("曜", 0, rule.end) and text[rule.start] != "毎" and text[rule.end : rule.end + 1].isalpha()
    return is_glued and not (
        text.startswith(("ほか", "など", "以外"), rule.end)
        or _GOES_ON.match(text, rule.end)
        or _AFTER_CUT.match(text, rule.end)
    )


def _marked_edges(line: Line) -> list[int]:
    """Where a dated line's own punctuation parts its fields."""
    text, edges = line.text, []
    if _VENUE_MARK.search(text) and not _QUOTE.search(text):
        edges += [mark.start() for mark in _VENUE_MARK.finditer(text)]
    if (note := text.find("※")) > 0:
        edges.append(note)
    if line.node.marks & (HEADED | LINKED):
        return edges
    edges += [edge for bar in _BAR.finditer(text) for edge in bar.span()]
    if price := _CLOSING_PRICE.search(text):
        edges.append(price.start())
    if line.dating and not line.field and (place := start_of_place(line)):
        edges.append(place)
    return edges


def _parts_at(line: Line, place: int) -> bool:
    """Whether an element's edge inside a line parts two things, and does not merely stress a word of one."""
    offset = line.offsets[place]
    before, after = line.nodes[place - 1], line.nodes[place]
    if line.text[offset - 1] in _OPENS or before.text.strip(" .") in ("vs", "VS"):
        return False
    if _PARTICLE.match(line.text, offset):
        opens_name = _KANA_WORD.match(line.text, offset) or lexicon.is_label(before.text.strip())
        return place == 1 and bool(opens_name) and _is_named(before)
    is_restyled = (before.marks ^ after.marks) & (LINKED | STRESSED)
    if is_restyled or _is_named(before) or _is_named(after) or are_chips(before, after):
        return True
    return (place == 1 and _is_badge(before, after)) or (place + 1 == len(line.nodes) and _is_badge(after, before))


def _is_badge(text: Node, beside: Node) -> bool:
    """<font>NEW!</font>, at either end of a line."""
    return text.depth > beside.depth and lexicon.is_badge(text.text.strip())


def _is_named(text: Node) -> bool:
    return text.element.tag in ("span", "em", "small", "time", "i", "label") and (
        "class" in text.element.attrib or text.element.tag in ("small", "em", "time")
    )
