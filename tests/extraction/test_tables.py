"""Tables whose headers and spans carry a part of each record."""

import pytest

from tests.extraction.reading import days_and_names, read, two_rows


def table(header, *rows):
    """Cells are parted by bars."""
    head = f"<tr><th>{header.replace('|', '<th>')}" if header else ""
    return f"<table>{head}{''.join('<tr><td>' + row.replace('|', '<td>') for row in rows)}</table>"


def first_days(body):
    return {record.name: [str(first)[5:] for first, _ in record.spans] for record in read(body)}


def test_a_column_of_days_takes_its_month_from_its_header():
    body = table(
        "名称|時間|5月|6月",
        "土曜おはなし会|14:00～|8日（土）|12日（土）",
        "えいごのおはなし会|11:00～|お休み|20",
        "かみしばいの会|15:00～|15・22|お休み",
    )
    assert first_days(body) == {
        "土曜おはなし会": ["05-08", "06-12"],
        "えいごのおはなし会": ["06-20"],
        "かみしばいの会": ["05-15", "05-22"],
    }


def test_numbered_lectures_with_titles_are_each_an_event():
    body = table("回|開講日|演題", "第1回|5月15日（土）|川と地形", "第2回|5月29日（土）|江戸の上水道")
    assert days_and_names(body) == [("2027-05-15", "川と地形"), ("2027-05-29", "江戸の上水道")]


def test_a_course_has_every_day_of_its_column_and_none_of_the_others():
    rows = table("開催日|対象児", "5月11日（火）|令和8年11月生まれ", "7月13日（火）|令和9年1月生まれ")
    records = read(f"<h2>離乳食教室</h2><p>場所：保健センター</p>{rows}")
    assert {(record.name, str(first)) for record in records for first, _ in record.spans} == {
        ("離乳食教室", "2027-05-11"),
        ("離乳食教室", "2027-07-13"),
    }


def test_each_halls_column_has_its_own_event():
    rows = ["2|日|マリンバ演奏会|", "3|月||", "9|日|バレエ発表会|歌謡祭"]
    body = "<h1>催し物 2027年5月</h1>" + table("日|曜|大ホール|小ホール", *rows).replace("<tr><td>", "<tr><th>")
    assert [(record.start_date.day, record.name, record.venue) for record in read(body)] == [
        (2, "マリンバ演奏会", "大ホール"),
        (9, "バレエ発表会", "大ホール"),
        (9, "歌謡祭", "小ホール"),
    ]


def test_doors_over_start_and_a_hall_as_a_picture():
    row = '5月{}日|<img alt="小ホール">|{}|13:00<br>13:30'
    records = read(table("日時|会場|催物名|開場<br>開演", row.format(2, "定期演奏会"), row.format(5, "人形劇")))
    assert [(f"{record.start_time:%H:%M}", record.venue) for record in records] == [("13:30", "小ホール")] * 2


def test_a_name_that_spans_rows_names_each():
    body = (
        "<table><tr><th>若葉コンサート<td>5月1日(土)<td>中央会館<tr><th rowspan=2>初夏の寄席<td>5月8日(土)<td>北会館"
        "<tr><td>5月9日(日)<td>南ホール</table>"
    )
    assert days_and_names(body)[1:] == [("2027-05-08", "初夏の寄席"), ("2027-05-09", "初夏の寄席")]


def test_a_description_in_the_names_cell_is_no_part_of_it():
    described = "<p><strong>はじめての水彩画</strong></p><p>道具の使い方から</p>|5月11日（火）"
    assert list(first_days(table("講座名|開催日", described, "やさしいヨガ|5月12日（水）"))) == [
        "はじめての水彩画",
        "やさしいヨガ",
    ]


def test_a_month_with_one_row():
    assert days_and_names(table("", "5月8日（土）|風のゆくえ|14:00")) == [("2027-05-08", "風のゆくえ")]


def test_rows_that_offer_nothing_are_left_out():
    rows = ["3日|山開き", "9日|関係者のみの利用あり", "15日|リハーサル", "22日|合同運動会", "31日|軽自動車税納期限"]
    assert list(first_days("<h1>5月の行事予定</h1>" + table("日|行事名", *rows))) == ["山開き", "合同運動会"]


def test_a_calendar_with_no_word_of_events_lists_none():
    body = "<h1>2027年5月</h1>" + table("日|主菜", "6日（木）|竜田揚げ", "7日（金）|シチュー", "10日（月）|カレー")
    assert read(body, title="みどり小学校") == []


def test_an_open_booking_period_does_not_run_into_the_next_cell():
    body = table("申込|日程|講座名", "4/1～|5/8(土)|工作教室", "4/1～|5/15(土)|ヨガ教室")
    assert first_days(body) == {"工作教室": ["05-08"], "ヨガ教室": ["05-15"]}


@pytest.mark.parametrize(
    ("header", "row"),
    [("", "主催|5/{}(土)|{}|中央公民館"), ("日時|イベント名・会場", "5/{}(土)|{}<br>中央公民館")],
)
def test_names_and_venues_in_mixed_columns(header, row):
    names = ["工作教室", "ヨガ教室", "星空観察会"]
    records = read(table(header, *map(row.format, (8, 15, 22), names)))
    assert [(record.name, record.venue) for record in records] == [(name, "中央公民館") for name in names]


@pytest.mark.parametrize(
    "body",
    [
        table("日|5月|6月", "8日|春の音楽会|親子工作教室", "15日||星空観察会"),
        table("日|5月|6月", "8|土|春の音楽会|火|親子工作教室", "15|土||火|星空観察会")
        .replace("<th>5", "<th colspan=2>5")
        .replace("<th>6", "<th colspan=2>6"),
        table("5月|6月", "8日 春の音楽会|8日 親子工作教室<br>15日 星空観察会"),
    ],
)
def test_a_years_plan_with_a_column_for_each_month(body):
    assert first_days(body) == {"春の音楽会": ["05-08"], "親子工作教室": ["06-08"], "星空観察会": ["06-15"]}


@pytest.mark.parametrize("remark", ["（予備日4日）", "S席5,800円", "（入場無料・要整理券）"])
def test_a_remark_under_a_name_is_no_part_of_it(remark):
    records = two_rows("日付 行事名", f"<td>5月{{}}日<td><b>{{}}</b><br>{remark}")
    assert [record.name for record in records] == ["春の射会", "夏の射会"]


def test_a_column_of_remarks_may_give_the_start():
    records = two_rows("日付 行事名 備考", "<td>5月{}日<td>{}<td>9時開会")
    assert [str(record.start_time) for record in records] == ["09:00:00"] * 2


def test_a_column_may_be_headed_with_name_at_place():
    records = two_rows("日程 イベント名＠場所", "<td>5月{}日<td>{}<br>@湯本館")
    assert [(record.name, record.venue) for record in records] == [("春の射会", "湯本館"), ("夏の射会", "湯本館")]


def test_performers_name_the_rows_of_a_table_without_titles():
    records = two_rows("日時 出演者 料金", "<td>5月{}日(土)<td>{}<td>500円")
    assert [record.name for record in records] == ["春の射会", "夏の射会"]


@pytest.mark.parametrize("beside", ["<td rowspan=3>昨年の様子", "<th>定員<td>20名"])
def test_one_events_table_with_more_cells_is_not_turned_on_its_side(beside):
    table = f"<table><tr><th>日時<td>5月8日(土){beside}<tr><th>会場<td>大会議室<td><tr><th>費用<td>300円<td></table>"
    assert [(x.name, x.venue) for x in read(f"<h1>しめ縄教室</h1>{table}")] == [("しめ縄教室", "大会議室")]


def test_a_header_of_divs_gives_its_last_word_to_no_row():
    header = "<div><div>日程</div><div>大会名</div><div>会場</div><div>資料</div></div>"
    row = "<div><div>5月{}日(土)</div><div>{}</div></div>"
    records = read(f"<h2>大会日程</h2>{header}{row.format(8, '春季記録会')}{row.format(15, '県選手権')}")
    assert [record.venue for record in records] == [None, None]


def test_halls_head_columns_of_plain_cells():
    header = "<tr><td>日<td>曜日<td>メインアリーナ<td>武道場"
    rows = "<tr><td>8<td>土<td>バレー大会<td>柔道大会<tr><td>9<td>日<td>卓球大会<td>"
    records = read(f"<h2>2027年5月</h2><table>{header}{rows}</table>")
    assert [(x.name, x.venue) for x in records] == [
        ("バレー大会", "メインアリーナ"),
        ("柔道大会", "武道場"),
        ("卓球大会", "メインアリーナ"),
    ]


def test_the_cells_after_a_plain_title_are_no_events():
    rows = "<tr><td>5月8日(土)<td>第3回まち歩き講座「門前町」<td>緑駅 改札口で待合せ<td>門前町を楽しむ企画"
    rows += "<tr><td>5月15日(土)<td>親子工作教室<td>公民館<td>紙で遊ぶ"
    assert [record.name for record in read(f"<table>{rows}</table>")] == ["第3回まち歩き講座「門前町」", "親子工作教室"]
