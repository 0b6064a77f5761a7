"""Pages about one event: which line names it, and how far its details reach."""

from datetime import time

import pytest

from tests.extraction.reading import days_and_names, read

WHEN = "<p>日時：2027年5月8日(土) 14:00</p>"
FILLER = "<h2>見どころ</h2>" + "<p>たくさんの花が咲く道を歩きます。</p>" * 8


@pytest.mark.parametrize(
    ("title", "body", "name"),
    [
        ("青葉市／菜の花ウオーク", f"<h1>菜の花ウオーク</h1>{FILLER}{WHEN}", "菜の花ウオーク"),
        (
            "いよいよ来月！ | 太鼓日記",
            f"<h1>いよいよ来月！</h1><p>こんばんは</p><p><b>春の公演「鼓動」</b></p>{WHEN}",
            "春の公演「鼓動」",
        ),
        ("講演「薬の最新情報」 | 薬の会", f"<h1>活動</h1><h2>講演「薬の最新情報」</h2>{WHEN}", "講演「薬の最新情報」"),
        ("次回", f"<p><b>第65回定期演奏会</b></p><p><b>第1999回地域コンサート</b></p>{WHEN}", "第65回定期演奏会"),
        ("U15 工作コンテスト 青葉大会", f"<h2>コンテスト</h2>{WHEN}", "U15 工作コンテスト 青葉大会"),
        (
            "公演詳細 | 福楽亭",
            "<div>2027年5月8日(土) 夜席</div><div>第十二回 小まつ独演会</div>" + FILLER,
            "第十二回 小まつ独演会",
        ),
        (
            "陽気なカフェ",
            f"<h1>陽気なカフェ</h1><h1>Story</h1><p>二時間のお話。</p><h1>Access</h1>{WHEN}",
            "陽気なカフェ",
        ),
    ],
)
def test_the_line_that_names_the_event_is_its_title(title, body, name):
    assert days_and_names(body, title=title) == [("2027-05-08", name)]


def test_the_table_beside_the_titles_box_is_the_events():
    table = "<table><tr><th>開始時間<td>18:00<tr><th>場所<td>青葉会館</table>"
    (record,) = read(f"<section><div><h3>第22回例会</h3><p>日時:2027年5月10日(月)</p></div>{table}</section>")
    assert (record.start_time, record.venue) == (time(18), "青葉会館")


def test_a_title_gives_the_day_of_one_meeting_of_a_series():
    body = "<h1>4/15(木) 親のつどい</h1><p>どなたでもどうぞ。</p><p>【開催日】毎月第3木曜日 10時～11時</p>"
    (record,) = read(body, title="4/15(木) 親のつどい｜社協")
    assert (str(record.start_date), record.start_time, record.rrule) == ("2027-04-15", time(10), None)


def test_steps_of_booking_are_no_events():
    steps = [("エントリー受付開始", "4月5日(月)"), ("作品 提出期限", "4月26日(月)"), ("工作大会", "5月9日(日)")]
    body = "".join(f"<div><h3>{name}</h3><time>{day}</time></div>" for name, day in steps)
    assert days_and_names(body) == [("2027-05-09", "工作大会")]


def test_a_report_on_the_pages_own_event_still_gives_it():
    body = "<h1>見えないってどんな感じ</h1><p>2027年3月6日(土)開催</p><p class='location'>市民学習センター</p>"
    assert days_and_names(body, title="見えないってどんな感じ | 青葉") == [("2027-03-06", "見えないってどんな感じ")]


def test_a_logo_names_no_event():
    assert (
        read("<h1><a href='/'>青葉まつり協会</a></h1><p>5月8日(土)～5月9日(日)</p>", title="青葉まつり協会 | 花のまち")
        == []
    )


def test_a_section_before_the_table_of_details_is_no_second_event():
    head = "<h1>窓辺の光展</h1><p>2027.5.8土 — 6.6日</p><h3>アトリエを再現</h3><p>家具を用いて再現します。</p>"
    table = "<table><tr><th>会期<td>2027年5月8日(土)～6月6日(日)<tr><th>会場<td>企画展示室</table>"
    assert days_and_names(head + table, title="窓辺の光展 | 湖畔") == [("2027-05-08", "窓辺の光展")]


def test_an_item_of_a_menu_names_no_event():
    menu = "".join(f"<a href='/{n}'>{item}</a><br>" for n, item in enumerate(["施設", "料金表", "交通案内図"]))
    assert read(f"<div>{menu}<small>5月1日(土) 9時から</small></div>") == []
