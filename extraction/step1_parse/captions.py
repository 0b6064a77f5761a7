"""Captions (日時, 会場, 申込 …) and the lines that each one governs."""

import re

from extraction import lexicon
from extraction.page import (
    FOOTER,
    HEADED,
    HEADING_TAGS,
    INLINE_TAGS,
    LINKED,
    NAVIGATION,
    TEXT,
    child_holding,
    widest_holder,
)
from extraction.step1_parse.lines import Field, Line, Lines, Part

_HELD = "(?:開催|実施|公演|開講|開設|展示|上映|活動|試合|大会|行事|イベント|講座|演奏会|開演|開始|集合|練習|観覧|点灯)"
_WORDS = {
    Field.DATE: f"{_HELD}?の?(?:予定)?(?:日時|日程|期日|期間|月日|年月日|日付|日にち|時期|日|会期)(?:等|など)?|とき|いつ|開催|ひにち|にちじ"
    "|date|dates|day|period|when",
    Field.TIME: f"(?:{_HELD}|開館|開場|開園)?(?:時間帯?|時刻)|開演|開場|開始|じかん|time|open|start",
    Field.VENUE: f"{_HELD}?(?:場所|会場)名?|開催地|ところ|ばしょ|どこで|施設名?|館名|開催館|ホール|部屋|venue|place|location|where",
    Field.NAME: "(?:イベント|行事|催し物?|催事|催物|事業|講座|教室|公演|大会|展覧会|企画|祭り?|まつり|演奏会|研修|セミナー)(?:の?名称?|タイトル)"
    "|名称|なまえ|タイトル|題名|件名|演題|title",
    Field.CONTENT: "(?:主な|イベント|行事|活動|事業|講座|催し物?|公演)?(?:内容|予定)|イベント|行事|催し物?|催事|事業|講座|テーマ|演目|event",
    Field.ADDRESS: "(?:会場)?(?:住所|所在地)|address",
    Field.FEE: "(?:参加|入場|入館|観覧|受講|利用|鑑賞|チケット|材料|入園|体験)(?:費用?|料金?|代)|料金|費用|会費|木戸銭|前売り?|charge|price|fee|admission|adv",
    Field.BOOKING: "(?:参加|事前|チケット)?[おご]?(?:申し?込み?|予約|応募|受付|募集)(?:の?(?:方法|先|期間|期限|締め?切り?日?|開始日?|受付|受付期間|フォーム|日))?"
    "|締め?切り?日?|参加方法|もうしこみ|チケット(?:情報|発売日?|取扱い?)?|(?:一般)?発売日?|プレイガイド|tickets?",
    Field.CONTACT: "お?(?:問い?合わ?せ|連絡)先?(?:電話(?:番号)?|メール)?|といあわせ|電話(?:番号)?|担当[課者]?|問|tel|contact|info",
    Field.OTHER: "対象者?|たいしょう|対象年齢|参加(?:対象|資格)|定員|募集(?:人数|人員)|人数|講師|講演者|出演者?|指揮|演奏|曲目|主催者?|主催団体|共催|後援|協力|協賛|持ち?物|服装"
    "|備考|その他|概要|詳細|説明|見どころ|あらすじ|アクセス|交通|駐車場|地図|地域|地区|校区|エリア|分類|分野|種別|種類|区分|ジャンル|カテゴリー?|タグ|状況|結果|曜日?"
    "|雨天[時の場合]*|荒天[時の場合]*|注意事項|開庁(?:時間|日時)?|[営休]業(?:時間|日)|番号|no|fax|url|hp|e-?mail|メール|ホームページ|line\\s?up|act|cast|guest|dj|performer|member",
}
_WORD = re.compile("|".join(f"(?P<{field.name}>{words})" for field, words in _WORDS.items()), re.IGNORECASE)
# 収容日, 提出期限, 休館日: the day of something that is not the event.
_OTHER_DAY = re.compile(r"[一-龥ぁ-ん]{1,10}(?<![曜のる翌毎平祝本今明両各全終初休念])(?:日|期間|期限|締切|年月)")
_ANY_DATE = re.compile(r"[一-龥ァ-ヶー]{1,8}の?(?:日時|日程)")
_PAPERWORK = re.compile(
    "申|受付|募集|締|提出|発売|販売|更新|掲載|投稿|公[開告表示]|入札|開札|審査|抽選|休|予備|収容|発生"
)
_DECORATION = re.compile(r"^(?:[\d０-９]{1,2}[.．)）\s]|[\W_①-⑳])+|[(（].*|[\W_]+$|\s")
_JOINED = re.compile("[・/／&＆、]|および|及び")
_INSIDE_LINE = re.compile(
    r"[【\[［〈<＜《〔(（]\s*(?P<bracketed>[^\d\W][^【】\[\]［］〈〉<>＜＞《》〔〕()（）\d]{0,11})[】\]］〉>＞》〕]\s*[:：]?\s*"
    r"|(?:^[\d０-９]{1,2}[.．]\s?|(?<![^\W\d]))(?P<colon>[^\d\W] [^\d\W]|[^\d\W](?:[^\d\W]|・(?!・)){0,11})\s?(?:[:：](?!//)|・{2,}|…+)\s*"
    r"|^[\W①-⑳]{0,3}(?:[\d０-９]{1,2}[.．\s]\s?)?(?P<spaced>[^\d\W] [^\d\W](?= )|[^\d\W]{1,8})[\s)）/／…|｜]+"
)
# Longer than any caption, decoration included.
_CAPTION_LENGTH = 22
# A caption over more lines than this is a section's heading, and says nothing of each line.
_SCOPE_LINES = 12
# Only these may be parted from their value by a mere space: 「イベント 夏祭り」 and 「open day」 are not captions.
_NEEDS_NO_COLON = re.compile(
    r"(?!イベント$|行事$|講座$|事業$|催し|ホール$|地域$|地区$|開催$|日$|演奏$|募集$|予定$|曜)[^a-zA-Z]"
)


def caption_field(text: str) -> Field | None:
    """The field that a text names, if it is a caption and no more."""
    word = _DECORATION.sub("", text)
    if not word or word == "日":  # Alone, it is Sunday more often than a caption.
        return None
    if match := _WORD.fullmatch(word):
        return Field[match.lastgroup or ""]
    if _ANY_DATE.fullmatch(word):
        return Field.OTHER if _PAPERWORK.search(word) else Field.DATE
    if _OTHER_DAY.fullmatch(word) and not lexicon.HOLIDAY.fullmatch(word):
        return Field.OTHER
    first, *others = _JOINED.split(word)
    if others and (match := _WORD.fullmatch(first)) and (_WORD.fullmatch(others[-1]) or first.lower() == "date"):
        return Field[match.lastgroup or ""]
    return None


def mark_captions(lines: Lines) -> None:
    """Give each line the field of the caption that governs it. The nearer caption wins."""
    known: dict[str, Field | None] = {}

    def field_of(text: str) -> Field | None:
        if text not in known:
            known[text] = caption_field(text)
        return known[text]

    for line in lines.all:
        marks = line.nodes[0].marks
        if marks & (NAVIGATION | FOOTER):
            continue
        text = line.text
        if (
            len(text) <= _CAPTION_LENGTH
            and not marks & LINKED
            and text[0] not in "(（"
            and (field := field_of(text))
            and _stands_alone(line)
        ):
            line.is_caption = True
            for governed in _scope(line, field, lines):
                governed.field, governed.caption = field, text
            continue
        parts: list[Part] = []
        if len(line.nodes) > 1 and line.offsets[1] <= _CAPTION_LENGTH:
            word = text[: line.offsets[1]]
            if not marks & LINKED and (field := field_of(word)) not in (None, Field.CONTENT) and _stands_alone(line):
                parts.append(Part(line.offsets[1], len(text), field, word))
        for match in _INSIDE_LINE.finditer(text, parts[0].start if parts else 0):
            word = match[match.lastgroup or 0]
            if match.lastgroup == "spaced" and not _NEEDS_NO_COLON.match(word):
                continue
            if marks & LINKED and match.lastgroup == "bracketed" and not match.start():
                continue  # 【募集】 before a linked title is a badge.
            if field_of(word) is Field.BOOKING and lexicon.PRICE.match(text, match.end()):
                parts.append(Part(match.end(), len(text), Field.FEE, word))  # TICKET: ¥3,000
                break
            if (field := field_of(word)) and (
                field is not Field.CONTENT or "内容" in word or ("テーマ" in word and not marks & HEADED)
            ):
                if parts:
                    parts[-1].end = match.start()
                elif match.start():
                    parts.append(Part(0, match.start(), line.field, line.caption))
                parts.append(Part(match.end(), len(text), field, word))
        if parts:
            line.parts = parts


def _stands_alone(line: Line) -> bool:
    """A caption may explain itself in brackets, 住所（地図）, but 「会場（市民会館）」 and 「日時(10月3日)」 hold their values."""
    first = line.text[: line.offsets[1]] if len(line.nodes) > 1 else line.text
    return not any(letter.isdigit() for letter in first[3:])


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
        scope = lines.within(parent)[1:] if parent.start == holder.start and parent.end - parent.start < 9 else []
        return scope or [following]
    value = child_holding(parent, following.node)
    scope = lines.all[following.index : min(lines.span(value).stop, following.index + _SCOPE_LINES + 1)]
    if value.label in HEADING_TAGS and field is not Field.NAME:
        return []
    if holder.label in ("dt", "th", "td") and value.label in ("dd", "td"):
        while value.label == "dd" and len(scope) <= _SCOPE_LINES and (after := scope[-1].index + 1) < len(lines.all):
            node = lines.all[after].node
            if node.start >= parent.end or (value := child_holding(parent, node)).label != "dd":
                break
            scope += lines.within(value)
        return lines.within(value) if len(scope) > _SCOPE_LINES and field is not Field.DATE else scope
    if len(scope) > _SCOPE_LINES or (caption.node.marks & HEADED and field is Field.CONTENT and holder.label < "h3"):
        return []
    return [] if value.label == "th" else scope
