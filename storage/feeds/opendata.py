"""The government's standard event list: イベント一覧 of デジタル庁's 自治体標準オープンデータセット."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, time

from storage.feeds.excel import csv_lines, opening_texts
from storage.feeds.wording import PUBLIC_ID, days_of, links_of, public_check
from storage.japanese import STATUS_WORDS
from storage.models import Event

HEADERS = tuple(
    """
    全国地方公共団体コード 法人番号 ID 地方公共団体名 イベント名 言語コード イベント通称 サブタイトル イベント名_カナ
    イベント名_英語 コンテンツURL 状態 キーワード タグ 対象となる産業 開催パターン 開始日 終了日 開始時間 終了時間
    開始日時特記事項 所要時間 掲載開始日 掲載終了日 概要 説明 サブイベント イベント種類 料金(基本) 料金(詳細)
    連絡先名称 連絡先電話番号 連絡先内線番号 主催者 共催団体 関連組織 対象者 対象者備考 場所名称 集合（受付）場所
    所在地_全国地方公共団体コード 町字ID 所在地_連結表記 所在地_都道府県 所在地_市区町村 所在地_町字 所在地_番地以下
    建物名等(方書) 緯度 経度 アクセス方法 駐車場情報 駐車場料金 駐輪場情報 Web開催 Web開催URL ツール・環境 定員
    定員備考 料金種別 決済種別 外国語対応 外国語対応備考 開催条件 参加申込終了日 参加申込終了時間 参加申込方法
    申込開始日 申込開始時刻 申込URL URL 授乳室 おむつ替えコーナー 飲食可否 ベビーカー貸出 ベビーカー利用 画像
    画像_ライセンス 備考
    """.split()  # noqa: SIM905
)
_FIRST_ROW = re.compile(rf"[^\r\n]*\W{PUBLIC_ID.pattern}\W")


def list_lines(events: Iterable[Event]) -> Iterator[str]:
    rows = ([cells.get(header) for header in HEADERS] for cells in map(_cells, events))
    return csv_lines(HEADERS, rows, for_programs=True)


def is_our_list(opening: bytes) -> bool:
    """A city's own list has the same headers, so it is the first row's id that tells."""
    for text in opening_texts(opening):
        header, _, rows = text.partition("\n")
        if all(name in header for name in HEADERS) and (not rows.strip() or _FIRST_ROW.match(rows)):
            return True
    return False


def _cells(event: Event) -> dict[str, str | None]:
    cells = {
        "全国地方公共団体コード": event.municipality_code,
        "ID": event.public_id,
        "地方公共団体名": (event.prefecture or "") + (event.municipality or ""),
        "イベント名": event.name,
        "状態": STATUS_WORDS[event.status],
        "開始時間": _hour(event.start_time),
        "終了時間": _hour(event.end_time),
        "開始日時特記事項": None if event.is_definite else days_of(event),
        "説明": event.notes,
        "料金(詳細)": event.fee,
        "連絡先名称": event.contact,
        "場所名称": event.venue,
        "所在地_連結表記": event.address,
        "参加申込方法": event.booking,
        "URL": next(iter(links_of(event)), None),
        "備考": public_check(event),
    }
    if not event.in_page_words:
        cells |= {"開始日": _day(event.start_date), "終了日": _day(event.end_date)}
    if not event.is_area_assumed:
        cells |= {
            "所在地_全国地方公共団体コード": event.municipality_code,
            "所在地_都道府県": event.prefecture,
            "所在地_市区町村": event.municipality,
        }
    return cells


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _hour(hour: time | None) -> str | None:
    return f"{hour:%H:%M}" if hour else None
