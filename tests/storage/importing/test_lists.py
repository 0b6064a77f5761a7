import json
from datetime import date

import pytest

from storage.importing import UnreadableFileError, results
from storage.importing.limits import MAX_FILE_BYTES
from tests.storage.importing.reading import read, refusals, sessions


def column(*days):
    return read("名称,開催日\n" + "".join(f'朝市,"{day}"\n' for day in days))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_list_reads_the_same_however_it_was_saved(encoding, separator):
    rows = ["催しの一覧", "", " 開催日 |ＴＥＬ|行事名（必須）", "||", "2027/5/3|086-000-0000|髙橋さんの講座Ⅰ", ""]
    reading = read("\r\n".join(rows).replace("|", separator).encode(encoding))
    [row] = reading.rows
    assert (row.record.name, row.record.contact) == ("髙橋さんの講座Ⅰ", "086-000-0000")
    assert (sessions(reading), reading.entries[0].position.number) == (["2027-05-03"], 5)


def test_the_standard_list_keeps_its_particulars():
    cells = {
        "地方公共団体名": "岡山県倉敷市",
        "イベント名": "朝市",
        "イベント名_カナ": "アサイチ",
        "状態": "中止",
        "開始日": "2027-05-03",
        "料金(基本)": "1200",
        "料金(詳細)": "小人無料",
        "連絡先名称": "商工課",
        "連絡先電話番号": "086-000-0000",
        "場所名称": "駅前広場",
        "所在地_連結表記": "倉敷市阿知1",
        "参加申込終了日": "2027-04-20",
        "参加申込方法": "電話",
        "URL": "公開終了",
    }
    [row] = read(f"{','.join(cells)}\n{','.join(cells.values())}").rows
    event = row.record
    assert (row.prefecture, row.municipality, event.status, event.url) == ("岡山県", "倉敷市", "cancelled", None)
    assert (event.fee, event.booking) == ("1,200円 小人無料", "電話 締切 2027-04-20")
    assert (event.venue, event.address, event.contact) == ("駅前広場", "倉敷市阿知1", "商工課 086-000-0000")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("2027-05-03,,,", ["2027-05-03"]),
        ("20270503,46512,0.375,1730", ["2027-05-03..2027-05-05 09:00-17:30"]),
        ("R9.5.3,令和9年5月5日,午後1時,１５：００", ["2027-05-03..2027-05-05 13:00-15:00"]),
        ("2027/5/3 0:00,2027/5/3 0:00,0:00,23:59", ["2027-05-03"]),
        ("2027-05-03 10:00,2027-05-03 12:00,,", ["2027-05-03 10:00-12:00"]),
        ("2027-05-02T23:00:00Z,,,", ["2027-05-03 08:00"]),
        ("2027-12-28,1月5日,3:00,—", ["2027-12-28..2028-01-05 03:00"]),
        ("2027-04-01,3月31日,,", ["2027-04-01..2028-03-31"]),
        ("5月3日,未定,22:00,25:00", ["2027-05-03.. 22:00-01:00"]),
        ("5月3日、10日,,10:00,17:00（入館は16:30まで）", ["2027-05-03 10:00-17:00", "2027-05-10 10:00-17:00"]),
        ("5月3日,,①10:00 ②14:00,①11:00 ②15:00", ["2027-05-03 10:00-11:00", "2027-05-03 14:00-15:00"]),
        ("毎週火曜,2027-04-30,10:00,", ["2027-04-20 10:00", "2027-04-27 10:00"]),
    ],
)
def test_days_and_hours(cells, expected):
    reading = read(f"イベント名,開始日,終了日,開始時間,終了時間\n朝市,{cells}")
    assert (sessions(reading), refusals(reading)) == (expected, [])


@pytest.mark.parametrize(
    ("days", "first"),
    [
        (["01/02/2027", "13/02/2027"], "2027-02-01"),
        (["01/02/2027", "2/13/2027"], "2027-01-02"),
        (["27/1/2", "26/12/31"], "2027-01-02"),
        (["05.05.2027"], "2027-05-05"),
        (["9.5.3"], "2027-05-03"),
        (["11月20日", "2025/1/7", "2025/6/1", "2025/12/21"], "2025-11-20"),
    ],
)
def test_a_column_settles_what_a_cell_leaves_open(days, first):
    assert sessions(column(*days))[0] == first


@pytest.mark.parametrize("others", [[], ["2027-01-13"], ["13/02/2027", "02/13/2027"]])
def test_a_day_that_its_column_does_not_settle_is_refused(others):
    [refusal] = refusals(column("01/02/2027", *others))
    assert refusal.startswith("row 2: 「01/02/2027」 could be 2027-01-02 or 2027-02-01; write the year first")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("令和7年度 行事予定\n行事名,月日\n朝市,5月3日\n夜市,2月1日", ["2025-05-03", "2026-02-01"]),
        ("月,日,行事名,開始,終了\n5,3,朝市,9:00,12:00", ["2027-05-03 09:00-12:00"]),
        ("年,開催日,行事名\n2025,5月3日,朝市", ["2025-05-03"]),
        ("日付,行事名\n7月,\n3日,朝市\n8月,\n3日,夜市", ["2027-07-03", "2027-08-03"]),
        ("日付,行事名,備考\n7月3日・10日,朝市,10日は中止", ["2027-07-03", "2027-07-10 中止"]),
    ],
)
def test_titles_and_other_columns_complete_a_day(text, expected):
    reading = read(text)
    assert (sessions(reading), refusals(reading)) == (expected, [])


def test_bad_rows_are_listed_and_cost_no_other():
    rows = [
        "イベント名,開始日,終了日,開始時間",
        '"朝\n市",2027-05-03',
        ",2027-05-03",
        "a,",
        "b,2027-02-30",
        "c,2027-05-03,2027-05-01",
        "d,2027-05-03,,9:75",
        '"e,2027-05-03',
        '"夜"市,2027-05-04',
        "f,g,2027-05-03,,10:00",
        "h,2027-05-03,2207-05-03",
    ]
    reading = read("\n".join(rows))
    assert [row.record.name for row in reading.rows] == ["朝 市", "夜市"]
    causes = ["no name", "no day", "not a day", "before its first", "not a time", "never closed", "more cells", "2"]
    assert [refusal.position.number for refusal in reading.refused] == [3, 4, 5, 6, 7, 8, 10, 11]
    assert [cause for cause, refusal in zip(causes, reading.refused, strict=True) if cause not in refusal.reason] == []


def test_a_line_of_json_needs_only_a_name_and_a_day():
    spans = [["2027-05-03", "2027-05-03"], ["2027-05-10", "2027-05-11"]]
    lines = [
        {"name": "朝\u2028市", "start_date": "2027-05-03", "end_date": None, "url": "javascript:alert(1)"},
        [1],
        {"name": "夜市", "when": "5月9日 18時"},
        {"name": "講座", "start_date": "2027-05-03", "end_date": "2027-05-11", "spans": spans},
        {"name": {}, "start_date": "2027-05-03"},
    ]
    reading = read("\r\n".join([*(json.dumps(line, ensure_ascii=False) for line in lines), "[" * 5000]))
    assert sessions(reading) == ["2027-05-03", "2027-05-09 18:00", "2027-05-03", "2027-05-10..2027-05-11"]
    assert (reading.rows[0].record.url, [each.position.number for each in reading.refused]) == (None, [2, 5, 6])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"url,name\nhttps://city.example/,a", "no row heads"),
        (b"<!doctype html><p>", "web page"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (b"PK\x03\x04 cut", "damaged"),
        (bytes(range(256)), "no row heads"),
    ],
)
def test_a_file_of_another_sort_is_named_for_what_it_is(content, cause):
    with pytest.raises(UnreadableFileError, match=f"^list cannot be imported: .*{cause}"):
        read(content, date(2027, 1, 1))


def test_a_file_past_a_limit_is_refused_whole(monkeypatch):
    with pytest.raises(UnreadableFileError, match="larger than 50 MiB"):
        read(bytes(MAX_FILE_BYTES + 1))
    monkeypatch.setattr(results, "MAX_ROWS", 2)
    with pytest.raises(UnreadableFileError, match="more than 2 rows"):
        column("5月3日", "5月4日")


@pytest.mark.parametrize(
    ("cell", "fee"),
    [*((cell, "1,200円") for cell in ("1200.0", "1.2E+03", "1.200", "１，２００")), ("0", "無料"), ("#REF!", None)],
)
def test_the_standard_fee_is_a_number_of_yen(cell, fee):
    assert read(f"イベント名,開始日,料金(基本)\n朝市,5月3日,{cell}").rows[0].record.fee == fee


@pytest.mark.parametrize("header", ["備考", "説明", "状況"])
@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("荒天により中止", "cancelled"),
        ("入場無料。朝市は中止になりました。", "cancelled"),
        ("延期（日程未定）", "postponed"),
        ("雨天中止", "scheduled"),
        ("荒天の場合は中止します", "scheduled"),
        ("天候により中止あり", "scheduled"),
        ("昨年は台風のため中止となりました", "scheduled"),
        ("花火は中止します", "scheduled"),
        ("※中止の連絡は当日の朝", "scheduled"),
    ],
)
def test_words_that_call_an_event_off_count_in_any_column(header, note, status):
    [row] = read(f"名称,開催日,{header}\n朝市,5月3日,{note}\n").rows
    assert row.record.status == status


def test_a_stated_status_outweighs_the_notes():
    [row] = read("名称,開催日,状況,備考\n朝市,5月3日,開催,荒天により中止\n").rows
    assert row.record.status == "scheduled"
