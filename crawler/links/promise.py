"""How much a link's words and address promise a list of events: 10 for 「イベント一覧」, 4 for 「生涯学習」."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from extraction.wording import word_pattern

# What a link must promise to be taken as saying "events" outright.
OUTRIGHT = 5.5
# What the name of a section for leisure promises. Any more speaks of events themselves.
OF_A_SECTION = 4.0

_TIERS = [
    (
        8.0,
        word_pattern(
            r"イベント 催し物? 催しもの 催事 催物 もよおし(?:もの)? 行事 ぎょうじ 公演 歳時記 祭事 events? what'?son"
        ),
    ),
    (6.0, word_pattern("カレンダー スケジュール 予定表? こよみ calendar schedule")),
    (
        4.5,
        word_pattern("""
            講座 教室 講演会? 展覧会 展示 企画展 コンサート 演奏会 お?まつり お?祭り? 祭典 おはなし会 体験
            ワークショップ セミナー 自主事業 主催事業 上映 ライブ 日程
        """),
    ),
    (
        OF_A_SECTION,
        word_pattern("""
            観光 文化 スポーツ 生涯学習 公民館 芸術 おでかけ お出かけ 楽し[むみ] たのし[むみ] 学[ぶび]
            まな[ぶび] 遊[ぶび] あそ[ぶび] 余暇 レジャー レクリエーション にぎわい 賑わい 見どころ 趣味
            生きがい いきがい 社会教育 魅力
        """),
    ),
    (
        2.8,
        word_pattern("""
            図書館 ホール 会館 美術館 博物館 資料館 児童館 交流 市民活動 参加 学習 教養 訪れる [観見]る 集う つどう
            地域活動 コミュニティ サイトマップ 今月 今週 週末
        """),
    ),
    (
        1.8,
        word_pattern("""
            教育 子育て 地域 施設 センター まちづくり 歴史 自然 活動 募集 [市町村区]民 くらし 暮らし ホーム トップ
            [市町村区県行]政 広報
        """),
    ),
]
_OF_A_LIST = word_pattern(
    "一覧 情報 ご?案内 カレンダー 予定 スケジュール ガイド 検索 探す さがす 年間 月間 今月 すべて"
)
_FILLER = word_pattern(r"[\W_のとをやへ] もっと [見み]る こちら ページ")
_ELSEWHERE = word_pattern(r"""
    ごみ ゴミ 収集 資源 入札 契約 調達 税 (?<!協)議会 選挙 採用 求人 人事 例規 条例 戸籍 住民票 保険 年金
    水道 届 申請 手続 補助 助成 計画 統計 審議 会議 委員会議 報告 結果 過去 終了した 実績 後援 様式 要綱 規則
    指定管理 工事 休館 開館 当番 [健検]診 接種 納期 [市町村区]長 知事 予約状況 空き状況 使用料 アクセス 問い?合
    プライバシー 個人情報 著作権 ログイン
""")
_AND = re.compile("[・/&、と]")
_OF_AN_ARTICLE = re.compile(r"について|ました|します|ください|.お知らせ$|第\d+|\d{3}|\d+日")
_ADDRESS_TIERS = [
    (6.0, re.compile(r"(?<!pr)event|ibento|gyou?ji|moyoo?shi|moyoosi|saiji|イベント|行事|催し")),
    (4.5, re.compile(r"calend[ae]r|schedule|yotei|\bcal\b")),
    (2.5, re.compile(r"kankou?|bunka|sports?|gakush?y?uu?|manab|kou?minkan|kou?za\b|matsuri|festival|culture|touris")),
]
_ADDRESS_ELSEWHERE = re.compile(
    r"gomi|garbage|nyuu?sh?atsu|gikai|senkyo|saiyo|reiki|login|mayor|print|/(?:en|english|zh|ko|foreign)/"
)
_NUMBERED = re.compile(r"\d{2,}[^/]*/?$")
_AGAINST = -4.0
_LONGEST_LABEL = 60


@dataclass(frozen=True, slots=True)
class Promise:
    weight: float
    word: str = ""  # the one that promises most

    @property
    def names_events(self) -> bool:
        """Its word is one for events themselves, and not a section's or a building's name."""
        return any(pattern.fullmatch(self.word) for weight, pattern in _TIERS if weight > OF_A_SECTION)


@lru_cache(maxsize=4096)  # menus repeat on every page
def promise_of_words(text: str) -> Promise:
    """A telling word counts in full where the label says nothing else, as a section's does, and half in a sentence."""
    label = "".join(unicodedata.normalize("NFKC", text[:_LONGEST_LABEL]).lower().split())
    found = [(weight, word) for weight, pattern in _TIERS for word in pattern.findall(label)]
    is_elsewhere = bool(_ELSEWHERE.search(label))
    if is_elsewhere and (subjects := list(filter(_is_section_word, _AND.split(label)))):
        return promise_of_words("・".join(subjects))  # 「くらし・手続き」 holds all that 「くらし」 does
    if not found:
        return Promise(_AGAINST * is_elsewhere)
    weight, word = max(found)
    rest = _OF_A_LIST.sub("", label)
    for pattern in (*(pattern for _, pattern in _TIERS), _FILLER):
        rest = pattern.sub("", rest)
    weight *= 1 - len(rest) / len(label) / 2
    is_list_of_events = max(found)[0] > OF_A_SECTION and _OF_A_LIST.search(label)  # 講座一覧, but not 文化財一覧
    weight += 0.4 * min(len(found) - 1, 2) + 0.25 * weight * bool(is_list_of_events)
    if is_elsewhere:
        return Promise(weight / 2 + _AGAINST, word)
    return Promise(weight / 2 if _OF_AN_ARTICLE.search(label) else weight, word)


def _is_section_word(part: str) -> bool:
    """Not 「日程」 or 「カレンダー」, which beside 「議会」 or 「ごみ」 are theirs."""
    is_telling = any(pattern.fullmatch(part) for weight, pattern in _TIERS if weight <= OF_A_SECTION)
    return is_telling and not _ELSEWHERE.search(part)


def promise_of_address(url: str) -> Promise:
    """A numbered page under /event/ is one event's own, and worth half."""
    parts = urlsplit(url)
    address = unquote(f"{parts.path}?{parts.query}" if parts.query else parts.path).lower()
    if _ADDRESS_ELSEWHERE.search(address):
        return Promise(_AGAINST)
    for weight, pattern in _ADDRESS_TIERS:
        if match := pattern.search(address):
            depth = address[match.end() :].removesuffix("index.html").strip("?").rstrip("/").count("/")
            return Promise((weight / 2 if _NUMBERED.search(parts.path) else weight) - 0.3 * depth, match[0])
    return Promise(0)
