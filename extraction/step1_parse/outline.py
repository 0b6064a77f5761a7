"""The page's title, and the headings that stand over each line."""

import re
from bisect import bisect_left
from functools import cached_property

from lxml import etree

from extraction import lexicon
from extraction.memo import remembered
from extraction.page import FOOTER, HEADED, HEADING_TAGS, LINKED, NAVIGATION, Node, Page
from extraction.step1_parse.lines import Line, Lines
from extraction.wording import any_of, letters

# Any stray text or tag in the head ends it, and the rest of the head then lands in the body.
_TITLE = etree.XPath("string(*/title)")
_SHARED_NAME = etree.XPath("string(*/meta[@property='og:site_name']/@content)")
_TITLE_PARTS = re.compile(r"\s*(?:[|｜／]|::|»|\s[-–—/:：]\s|[－—](?=\S{2,12}$))\s*")
_PUBLISHER = re.compile(r"[^\sの]{1,12}(?:[都道府県市区町村]|役所|役場|図書館|公民館)(?:公式)?(?:ホームページ|サイト)?")
# A heading that could stand on any site: it names a section, and no event.
_SECTION_WORD = any_of(r"""
    (?:令和|平成)?\d+年度? \d+月 の 開催中 開催予定 終了した これまで 直近 近日 今後 これから 過去 最新 次回? 今月 来月
    今週末? 本日 年間 月間 主な 各種 おすすめ more pickups? 注目 関連 その他 周辺 近く
    イベント 催し物? 行事 公演 演奏会 コンサート 展覧会 展示 講座 教室 大会 ライブ 活動 開催 実施 募集 参加 基本 会場
    チケット スポット 情報 案内 ご案内 お知らせ おしらせ ニュース 新着 更新 一覧 概要 要項 要領 詳細 内容 予定表?
    日程表? スケジュール カレンダー について 紹介 記 データ 検索 結果 日時 場所 時間 と 曲目 演奏 プログラム 出演者?
    もよおし ぎょうじ 予告 本年 今年 長期 期間限定 \d*件
    講師 プロフィール 趣旨 はじめに ご?あいさつ ご?挨拶 当日 流れ アクセス お?申込み? 方法 料金 価格 見どころ
    current next upcoming events? schedule live news topics information info exhibitions? concerts? about outline
    details? menu stage past 巡回 利用 主催 共催 自主 事業 セミナー 講習会 研修会? 講演会 観光 目次 状況
    access contact contents? profile program tickets? place map overview introduction
""")
_GENERIC = re.compile(f"{_SECTION_WORD}+")
_LONGEST_GENERIC = 30
_JAPANESE = re.compile(r"[ぁ-ヶ一-龥]")
# Longer than any title that a browser's tab or a search engine would show.
_LONGEST_TITLE = 300
# Fewer letters than these, or a smaller share of the title's, may stand in it by chance.
_TELLING_LETTERS, _TELLING_SHARE = 3, 0.25
# A title is repeated as a logo, a banner, a breadcrumb and a heading at most.
_MOST_TITLE_LINES = 4
# A heading that is not marked up as one stands this close to what it heads.
_UNMARKED_REACH = 2
# A heading's wrapper may hold a subtitle, an icon or a link too, but no more texts than this.
_WRAPPER_TEXTS = 6
# Looking further back than this many headings finds only those of other sections.
_HEADINGS_SEARCHED = 40
# A heading that holds its text deeper than this was never closed.
_DEEPEST_HEADING = 32
# A cell's text lies no deeper than this under its table.
_CELL_DEPTH = 8


class Outline:
    def __init__(self, page: Page, lines: Lines) -> None:
        document = page.document
        self.title = " ".join(str(_TITLE(document)).split())[:_LONGEST_TITLE]
        self._shared_name = str(_SHARED_NAME(document))[:_LONGEST_TITLE]
        self._title_parts = [part for part in _TITLE_PARTS.split(self.title) if letters(part)]
        self._lines = lines
        self.headings = [line for line in lines.all if line.node.marks & (HEADED | NAVIGATION | FOOTER) == HEADED]
        self._heading_indexes = [line.index for line in self.headings]
        self._heading_elements = [heading_element(line) for line in self.headings]
        if self._names_publisher_first():
            self._title_parts.reverse()

    def _names_publisher_first(self) -> bool:
        """青葉市／菜の花ウオーク. あおば朝市 only sounds like a city, so the page's headings must bear it out."""
        if len(self._title_parts) != 2 or not _PUBLISHER.fullmatch(self._title_parts[0]):
            return False
        parts = list(map(letters, self._title_parts))
        headings = (letters(line.text[:_LONGEST_TITLE]) for line in reversed(self.headings[:_HEADINGS_SEARCHED]))
        is_last_repeated = next((text for text in headings if text in parts), None) == parts[1]
        return is_last_repeated and not _PUBLISHER.fullmatch(self._title_parts[1])

    @cached_property
    def site_names(self) -> list[str]:
        """What the site calls itself: the end of the title, or what it tells social networks."""
        parts = self._title_parts
        return [name for name in (self._shared_name, *parts[:0:-1], *parts[:1]) if name]

    @cached_property
    def _subject(self) -> str:
        """The title less the site's name. Empty when the title is only that, or a section's."""
        parts = self._title_parts
        if len(parts) == 1 and not lexicon.EVENT_WORD.search(parts[0]):
            return ""
        site = letters(self._shared_name)
        own = [part for part in parts[: max(len(parts) - 1, 1)] if letters(part) != site and not self.is_generic(part)]
        return letters("".join(own))

    @cached_property
    def title_lines(self) -> list[Line]:
        """The headings that repeat the page's title."""
        return [line for line in self.headings[:_HEADINGS_SEARCHED] if self.is_page_title(line.text)][
            :_MOST_TITLE_LINES
        ]

    @cached_property
    def main_heading(self) -> Line | None:
        ones = (line for line in self.headings if line.block.label == "h1" and not line.node.marks & LINKED)
        return next(iter(self.title_lines), None) or next((line for line in ones if not line.is_picture), None)

    @cached_property
    def topics(self) -> list[str]:
        """What the page says that it is about."""
        return [*self._title_parts[:1], *([self.main_heading.text] if self.main_heading else [])]

    @property
    def own_title(self) -> str | None:
        """The first part of the title, if it could be an event's name."""
        parts = self._title_parts[:1] if self._subject or len(self._title_parts) == 1 else self._title_parts[1:2]
        return next((part for part in parts if not self.is_generic(part) and _JAPANESE.search(part)), None)

    def is_site_name(self, text: str) -> bool:
        may_be = len(self._title_parts) > 1 and _TELLING_LETTERS < len(text) <= _LONGEST_TITLE
        return may_be and letters(self.site_names[0]).startswith(letters(text))

    def is_page_title(self, text: str) -> bool:
        subject = self._subject
        if not subject or len(text) > _LONGEST_TITLE:
            return False
        text = letters(text)
        return len(text) >= max(_TELLING_LETTERS, _TELLING_SHARE * len(subject)) and text in subject

    def is_whole_title(self, text: str) -> bool:
        return len(self._title_parts) > 1 and len(text) <= _LONGEST_TITLE and letters(text) == self._subject

    @staticmethod
    @remembered
    def is_generic(text: str) -> bool:
        return len(text) <= _LONGEST_GENERIC and _GENERIC.fullmatch(letters(text)) is not None

    def table_caption(self, line: Line) -> list[Line]:
        node = line.node
        while node.parent and node.label != "table" and line.node.depth - node.depth < _CELL_DEPTH:
            node = node.parent
        is_captioned = node.label == "table" and node.children[0].label == "caption"
        return self._lines.within(node.children[0], _HEADINGS_SEARCHED) if is_captioned else []

    def labels_over(self, line: Line) -> list[str]:
        """The words that head a line, nearest first. Not every heading is marked up as one."""
        just_before = reversed(self._lines.all[max(line.index - _UNMARKED_REACH, 0) : line.index])
        unmarked = (other for other in just_before if not other.is_caption and self.is_generic(other.text))
        return [other.text for other in (*unmarked, *self.table_caption(line), *self.headings_over(line))]

    def telling_label(self, line: Line) -> str:
        """The nearest label over a line that speaks of events or of news."""
        labels = self.labels_over(line)
        return next((x for x in labels if lexicon.LISTS_NEWS.search(x) or lexicon.LISTS_EVENTS.search(x)), "")

    def is_under_news(self, line: Line) -> bool:
        label = self.telling_label(line) or self.title
        return bool(lexicon.LISTS_NEWS.search(label)) and not lexicon.LISTS_EVENTS.search(label)

    def headings_over(self, line: Line) -> list[Line]:
        """The headings whose sections hold the line, nearest first."""
        place = bisect_left(self._heading_indexes, line.index)
        found: list[Line] = []
        rank = heading_element(line).label if line.node.marks & HEADED else "h7"
        nearest = None
        for earlier in reversed(range(max(place - _HEADINGS_SEARCHED, 0), place)):
            element = self._heading_elements[earlier]
            if element is nearest or (element.label < rank and _reaches(element, line)):
                found.append(self.headings[earlier])
                nearest, rank = element, element.label
        return [heading for heading in found if not heading.is_caption]


def heading_element(line: Line) -> Node:
    node = line.node
    while node.parent and node.parent.marks & HEADED and node.label not in HEADING_TAGS:
        node = node.parent
        if line.node.depth - node.depth > _DEEPEST_HEADING:
            return line.block
    return node


def _reaches(heading: Node, line: Line) -> bool:
    """Whether the line lies in the element that the heading opens. A wrapper around little else is looked through."""
    section = heading.parent
    while section and section.parent and section.end <= line.node.start:
        if section.label in ("li", "article", "a") or section.end - heading.end > _WRAPPER_TEXTS:
            return False
        section = section.parent
    return True
