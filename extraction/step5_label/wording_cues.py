"""The cues in a text's own words. Each pattern opens with plain letters, so that a search is quick to fail."""

import re

from extraction import lexicon
from extraction.memo import remembered
from extraction.wording import any_of, joined_word_patterns, word_pattern

# The longest that a button's words and a usual title are. Past the last length, only length counts.
_LONGEST_FURNITURE, _LONG, _VERY_LONG = 40, 70, 120

_SENTENCE = word_pattern(r"""
    。[^」』] 。(?<=.{15})$ 。(?<=.{24})[」』]
    ます\W*$ ました\W*$ です\W*$ でした\W*$ ません\W*$ ください\W*$ 下さい\W*$ しょう\W*$ せんか\W*$
""")
_ANNOUNCES = re.compile(rf"[^。]{{3,60}}(?:{lexicon.ANNOUNCES}|開催(?:いた|致)?します)[^\w。]*$")
_KANJI = "[一-龥]"
_NOUN = "[一-龥ァ-ヶ]"
_ANYWHERE = {
    "quoted": word_pattern(" ".join(f'{mark}.+[」』”"》]' for mark in '「『“"《')),
    "numbered": word_pattern(r"第\s?[\d一二三四五六七八九十百]+\s?[回期] vol\.?\s?\d"),
    "clause": word_pattern(rf"""
        を ！ ! ？ \? する(?<={_KANJI}..){_NOUN} した(?<={_KANJI}..){_NOUN} な(?<={_KANJI}.){_NOUN}
        る(?<={_KANJI}.){_NOUN} う(?<={_KANJI}.){_NOUN} 株式会社 ホームページ 蔵(?<=[館寺所]蔵) 日(?<=\d日)
    """),
    "presenter": word_pattern(r"""
        presents?\W*$ pre\.\W*$ 主催\W*$ 企画\W*$ 共催\W*$ 実行委員会\W*$ 協議会\W*$ 事務局\W*$ 課(?<=[^放]課)\W*$
        株式会社\W*$
    """),
    "exclaimed": word_pattern("！$ !$ ♪$"),
    "notice": word_pattern(r"について\W*$ からのお知らせ のお願い のこと$ の予告 たより$ だより"),
    "closing days": word_pattern(r"休[館廊園業み]日?\W*$ 定休"),
    "work": word_pattern(r"\.(?<=[／/ ][A-Z]\.)[ァ-ヶ]{2} 作曲\W 編曲\W"),
    "weather": word_pattern("雨天 荒天 小雨 予備日 順延"),
}
_ANY_ANYWHERE = joined_word_patterns(words.pattern for words in _ANYWHERE.values())
_WITH_DIGITS = {
    "price": lexicon.PRICE,
    "telephone": lexicon.PHONE,
    "address": lexicon.ADDRESS,
    "capacity": word_pattern(r"定員\s?\d 先着\s?\d"),
}
_HAS_NUMBER = re.compile(r"[\d丁]")
_PARENTHESES = re.compile(r"[(（][^()（）]*[)）]?$")
_CLOSING_TAG = re.compile("[【《][^【《]*[】》]$")
_WHEN_LISTED = any_of("これから これまで 過去 今後 直近 最近 最新 今月 来月 次回 開催予定 開催中")
_AT_START = {
    "footnote": re.compile(r"[※＊*→⇒]|[(（]注"),
    "own caption": re.compile(r"[^:：\s]{1,8} ?[:：]|[\[【][^\]】]{1,12}[\]】]$"),
    "section's words": re.compile(rf"{_WHEN_LISTED}の?(?:{lexicon.KIND.pattern}|ライブ|演奏会)(?:情報|一覧|予定)?$"),
    "bulleted": re.compile(rf"[{lexicon.BULLETS}]|【\d】|\d[.．]\D"),
    "body": re.compile(rf"[^\s/／]{{0,14}}(?:(?:{lexicon.BODY}|同好|保存|奉賛)会|[館会]長|各位|皆様へ)$"),
    "edition alone": lexicon.EDITION,
    "credit": re.compile(
        r"(?:作・?演出|脚本|演出|指揮|講師|出演|共演|賛助出演|演目|ゲスト|w/)[\s「は]|[^(]{2,8}\([a-z]{1,3}\)"
    ),
    "bracketed": _PARENTHESES,
    "place mark": re.compile(r"📍|[@＠]|於[\s:：いて]?|at [A-Z一-龥]|in [一-龥]"),
}
_ANY_AT_START = re.compile("|".join(pattern.pattern for pattern in _AT_START.values()))
_EDGES = "-【】[]［］()（）<>＜＞《》〈〉■□●○◆◇★☆・!！ "


@remembered
def cues_of_wording(text: str) -> list[str]:
    if len(text) > _VERY_LONG:
        return ["sentence", "long", "very long"] if "。" in text else ["long", "very long"]
    bare = text.strip(_EDGES)
    if label := _kind_of_label(text, bare):
        return [label]
    text = lexicon.without_state(text)
    cues = ["event word"] if lexicon.EVENT_WORD.search(text) else []
    if _ANY_ANYWHERE.search(text):
        cues += [cue for cue, pattern in _ANYWHERE.items() if pattern.search(text)]
    if _HAS_NUMBER.search(text):
        outside = _PARENTHESES.sub("", text)  # A name may have its price or its seats in brackets.
        judged = outside if "event word" in cues and lexicon.EVENT_WORD.search(outside) else text
        cues += [cue for cue, pattern in _WITH_DIGITS.items() if pattern.search(judged)]
    if _ANY_AT_START.match(text):
        cues += [cue for cue, pattern in _AT_START.items() if pattern.match(text)]
    if _SENTENCE.search(text) and not _ANNOUNCES.match(text):
        cues.append("sentence")
    if len(text) > _LONG:
        cues.append("long")
    if len(bare) < 2:
        cues.append("one letter")
    if "event word" not in cues and lexicon.PLACE_OPENING.match(text):
        cues.append("place ending" if lexicon.PLACE_ENDING.search(text) else "place opening")
    elif lexicon.PLACE_WORD.search(text):
        outside = _CLOSING_TAG.sub("", _PARENTHESES.sub("", text)).strip(_EDGES) or bare
        before, slash, _ = outside.partition("／")
        is_place = lexicon.PLACE_ENDING.search(outside) or (slash and lexicon.PLACE_ENDING.search(before))
        cues.append("place ending" if is_place else "place word")
    return cues


def _kind_of_label(text: str, bare: str) -> str | None:
    if len(bare) <= lexicon.LONGEST_LABEL:
        if lexicon.BADGE.fullmatch(bare) or lexicon.HOLIDAY.fullmatch(bare) or lexicon.TERMS_OF_ENTRY.fullmatch(text):
            return "badge"
        if lexicon.CATEGORY.fullmatch(bare):
            return "category"
    if len(text) > _LONGEST_FURNITURE or not lexicon.is_furniture(text):
        return None
    return None if lexicon.PLACE_ENDING.search(_PARENTHESES.sub("", text)) else "furniture"  # 市民会館（地図）
