"""Scans the lines for dates, and judges how plainly each one gives an event's day."""

import re

from extraction import lexicon
from extraction.dates import Kind, Mention, Phrase, Role, may_hold_date, scan
from extraction.memo import remembered
from extraction.page import FOOTER, HEADED, LINKED, NAVIGATION, Page
from extraction.step1_parse.hints import Hints
from extraction.step1_parse.lines import DATED_FIELDS, Dating, Field, Line, Lines
from extraction.step2_mark.hours_after_venue import part_hours_from_venue
from extraction.step2_mark.split_dates import complete_dates
from extraction.wording import word_pattern

_DAY_KINDS = (Kind.DAY, Kind.BARE_DAY, Kind.RULE)
_NOT_DAYS = (Kind.TIME, Kind.YEAR)
_UNDATED = (Field.FEE, Field.CONTACT, Field.ADDRESS)
_LETTER = re.compile(r"[^\W_]")
_JOINS_DATES = re.compile(r"(?:[\W_の]|まで|全\d+回)*+")
# After a date, these make it a part of a sentence: 10月3日に行われた, 10月3日現在.
_SENTENCE_GOES_ON = re.compile(
    r"(?! (?!に[はてかお]|で[はす])[にのはもでが][ぁ-ん])"  # After a space, はじめての and もちつき open a name.
    r"\s?(?:[にのはもでをが](?![ぎんらっー])|現在|時点|以降|以前|付|号|[発刊]行(?!記念)|放送|生(?:まれ|(?!\w)))"
)
_ENDS_SENTENCE = word_pattern("。 ます[!！]*$ ました[!！]*$ です[!！]*$ ください[!！]*$")
# A neighbouring post's day, a header's word on today's opening hours, or a road that closes for the event.
_OF_OTHER_MATTER = word_pattern(r"""
    の(?<=[前次]の)(?:記事|投稿|日[^程時]|日$) posted 日(?<=[本今]日).{0,24}(?:[開休][館園]|営業) 通行止 交通規制
""")
# What the day's own clause says of it. A remark after ※, or on one weekday, leaves the day standing.
_IS_CLOSED = re.compile(
    r"休[)）]|[^※。(（曜]{0,24}(?:休[館園業室場][とに]?(?:し|いたし|なり|させて)|利用(?:いただけ|でき)ません)"
)
_LOOKS_BACK = re.compile(r"(?:since\W*|^\W*[昨去]年(?:の様子)?\W*)$", re.IGNORECASE)
_IS_FORMER = re.compile(r"(?:(?:前回|昨年|去年)は?[(（]?|ました。?\s?[(（])$")
_LINK_BACK, _LINK_ON = re.compile(r"[«‹←≪<＜][^»›→≫>＞]*$"), re.compile(r"[»›→≫>＞]$")
_OF_TICKETS = re.compile(
    r"\W*(?:tickets?(?![a-z])|チケット|e\+|イープラス|ローチケ)(?!.{0,6}(?:中|完売))", re.IGNORECASE
)
# No event starts at 10:12, nor on a given second.
_CLOCKED = re.compile(r"(?<![-~～〜\d])\d\d?:(?:\d[1-46-8]|\d\d:(?P<second>\d\d))$")
_WORKING_DAYS = re.compile(r"(?:毎週)?(?:平日|[月火](?:曜日?)?\s?(?:から|[～〜~－‐-])\s?[金土日])")
_HALF = re.compile(r"\W?[前後]期\W{0,3}\d")
_FRACTION = re.compile(r"\d[/／.．]\d")
_CLOSES_WITH_FIGURES = re.compile(r"[(（]\d\d?[/／]\d\d?[)）]$")
_PART_OF_MONTH = re.compile("旬|頃|ごろ|予定|未定|中$|末")
_OF_A_LIST = ("情報", "一覧", "予定", "スケジュール", "イベント", "行事")
_POSTING = Hints(posting=r"(?<![a-z])(?:updated?|modified|published|posted|post[-_]?date|entry[-_]?date)")
# A line with a date and more than this beside it is prose.
_LONGEST_REST = 70


def mark_dates(page: Page, lines: Lines) -> list[Line]:
    """Scan the lines for dates, and return those that may give an event's day."""
    for line in lines.all:
        if line.is_caption or line.node.marks & (NAVIGATION | FOOTER) or (line.field in _UNDATED and not line.parts):
            continue
        if may_hold_date(line.text):
            phrase, mentions, is_all_date = _read(line.text)
            if mentions and not (len(mentions) == 1 and _is_title_under_day(line, mentions[0], lines)):
                line.date_text, line.phrase, line.mentions, line.is_all_date = line.text, phrase, mentions, is_all_date
    complete_dates(page, lines)
    for line in lines.all:
        if line.phrase:
            for mention in line.phrase.mentions:
                line.has_weekday |= mention.has_weekday
                line.has_time |= mention.kind is Kind.TIME
            if line.has_time and (line.parts or line.field is Field.VENUE):
                part_hours_from_venue(line)
            is_pager = line.node.marks & LINKED and _turns_page(line, lines)
            line.dating = Dating.NONE if is_pager else _dating(line, line.phrase)
            if line.dating and (_heads_days(line, lines) or _is_half_of_run(line, lines)):
                line.dating = Dating.NONE
    _date_fractions_among_days(lines.all)
    return [line for line in lines.all if line.dating]


def _is_title_under_day(line: Line, period: Mention, lines: Lines) -> bool:
    """Right after a day, 五月人形展 is that day's event. Elsewhere such words may head a month's: 6月のおはなし会."""
    if period.kind not in (Kind.MONTH, Kind.YEAR) or not line.text[period.end : period.end + 1].isalpha():
        return False
    above = lines.all[line.index - 1]
    if not (above.is_all_date and above.mentions[0].kind in _DAY_KINDS) or line.field in (Field.DATE, Field.TIME):
        return False
    is_event = lexicon.EVENT_WORD.search(line.text) and not _PART_OF_MONTH.search(line.text)
    return bool(is_event) and not line.text.endswith(_OF_A_LIST) and not line.node.marks & HEADED & ~above.node.marks


def _date_fractions_among_days(lines: list[Line]) -> None:
    """朝市（4/9） may be a count, but not in a list with 音楽会（4/11）."""
    closed = [
        line for line in lines if line.mentions and _CLOSES_WITH_FIGURES.search(line.text, line.mentions[-1].start - 1)
    ]
    sure = {(line.block.parent, line.mentions[-1].month) for line in closed if line.dating is Dating.PLAIN}
    for line in closed:
        day = line.mentions[-1]
        is_near = any((line.block.parent, (day.month or 0) + step) in sure for step in (-1, 0, 1))
        if is_near and line.field is None and _FRACTION.match(line.text, day.start):
            line.dating = Dating.PLAIN


def _turns_page(line: Line, lines: Lines) -> bool:
    """A link back, or the link on beside it. A list's links may all end in an arrow, so that alone says nothing."""
    before = lines.all[line.index - 1]
    follows_link_back = before.node.marks & LINKED and _LINK_BACK.match(before.text)
    return bool(_LINK_BACK.match(line.text) or (follows_link_back and _LINK_ON.search(line.text)))


def _heads_days(line: Line, lines: Lines) -> bool:
    """「1月 睦月」 over 「15日 月次祭」 is a heading, whatever its tag."""
    if line.is_all_date or line.field or len(line.mentions) != 1 or line.mentions[0].kind is not Kind.MONTH:
        return False
    below = [mention for other in lines.all[line.index + 1 : line.index + 2] for mention in other.mentions[:1]]
    return any(x.kind is Kind.BARE_DAY and x.start == 0 for x in below) and not _PART_OF_MONTH.search(line.text)


def _is_half_of_run(line: Line, lines: Lines) -> bool:
    """前期 and 後期, under the days of the whole exhibition."""
    if "期" not in line.text or not line.index or not _HALF.match(line.text):
        return False
    above = lines.all[line.index - 1]
    return not above.dating and bool(above.mentions) if _HALF.match(above.text) else above.dating >= Dating.PLAIN


@remembered
def _read(text: str) -> tuple[Phrase, tuple[Mention, ...], bool]:
    """The text's phrase, its mentions of more than one letter, and whether it says nothing else."""
    phrase = scan(text)
    mentions = [mention for mention in phrase.mentions if mention.end - mention.start > 1]
    rest = _without(text, mentions)
    is_all_date = not _LETTER.search(rest) or (len(mentions) > 1 and _JOINS_DATES.fullmatch(rest) is not None)
    return phrase, tuple(mentions), bool(mentions) and is_all_date


def _without(text: str, mentions: list[Mention]) -> str:
    rest, position = [], 0
    for mention in mentions:
        rest.append(text[position : mention.start])
        position = mention.end
    return "".join(rest) + text[position:]


def _dating(line: Line, phrase: Phrase) -> Dating:
    stated = [
        mention
        for mention in phrase.mentions
        if mention.kind not in _NOT_DAYS and mention.role is Role.EVENT and line.field_at(mention.start) in DATED_FIELDS
    ]
    if not stated or (line.field is Field.TIME and not any(mention.kind is Kind.DAY for mention in stated)):
        return Dating.NONE
    for mention in stated:
        if mention.kind in _DAY_KINDS:
            return _dating_of_day(line, mention, line.field_at(mention.start))
    return _dating_of_month(line, stated[0], line.field_at(stated[0].start))


def _dating_of_day(line: Line, day: Mention, field: Field | None) -> Dating:
    if field is not None:
        is_captioned = field is Field.DATE or (field is Field.TIME and day.start == 0)
        return Dating.CAPTIONED if is_captioned else Dating.IN_PASSING
    if _is_clocked(line, day):
        return Dating.NONE
    if line.is_all_date:
        is_posting = not day.has_weekday and _POSTING.nearest(line.node)
        is_office_hours = day.kind is Kind.RULE and "毎週" not in line.text and _WORKING_DAYS.match(line.date_text)
        return Dating.NONE if is_posting or is_office_hours else Dating.PLAIN
    return _dating_among_words(line, day)


def _is_clocked(line: Line, day: Mention) -> bool:
    clock = _CLOCKED.search(line.text) if line.has_time and line.text.count(":") <= 2 else None
    if clock is None:
        return False
    is_one_stamp = line.is_all_date or (day.year is not None and clock.start() <= day.end + 1)
    return is_one_stamp and (not day.has_weekday or clock["second"] not in (None, "00"))


def _dating_among_words(line: Line, day: Mention) -> Dating:
    text = line.date_text
    before, next_letter = text[: day.start], text[day.end : day.end + 1]
    opens = not _LETTER.search(before.lower().replace("new", ""))
    if day.kind is Kind.BARE_DAY and not day.has_weekday and line.month_shift is None:
        stands_apart = opens and (not next_letter.isalnum() or day.end in line.offsets)
        closes_title = len(line.mentions) == 1 and before.endswith(("(", "（")) and text[day.end :] in (")", "）")
        return Dating.PLAIN if stands_apart or (closes_title and not line.node.marks & LINKED) else Dating.NONE
    is_fraction = not opens and not day.has_weekday and _FRACTION.fullmatch(text, day.start, day.end)
    is_office_hours = day.kind is Kind.RULE and (lexicon.PHONE.search(text) or _WORKING_DAYS.match(text, day.start))
    if is_fraction or is_office_hours or _OF_OTHER_MATTER.search(text) or _OF_TICKETS.match(before):
        return Dating.NONE
    if _IS_CLOSED.match(text, day.end) or _LOOKS_BACK.search(before[-_LONGEST_REST:]):
        return Dating.NONE
    is_deadline = not day.is_range and text.startswith("までに", day.end - len("まで"))
    if is_deadline or _IS_FORMER.search(before):
        return Dating.NONE
    end = _end_with_rule(line, day)
    goes_on = _SENTENCE_GOES_ON.match(text, end) and not (opens and lexicon.OF_THE_DAY.match(text, end))
    if goes_on or line.is_picture or "※" in before:
        return Dating.IN_PASSING
    if opens and (day.kind is not Kind.RULE or not _ENDS_SENTENCE.search(text)):
        return Dating.PLAIN
    follows_title = day.has_weekday and next_letter == " " and day.start < _LONGEST_REST / 2 and "。" not in before
    is_prose = len(text) - (day.end - day.start) > _LONGEST_REST or _ENDS_SENTENCE.search(text)
    return Dating.IN_PASSING if is_prose and not follows_title else Dating.PLAIN


def _end_with_rule(line: Line, day: Mention) -> int:
    """The の of 「9月7日～11月23日の土曜日」 opens no sentence."""
    rules = (x for x in line.date_mentions if x.kind is Kind.RULE and x.start == day.end + len("の"))
    return next(rules, day).end


def _dating_of_month(line: Line, month: Mention, field: Field | None) -> Dating:
    """5月上旬 dates an event, vaguely. A bare 5月 is mostly a heading or a link."""
    if line.caption == "月":
        return Dating.NONE
    if field is Field.DATE:
        return Dating.CAPTIONED if _PART_OF_MONTH.search(line.date_text) else Dating.IN_PASSING
    if line.text.startswith("の", month.end) and line.text.endswith(_OF_A_LIST):
        return Dating.NONE
    if line.nodes[-1].marks & (HEADED | LINKED) or _ENDS_SENTENCE.search(line.text):
        return Dating.NONE
    is_at_edge = (
        line.is_all_date or not _LETTER.search(line.date_text, 0, month.start) or month.end == len(line.date_text)
    )
    return Dating.IN_PASSING if is_at_edge else Dating.NONE
