"""主催, 募集 and 事前申込 are captions before their values, and badges before an event's title."""

import re

from extraction.dates import may_hold_date
from extraction.page import HEADED, LINKED
from extraction.step1_parse.caption_words import caption_field
from extraction.step1_parse.lines import Field, Line, Lines
from extraction.wording import any_of, word_pattern

CAPTION_TAGS = ("dt", "th")

_ORGANISER = any_of("""
    委員会 協議会 協会 連盟 連合会? 組合 財団 法人 会社 機構 事務局 振興会 保存会 後援会 自治会 町内?会
    商工会 青年[会部] 学会 の会 会議所 新聞社? 放送 テレビ ラジオ センター クラブ 大学 学校 楽団 教委 省 庁
    [都道府県市区町村課館局社所団部寺]
""")
_HOW_TO_BOOK = word_pattern(r"""
    ^\W*(?:令和)?\d+\s?[年月日/.名人組円] 電話 tel fax メール mail フォーム web ウェブ ネット サイト ページ 窓口 はがき
    ハガキ 直接 来館 不要 必要 ^要 ^なし ^あり 先着 抽選 当日 随時 受付 申し?込 予約 こちら まで ください 下さい http
    ぴあ ローソン イープラス e\+
""")
# For each kind of word, what its value is like.
_VALUES = (
    (
        re.compile("主催|共催|後援|協力|協賛"),
        re.compile(rf"{_ORGANISER}\s?(?:$|[、,・/／])|[(（](?:株|[公一][財社])|法人"),
    ),
    (re.compile("(?:事前)?(?:申し?込み?|予約|募集|受付)"), _HOW_TO_BOOK),
    (re.compile("開催"), re.compile(r"^\W*(?:令和|平成|毎|第)?\s?\d+\s?[年月日時:/.]|曜")),
)
_DAY_AND_WORDS = re.compile(r"\W?\d\d?[/月]\d\d?日?[(（].{1,3}[)）]\W{0,2}(?!から|まで|より|午[前後])[^\W\d]{3}")
_CATEGORIES_TOO = ("その他", "地域")
# A value shows what it is within this many letters.
_LETTERS_READ = 80


def is_badge(word: str, following: str, is_heading: bool) -> bool:
    """`word` could be a caption, and has no colon. `is_heading` tells of the text that follows it."""
    for words, value in _VALUES:
        if words.fullmatch(word):
            return is_heading or not value.search(following, 0, _LETTERS_READ)
    return False


def is_badge_line(line: Line, lines: Lines) -> bool:
    """The line is a word that could be a caption."""
    if line.block.label in CAPTION_TAGS or line.index + 1 == len(lines.all):
        return False
    following = lines.all[line.index + 1]
    if line.node.marks & LINKED and caption_field(line.text) in (Field.VENUE, Field.FEE):
        return bool(following.node.marks & HEADED) or may_hold_date(following.text)
    if following.node.marks & (HEADED | LINKED) and not line.node.marks & HEADED and line.text in _CATEGORIES_TOO:
        return True
    is_heading = bool(following.node.marks & HEADED) or _is_link_from_day(following)
    return (is_heading or not line.node.marks & HEADED) and is_badge(line.text, following.text, is_heading)


def _is_link_from_day(line: Line) -> bool:
    return bool(line.node.marks & LINKED and _DAY_AND_WORDS.match(line.text))
