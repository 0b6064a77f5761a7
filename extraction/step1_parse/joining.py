"""Joins the page's texts into the lines that a reader sees. Linear in the texts."""

import re
from itertools import accumulate, pairwise

from extraction import lexicon
from extraction.page import INLINE_TAGS, LINKED, STRUCK, TEXT, Node, Page
from extraction.step1_parse.lines import Line, Lines

# Inline tags nest deeper than this only where they were never closed.
_INLINE_REACH = 8
# Twin inline elements of more nodes than this are cards in a row, and no words of one line.
_LARGEST_WORD = 3
_DIGIT = re.compile(r"\d")
_DAY = re.compile(r"\d\s?(?:[月日(（]|[/／.]\d)")
_UNIT = re.compile(r"曜|[年月日時分]$")
_DAY_ALONE, _GOES_WITH_DAY = re.compile(r"\s*\d\d?日"), re.compile("[間目前後のにはでか]|まで|より")
_STAMP = re.compile(r"\s*+[(（\[]?(?:(?P<year>20\d\d|令和\d\d?)[年./-]\d\d?[月./-]|\d\d?月)\d\d?日?[)）\]]?\s*")
_LONGEST_HEADLINE = 100
# It opens with a day, or gives one with its weekday or 開催. Other days in a headline are mostly deadlines.
_DATED_HEADLINE = re.compile(r"^\W*\d\d?[月/]\d.*[^\W\d]{3}|[^\W\d]{3}.*\d[月/]\d\d?日?(?:[(（][月火水木金土日]|開催)")
# A day with no year is as often the event's own, so the headline must plainly be giving that.
_HELD_ON = re.compile(r"^\W*\d\d?[月/]\d|\d日\W?開催")
_LONGEST_HEAD = 3
_HEAD_OF_NUMBER = re.compile(r"(?<![^\s年月日和)）])(\d{1,3})$")
_TAIL_OF_NUMBER = re.compile(r"(\d{1,3})([年月日時])")
_DAY_AFTER_MONTH = re.compile(r"[月/] ?(?:[12１２]\|\d|[3３]\|[01０１])[日(（]")
_WHOLE_NUMBER = re.compile(r"20\d\d年|1[0-2]月|(?:[12]\d|3[01])日|(?:1\d|2[0-3])時")
_LAYS_OUT = re.compile("display|margin|padding|float|width|position")
# Typing まる offers the numeral, which no pattern would take for a mark.
_ZERO_AS_BULLET = re.compile("^〇(?![〇一二三四五六七八九])")
_CALLED_OFF = re.compile("中止|延期|終了")


def join_lines(page: Page) -> Lines:
    runs: list[list[Node]] = []
    index_of_text: list[int] = []
    before, index = page.root, -1
    for node in page.texts:
        if before.line == node.line and _flows_on(before, node):
            runs[index].append(node)
        else:
            runs.append([node])
            index += 1
        index_of_text.append(index)
        before = node
    return Lines([_line(index, nodes) for index, nodes in enumerate(runs)], index_of_text)


def _line(index: int, nodes: list[Node]) -> Line:
    if len(nodes) == 1:
        text, offsets = " ".join(nodes[0].text.split()), [0]
    else:
        nodes, words = _without_corrected(nodes, _spaced_words(nodes))
        text, offsets = "".join(words), [0, *accumulate(map(len, words[:-1]))]
    if text[0] == "〇":
        text = _ZERO_AS_BULLET.sub("○", text)
    first = block = nodes[0]
    while block.parent and first.depth - block.depth < _INLINE_REACH:
        block = block.parent
        if block.label not in INLINE_TAGS:
            break
    return Line(index, nodes, text, offsets, first, block, first.label != TEXT)


def _spaced_words(nodes: list[Node]) -> list[str]:
    """Each node's words, with the space that parts them from the next node's."""
    words = [" ".join(node.text.split()) for node in nodes]
    for place, (before, after) in enumerate(pairwise(nodes)):
        if before.text[-1].isdigit() and _cut_day(words, place):
            continue
        if before.text[-1].isspace() or after.text[0].isspace() or _stand_apart(before, after):
            words[place] += " "
    return words


def _stand_apart(before: Node, after: Node) -> bool:
    """Whether a style sheet must be parting two texts that the markup runs together."""
    if _are_editors_runs(before, after):
        return False
    if before.text[-1].isdigit() and after.text[0].isdigit():
        return not _cut_one_number(before, after)
    if _UNIT.match(after.text):
        return False
    if are_chips(before, after):
        return True
    both_wrapped = before.element.tag in INLINE_TAGS and after.element.tag in INLINE_TAGS
    if both_wrapped and _DAY_ALONE.fullmatch(before.text) and not _GOES_WITH_DAY.match(after.text):
        return True
    return both_wrapped and (before.element.get("class") != after.element.get("class") or after.text[0].isdigit())


def _are_editors_runs(before: Node, after: Node) -> bool:
    """A word processor opens a new span of the same face wherever a letter was retyped: 1|9:00."""
    left, right = before.element, after.element
    face = left.get("style") or left.get("lang") or left.get("face")
    if not face or left.tag != right.tag or left.items() != right.items():
        return False
    return left.getnext() is right and "class" not in left.attrib and not _LAYS_OUT.search(face)


def _cut_day(words: list[str], place: int) -> bool:
    """Between 月 and 日 stands one number, in however many elements."""
    head, tail = "".join(words[max(place - 1, 0) : place + 1]), "".join(words[place + 1 : place + 3])
    return _DAY_AFTER_MONTH.search(f"{head[-_LONGEST_HEAD:]}|{tail[:2]}") is not None


def _cut_one_number(before: Node, after: Node) -> bool:
    """Editing one digit in a word processor leaves twin spans: <span>10月3</span><span>1日</span>."""
    head, tail = (
        _HEAD_OF_NUMBER.search(before.text, max(len(before.text) - _LONGEST_HEAD, 0)),
        _TAIL_OF_NUMBER.match(after.text),
    )
    if not head or not tail or (before.text.isdigit() and tail[2] != "年" and tail[1] != "0"):  # 1 may number its row.
        return False
    if before.text.endswith("月", 0, head.start()) and tail[2] != "日":
        return False
    are_twins = before.element.tag == after.element.tag and before.element.items() == after.element.items()
    return are_twins and _WHOLE_NUMBER.fullmatch(f"{int(head[1] + tail[1])}{tail[2]}") is not None


def are_chips(before: Node, after: Node) -> bool:
    """Twin spans that need no names of their own, since one is a whole badge or category: 主催, 小劇場, 発売中."""
    left, right = before.element, after.element
    if left.tag != "span" or right.tag != "span" or left.getnext() is not right or left.keys() or right.keys():
        return False
    return lexicon.is_label(before.text.strip()) or lexicon.is_label(after.text.strip())


def _flows_on(before: Node, after: Node) -> bool:
    """Whether two texts with no block between them are read as one line. Style sheets make rows of inline tags too."""
    if before.label != TEXT or after.label != TEXT:
        return False
    if _is_posted(before, after) or _is_posted(after, before):
        return False
    left, right = before, after
    for _ in range(2 * _INLINE_REACH):
        if left.parent is right.parent:
            break
        if left.depth >= right.depth:
            left = left.parent or left
        else:
            right = right.parent or right
    if left.label != right.label or left.label == TEXT:
        return True
    return left.label != "a" and not (left.size > _LARGEST_WORD and left.shape == right.shape)


def _is_posted(stamp: Node, headline: Node) -> bool:
    """The day of posting, beside a linked headline with a day of its own. On one line they would read as two days."""
    if not headline.marks & LINKED or stamp.element is headline.element or not (day := _STAMP.fullmatch(stamp.text)):
        return False
    words = headline.text[:_LONGEST_HEADLINE]
    return bool(_DATED_HEADLINE.search(words) and (day["year"] or _HELD_ON.search(words)))


def _without_corrected(nodes: list[Node], words: list[str]) -> tuple[list[Node], list[str]]:
    """10月<del>3日</del>10日 reads 10月10日. Struck words that nothing replaces stay: they may be a cancelled event."""
    struck = [place for place, node in enumerate(nodes) if node.marks & STRUCK]
    if not struck:
        return nodes, words
    kept = [place for place, node in enumerate(nodes) if not node.marks & STRUCK]
    replacement = "".join([words[place] for place in kept if place > struck[0]])
    struck_words = "".join([words[place] for place in struck])
    if _DAY.search(struck_words):  # The time that follows a struck day does not replace it.
        is_corrected = bool(_DAY.search(replacement))
    elif _DIGIT.search(struck_words):
        is_corrected = bool(_DIGIT.search(replacement))
    else:
        is_corrected = bool(replacement) and not _CALLED_OFF.search(replacement)
    return ([nodes[place] for place in kept], [words[place] for place in kept]) if is_corrected else (nodes, words)
