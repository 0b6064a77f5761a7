"""Which column holds what, by its header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.wording import letters
from storage.feeds.excel import unmarked
from storage.feeds.sheet import HEADERS
from storage.importing.results import Position
from storage.importing.tables import Table

# Each field's headers, without width, case or punctuation. Of several in one table, the earlier here is preferred.
_HEADERS = {
    "name": "イベント名 催し名 行事名 催事名 講座名 イベント名称 催し物名 イベントタイトル 事業名 公演名"
    " 教室名 大会名 name eventname title subject タイトル 名称 件名 イベント"
    " 催し 催し物 行事 行事予定 名前 event",
    "start": "開始日 開催開始日 開始年月日 開催日 開催年月日 開始日時 開催日時 実施日 開催期間 日付 日にち 期日"
    " 年月日 月日 日時 日程 期間 会期 開催時期 イベント開始日 イベント開催日 開催日から 開催日開始"
    " startdate date day dates start 開始",
    "end": "終了日 開催終了日 終了年月日 終了日時 最終日 イベント終了日 開催日まで 開催日終了 enddate end 終了",
    "year": "年 開催年 year",
    "month": "月 開催月 month",
    "day_of_month": "日",
    "start_time": "開始時間 開始時刻 開演時間 開演 時間 開催時間 時刻 時間帯 starttime time",
    "end_time": "終了時間 終了時刻 終演 endtime",
    "when": "when",
    "remarks": "開始日時特記事項 日時備考 日時特記事項",
    "venue": "場所名称 会場 会場名 開催場所 開催場所名称 場所 場所名 実施場所 施設名 ところ venue location place",
    "address": "住所 所在地連結表記 会場住所 開催場所住所 所在地 address",
    "notes": "説明 概要 内容 イベント内容 詳細 notes description summary",
    "footnote": "備考 特記事項",
    "base_fee": "料金基本",
    "fee": "料金詳細 料金 参加費 費用 入場料 参加料 受講料 fee price",
    "booking": "参加申込方法 申込 申込方法 申し込み 申込み 申し込み方法 申込み方法 予約 booking",
    "booking_period": "申込期間",
    "deadline": "参加申込終了日 申込締切 申込期限 締切",
    "booking_url": "申込url",
    "contact": "連絡先名称 問い合わせ 問い合わせ先 お問い合わせ お問い合わせ先 問合せ 問合せ先 問合わせ先"
    " お問合せ 連絡先 担当課 contact",
    "telephone": "連絡先電話番号 電話番号 電話 tel phone",
    "extension": "連絡先内線番号 内線",
    "url": "url コンテンツurl 詳細url ホームページ リンク 出典 link",
    "status": "状況 状態 開催状況 status",
    "check": "要確認 check",
    "prefecture": "所在地都道府県 都道府県名 都道府県 prefecture",
    "municipality": "所在地市区町村 市区町村名 市区町村 市町村名 市町村 municipality",
    "publisher": "地方公共団体名",
    "last_seen": "最終確認日",
    "id": "id",
    "version": "版",
}
_FIELD_AND_RANK = {
    header: (field, rank) for field, headers in _HEADERS.items() for rank, header in enumerate(headers.split())
}
_SHEET_HEADERS = {letters(header): header for header in HEADERS}
_ASIDE = re.compile(r"[(（【※\[].*", re.DOTALL)
_LONGEST_HEADER = 60
# What people and spreadsheets put where there is no value.
_NO_VALUE = re.compile(r"[-‐−－–—―ー\s]*|#?N/A|null|nan|#(?:DIV/0|REF|VALUE|NAME|NUM)[!?]", re.IGNORECASE)

# Each field's columns, the preferred one first.
Header = dict[str, list[int]]


class Cells(NamedTuple):
    """A row's texts by field. An empty cell has no key."""

    position: Position
    fields: dict[str, str]
    fault: str | None = None
    headings: tuple[str, ...] = ()  # the sheet's name, and the lone cells above the row


def find_header(cells: Sequence[str]) -> Header | None:
    """None unless the cells name at least an event and its day."""
    header = columns_of(cells)
    return header if "name" in header and header.keys() & {"start", "day_of_month", "when"} else None


def sheet_columns(cells: Sequence[str]) -> dict[str, int] | None:
    """Where each of our own sheet's headers is. None unless the cells are what is left of its header."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(cells):
        if len(cell) <= _LONGEST_HEADER and (header := _SHEET_HEADERS.get(letters(cell))):
            columns.setdefault(header, column)
    return columns if len(columns) > 1 and columns.keys() & {"ID", "版", "最終確認日"} else None


def columns_of(cells: Sequence[str]) -> Header:
    found = sorted((known, column) for column, cell in enumerate(cells) if (known := _field_and_rank(cell)))
    header: Header = defaultdict(list)
    for (field, _), column in found:
        header[field].append(column)
    # Beside a column of days, a bare 開始 and 終了 are hours.
    bare = [column for column in header.get("start", []) if letters(cells[column]) in ("開始", "start")]
    if bare and "start_time" not in header and (len(header["start"]) > len(bare) or "day_of_month" in header):
        ends = [column for column in header["end"] if letters(cells[column]) in ("終了", "end")]
        for field, columns in (("start", bare), ("end", ends)):
            header[field] = [column for column in header[field] if column not in columns]
            header[f"{field}_time"] += columns
    return {field: columns for field, columns in header.items() if columns}


def fields_in(cells: Sequence[str], header: Header) -> dict[str, str]:
    fields = {}
    for field, columns in header.items():
        texts = (cells[column] for column in columns if column < len(cells))
        if text := next((text for text in texts if not _NO_VALUE.fullmatch(text)), None):
            fields[field] = unmarked(text)
    return fields


def cells_under_header(table: Table) -> Iterator[Cells] | None:
    """None if the table has no header. One that is repeated, or another further down, holds from there on."""
    return _cells(table) if any(find_header(row.cells) for row in table.rows) else None


def _cells(table: Table) -> Iterator[Cells]:
    header: Header | None = None
    captions: list[str] = []
    titles = [table.sheet] if table.sheet else []
    for row in table.rows:
        position = Position(row.number, sheet=table.sheet)
        if found := find_header(row.cells):
            header, captions = found, row.cells
        elif header is None:
            titles = [*titles[:9], " ".join(filter(None, row.cells))]
        elif row.fault:
            yield Cells(position, {}, row.fault)
        elif any(row.cells[len(captions) :]) and not table.sheet:
            yield Cells(position, {}, "it has more cells than the header; put a cell with a comma in quotation marks")
        else:
            yield Cells(position, fields_in(row.cells, header), None, tuple(titles))


def _field_and_rank(cell: str) -> tuple[str, int] | None:
    if not cell or len(cell) > _LONGEST_HEADER:
        return None
    return _FIELD_AND_RANK.get(letters(cell)) or _FIELD_AND_RANK.get(letters(_ASIDE.sub("", cell)))
