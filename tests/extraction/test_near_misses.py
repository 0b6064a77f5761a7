"""Events that resemble what is left out, and other matter that resembles an event's fields."""

import pytest

from tests.extraction.reading import card, days_and_names, read, two_rows, under_news

WHEN = "<p>日時：2027年5月8日(土) 14:00</p>"


@pytest.mark.parametrize(
    "remark", ["※月曜は休館します", "※当日は駐車場を利用できません", "(5/10休)", "写真は昨年の様子", "Sincerely"]
)
def test_a_remark_on_closing_leaves_the_run_before_it(remark):
    assert str(card(when=f"2027年5月8日(土)～5月30日(日) {remark}").start_date) == "2027-05-08"


@pytest.mark.parametrize("name", ["陶芸教室／申込受付終了", "春の養生", "講座 認知症と意思決定"])
def test_a_name_may_end_like_a_notice(name):
    assert card(name).name == name


@pytest.mark.parametrize(
    "venue", ["中央公園 ます釣り場", "市民会館 ■大ホール", "青葉小学校 3年 2組", "カフェ 3時のおやつ"]
)
def test_a_venue_may_go_on_after_a_space(venue):
    assert card(more=f"<p>会場：{venue}</p>").venue == venue


@pytest.mark.parametrize(
    "more",
    [
        "4月10日(土)発売、窓口は10:00～18:00",
        "会場：中央図書館 開館時間 9:00～17:00",
        "会場：市民会館（駐車場は 9:00～17:00）",
    ],
)
def test_the_hours_of_other_things_are_no_start(more):
    assert card(when="2027年5月8日(土)", more=f"<p>{more}</p>").start_time is None


@pytest.mark.parametrize("remark", ["17時申込締切", "18時以降は入場不可", "発売は10時スタート", "9:00～17:00 電話受付"])
def test_other_hours_among_the_remarks_are_no_start(remark):
    assert [x.start_time for x in two_rows("日付 行事名 備考", f"<td>5月{{}}日<td>{{}}<td>{remark}")] == [None, None]


@pytest.mark.parametrize(
    ("title", "headings", "name"),
    [
        ("あおば陶器市｜青葉商工会", "<h1>青葉商工会</h1><h2>あおば陶器市</h2>", "あおば陶器市"),
        ("みんなでうたおう♪ | 青葉", "<h1>みんなでうたおう♪</h1><h2>第1部 講演会</h2>", "みんなでうたおう♪"),
        ("青葉", "<h3>市制50周年記念</h3><h3>春の音楽会</h3>", "春の音楽会"),
    ],
)
def test_a_title_is_not_given_up_for_its_neighbour(title, headings, name):
    assert days_and_names(headings + WHEN, title=title) == [("2027-05-08", name)]


@pytest.mark.parametrize("headline", ["4月15日(木) 保険料の口座振替日", "4月15日(木) サーバー移転"])
def test_a_notice_with_a_coming_day_is_no_event(headline):
    assert under_news(f"<a href='/a'>{headline}</a>") == []


def test_the_time_to_apply_is_no_event():
    posts = ["4月10日～5月20日 講座の受講生募集", "4月1日～4月30日 夏まつり出店者募集"]
    assert read("<h2>お知らせ</h2><ul>" + "".join(f"<li>{post}</li>" for post in posts), title="青葉") == []


@pytest.mark.parametrize(
    "record",
    [
        "<a href='/{1}'><div>申込</div><div>5月{1}日</div><div>{0}</div><div>市民会館</div></a>",
        "<a href='/{1}'><div>会場</div><div>5月{1}日</div><div>{0}</div><div>市民会館</div></a>",
        "<time>2027.05.{1}</time><a href='/{1}'>{0} チケットは4/10より</a>",
        "<h3>{0}</h3><p>5月{1}日</p><p>周辺は通行止めです。</p>",
        "<time>2027.05.{1}</time><a href='/{1}'>{0} 4/25申込締切</a>",
    ],
)
def test_badges_closed_roads_and_deadlines_lose_no_list(record):
    rows = [("青葉よさこい", 15), ("歩行者天国", 16), ("工作教室", 22)]
    records = read("<ul>" + "".join(f"<li>{record.format(*row)}</li>" for row in rows) + "</ul>")
    assert [record.start_date.day for record in records] == [15, 16, 22]


def test_weekly_courses_may_stand_in_columns():
    rows = (
        "<tr><th>講座名<td>陶芸教室<td>ヨガ教室<tr><th>日時<td>毎週火曜日<td>毎週木曜日<tr><th>会場<td>公民館<td>体育館"
    )
    assert [record.name for record in read(f"<table>{rows}</table>")] == ["陶芸教室", "ヨガ教室"]


@pytest.mark.parametrize(
    ("heading", "day"), [("2026年 創立50周年記念行事", "2026-05-08"), ("2028年5月からの予定", "2028-05-08")]
)
def test_an_anniversary_or_a_first_month_still_gives_the_year(heading, day):
    body = f"<h2>{heading}</h2><ul><li>5月8日 春の上映会</li><li>5月15日 親子上映会</li></ul>"
    assert days_and_names(body)[0][0] == day


def test_a_rows_number_is_no_part_of_its_month():
    assert card(when="<span>1</span><span>1月9日(土)</span>").start_date.month == 1
