"""Compares two titles by what each says that the other does not.

Sources add to a title (an edition, an organiser, a subtitle), while sibling events replace a part of it (初級 for 中級,
one 町会 for another). So titles may be one event's if at most one has words of its own, however many they share.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from storage.keys import without_badges
from storage.merging.spelling import any_of, lacking, pieces_of, spell, weight

_EDITION = re.compile(r"第 ?(\d+) ?[回弾期]目?|(\d+)回目|vol\.? ?(\d+)")
_YEAR = re.compile(r"(?:令和|平成) ?(?:\d+|元)年度?|(?<!\d)20\d\d(?!\d)(?:年度?)?|(?:市制施行|開館)?\d+周年(?:記念)?")
_DAY = re.compile(r"\d+(?:月\d+日|/\d+)(?: ?\([月火水木金土日祝・]+\))?|\([月火水木金土日]・祝\)")
_TAG = re.compile("【[^【】]*特集[^【】]*】")
_ASIDE = re.compile(r"[(【\[<〈]([^()【】\[\]<>〈〉]*)[)】\]>〉]")
_FILLER = any_of(
    "大会 を開催します 開催します を開きます 開催 開催案内 のお知らせ のご案内 について 合同 恒例 主催 "
    "企画展 特別展 特別企画 presents live tour 参加者募集 出演者募集 出場者募集 出店者募集 募集中 まで "
    "町内会 町会 自治会"
)
_FESTIVAL_WORDS = "祭 踊 花火 フェス festival 納涼 夕涼み 縁日 灯籠 夜市"
_FESTIVAL = any_of(_FESTIVAL_WORDS)
# What is held again and again, in many places at once.
_ROUTINE = any_of(
    "教室 講座 講習 相談 健診 検診 診査 測定 開放 体操 学級 おはなし 読み聞かせ タイム サロン サービス "
    "休館 説明会 誕生 ベビー 赤ちゃん 子育て 献血 の日 週間"
)
# Shrines, schools and towns all over the country hold a festival for each of these, many on the same day.
_OBSERVANCES = (
    "元旦 歳旦 元始 新年 成人 節分 初午 紀元 建国 天長 祈年 春季 夏季 秋季 冬季 春分 秋分 皇霊 昭和 明治 夏越 大祓 "
    "神嘗 新嘗 七五三 除夜 月次 大祭 祈願 慰霊 鎮火 どんど 左義長 えびす 天神 祇園 稲荷 八幡 地蔵 ひな 端午 月見 観月 "
    "収穫 感謝 学園 体育 芸術 農業 福祉 環境 防災 国際 交流 紅葉 つつじ しょうぶ コスモス チューリップ ばら "
    "ウィンター スプリング キッズ ファミリー フード グルメ ビール ジャズ にこにこ なかよし"
)
# Every town uses these, so sharing them shows nothing.
_COMMON = any_of(
    f"{_FESTIVAL_WORDS} {_OBSERVANCES} 盆踊 例祭 春 夏 秋 冬 夏休み 新春 サマー オータム "
    "市民 区民 町民 地区 地域 "
    "文化祭 産業 商工 ふれあい ふるさと さくら 桜 もみじ あじさい ひまわり ほたる わくわく げんき みんな "
    "七夕 クリスマス ハロウィン 子供 親子 健康 おはなし 読み聞かせ 絵本 映画 上映 音楽 コンサート "
    "ライブ 演奏 定期 教室 講座 講習 講演 相談 体験 体操 運動 スポーツ イベント マルシェ 朝市 "
    "フリーマーケット 作品展 はじめての 図書館 公民館 センター 公園 広場 神社 丁目 誕生 会"
)
# These tell sibling events apart.
_VARIANT = re.compile(
    any_of(
        "初級 中級 上級 入門 基礎 応用 初心者 経験者 午前 午後 昼の部 夜の部 前半 後半 前期 中期 後期 "
        "前編 後編 子供 幼児 乳児 小学生 中学生 高校生 "
        "低学年 高学年 大人 一般 シニア キッズ 親子 男性 女性 男子 女子 英語 予選 決勝 オンライン ソフト"
    ).pattern
    + r"|[月火水木金土日](?=曜)|(?<=\()[月火水木金土日](?=\))|(?<![a-z0-9'’.&-])[a-e](?=\)|$|こーす|日程|くらす|組|班)"
    + r"|(?<=[一-鿿ぁ-ゖー]) ?(?:i{1,3}|iv|vi{0,3})(?![a-z])"
)
# These make an occasion of its own out of another's title.
_SIDE_EVENT = any_of(
    "関連 トーク 解説 前夜祭 後夜祭 ワークショップ 講演 説明会 練習 リハーサル "
    "ボランティア 交通規制 プレイベント 表彰式 コンテスト スタンプラリー 抽選会 前日受付 駐車場 シャトルバス に伴う"
)
# What a title says is off: 花火 in 若葉まつり 花火中止のお知らせ. A cause or a day names nothing.
_CALLED_OFF = re.compile("(..)(?<!より|ため|つき|雨天|荒天|公演)(?<![日のはをが])[のはをが]?(?:中止|延期)")

# Stray letters are slips if the titles share this much.
_FORGIVING_WEIGHT = 6


class Likeness(IntEnum):
    DIFFERENT = 0
    EXTENDED = 1  # one adds words of its own
    REWORDED = 2  # one adds only common words
    SAME = 3


@dataclass(frozen=True, slots=True)
class Name:
    letters: str
    main: tuple[str, ...]
    asides: tuple[str, ...]
    telling: tuple[str, ...]  # the pieces that are not common words
    numbers: frozenset[int]
    editions: frozenset[int]
    variants: frozenset[str]
    side_events: frozenset[str]
    is_festival: bool
    is_routine: bool

    @property
    def is_bare(self) -> bool:
        """It has no common word, such as 会 or コンサート, so it may be only a performer's name."""
        return "".join(self.telling) == self.letters


@lru_cache(maxsize=16384)
def read_name(title: str) -> Name:
    text = _DAY.sub(" ", _TAG.sub(" ", spell(without_badges(title))))
    editions = frozenset(int("".join(found)) for found in _EDITION.findall(text))
    text = _FILLER.sub(" ", _YEAR.sub(" ", _EDITION.sub(" ", text)))
    words = re.sub(r"\d+", " ", text)
    is_routine = bool(_ROUTINE.search(text))
    return Name(
        letters="".join(filter(str.isalnum, words)),
        main=_pieces(_ASIDE.sub(" ", words)),
        asides=_pieces(" ".join(_ASIDE.findall(words))),
        telling=pieces_of(_COMMON.sub(" ", words)),
        numbers=frozenset(map(int, re.findall(r"\d+", text))),
        editions=editions,
        variants=frozenset(_VARIANT.findall(text.strip())),
        side_events=frozenset(_SIDE_EVENT.findall(text)),
        is_festival=bool(_FESTIVAL.search(text)) and not is_routine,
        is_routine=is_routine,
    )


def are_siblings(one: Name, other: Name) -> bool:
    """Whether each has an edition, number, level or audience that the other lacks."""
    marks = ((one.editions, other.editions), (one.numbers, other.numbers), (one.variants, other.variants))
    return any(not (mine <= theirs or theirs <= mine) for mine, theirs in marks)


def shared_weight(one: Name, other: Name) -> float:
    """How much the uncommon words that both have tell."""
    return min(weight(a.telling) - weight(lacking(a.telling, b.letters)) for a, b in ((one, other), (other, one)))


def compare_names(one: Name, other: Name, places: str, *, coincide: bool) -> Likeness:
    """`places` spells their venues and towns, which a title may repeat without saying anything new.

    If they `coincide` in hour and venue, a letter here and there is taken for a slip.
    """
    if are_siblings(one, other) or one.side_events != other.side_events or not (one.letters and other.letters):
        return Likeness.DIFFERENT
    if _calls_off_a_part(one, other) or _calls_off_a_part(other, one):
        return Likeness.DIFFERENT
    is_long = shared_weight(one, other) >= _FORGIVING_WEIGHT
    if one.variants != other.variants and not is_long:
        return Likeness.DIFFERENT
    sides = ((one, f"{other.letters} {places}"), (other, f"{one.letters} {places}"))
    mains = [lacking(name.main, known) for name, known in sides]
    asides = [lacking(name.asides, known) for name, known in sides]
    if is_long:
        mains = [[each for each in own if weight([each]) > (1 if coincide else 0.5)] for own in mains]
    if all(asides) or (all(mains) and not (is_long and _add_at_either_end(one, other))):
        return Likeness.DIFFERENT
    if not one.main or not other.main or not _share_a_word(one, other):
        return Likeness.DIFFERENT
    added = [stretch for own in mains + asides for stretch in own]
    if one.variants != other.variants or one.numbers != other.numbers or not all(map(_COMMON.fullmatch, added)):
        return Likeness.EXTENDED
    return Likeness.REWORDED if added else Likeness.SAME


def _calls_off_a_part(notice: Name, whole: Name) -> bool:
    found = _CALLED_OFF.search(notice.letters)
    return found is not None and found[1] not in whole.letters


def _add_at_either_end(one: Name, other: Name) -> bool:
    """Whether one ends as the other begins. Siblings differ in one place; these add a series here, a subtitle there."""
    return any(
        a.letters.endswith(b.letters[:size]) and weight(pieces_of(b.letters[:size])) >= _FORGIVING_WEIGHT
        for a, b in ((one, other), (other, one))
        for size in range(_FORGIVING_WEIGHT, len(b.letters))
    )


def _share_a_word(one: Name, other: Name) -> bool:
    return all(weight(lacking(a.main, b.letters)) < weight(a.main) for a, b in ((one, other), (other, one)))


def _pieces(text: str) -> tuple[str, ...]:
    return pieces_of(_COMMON.sub(r" \g<0> ", text))
