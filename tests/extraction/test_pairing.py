"""Each name on its own day and in its own place, where the layout makes that easy to get wrong."""

from datetime import time

import pytest

from tests.extraction.reading import card, days_and_names, read

BOTH = [("2027-05-08", "春の朝市"), ("2027-05-17", "工作教室")]
LAYOUTS = {
    "a month's cell that spans rows": (
        "<table><tr><td>月<td>日<td>曜<td>行事<td>場所"
        "<tr><td rowspan=2>5<td>8<td>土<td>春の朝市<td>公園<tr><td>17<td>月<td>工作教室<td>公園</table>"
    ),
    "Monday beside a number": (
        "<h2>2027年5月</h2><ul><li><p><b>8</b><i>土</i></p><p>春の朝市</p><li><p><b>17</b><i>月</i></p><p>工作教室</p></ul>"
    ),
    "days in kanji": "<h2>五月</h2><dl><dt>八日<dd>春の朝市<dt>十七日<dd>工作教室</dl>",
    "names before bare days": "<h1>5月の予定</h1><p>★春の朝市★<p>8日(土)<p>定員5組<p>★工作教室★<p>17日(月)",
    "names in sentences": "<p>5月8日（土）には春の朝市を行います。<p>5月17日（月）は本堂にて工作教室を開催します。",
    "cards under sections' headings": (
        "<h2>開催中の展覧会</h2><div><h3>春の朝市</h3><p>2027年5月8日(土)</p></div>"
        "<h2>次回の展覧会</h2><section><p>工作教室</p><p>2027年5月17日(月)</p></section>"
    ),
    "courses with numbered sessions": "".join(
        f"<h3>{name}</h3><table><tr><th>回<th>日程<th>内容<tr><td>1<td>5/{day}<td>基本<tr><td>2<td>6/{day}<td>応用</table>"
        for name, day in (("春の朝市", 8), ("工作教室", 17))
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_name_has_its_own_day(layout):
    assert days_and_names(LAYOUTS[layout]) == BOTH


def test_two_lists_side_by_side():
    rows = "<tr><td>8日<td>春の朝市<td>29日<td>運動会<tr><td>9日<td>写生大会<td>30日<td>講演会"
    assert days_and_names(f"<h2>2027年5月</h2><table>{rows}</table>") == [
        ("2027-05-08", "春の朝市"),
        ("2027-05-29", "運動会"),
        ("2027-05-09", "写生大会"),
        ("2027-05-30", "講演会"),
    ]


def test_sections_whose_days_stand_in_sentences():
    body = (
        "<h3>蔵開き</h3><p>今年は4月17日（土）に開催。</p><h3>夏の呑み切り</h3><p>7月10日（土）、熟成を確かめます。</p>"
        "<h3>秋の収穫祭</h3><p>10月9日（土）に行います。</p>"
    )
    expected = [("2027-04-17", "蔵開き"), ("2027-07-10", "夏の呑み切り"), ("2027-10-09", "秋の収穫祭")]
    assert days_and_names(body) == expected


def test_a_short_list_of_a_whole_year_stays_in_it():
    body = "<ul><li>花まつり（4月8日）<li>施餓鬼会（8月10日）<li>成道会（12月8日）</ul>"
    assert [day for day, _ in days_and_names(body)] == ["2027-04-08", "2027-08-10", "2027-12-08"]


def test_a_name_that_spans_rows_names_each():
    rows = "<tr><td rowspan=2>料理教室<td>5月11日<td>保健センター<tr><td>6月8日<td>北公民館"
    body = f"<h1>健康講座</h1><table><tr><th>講座<th>日時<th>場所{rows}</table>"
    assert days_and_names(body) == [("2027-05-11", "料理教室"), ("2027-06-08", "料理教室")]


def test_a_tour_names_its_dates():
    rows = "<tr><td>5.8 (土)<td>東京<td>The Garden<tr><td>5.16 (日)<td>大阪<td>Shangri-La"
    records = read(f"<h2>Green TOUR</h2><table>{rows}</table>")
    assert [(x.name, x.venue) for x in records] == [("Green TOUR", "The Garden"), ("Green TOUR", "Shangri-La")]


def test_a_city_alone_is_no_name():
    body = "<h2>夏の夜の夢</h2><h3>東京公演</h3><p>2027年7月2日(金)</p><h3>大阪公演</h3><p>2027年7月17日(土)</p>"
    assert [name for _, name in days_and_names(body)] == ["夏の夜の夢 東京公演", "夏の夜の夢 大阪公演"]


def test_a_festivals_site_names_it_only_in_its_title():
    (record,) = read("<p>開催まであと</p><p>2027.10.30(土)</p><p>中央公園</p>", title="第62回 青嵐祭")
    assert (record.name, record.venue) == ("第62回 青嵐祭", "中央公園")


def test_this_years_day_beats_the_usual_season():
    rows = "<tr><th>開催時期<td>例年6月上旬<tr><th>2027年の開催日<td>6月5日(土)"
    assert days_and_names(f"<h2>ホタル観賞会</h2><table>{rows}</table>") == [("2027-06-05", "ホタル観賞会")]


ITEMS = "<ul><li>5月8日(土) 万葉集講座<li>5月22日(土) 宇宙講座 10:00～</ul>"


def test_a_list_states_its_place_and_hour_once():
    records = read(f"<h2>連続講義</h2><p>会場：1号館</p><p>時間：14:00～</p>{ITEMS}")
    assert [(x.venue, x.start_time) for x in records] == [("1号館", time(14)), ("1号館", time(10))]


def test_a_rooms_heading_places_its_list():
    assert {x.venue for x in read(f"<h2>小ホール</h2>{ITEMS}", title="催し | 文化会館")} == {"文化会館 小ホール"}


@pytest.mark.parametrize(
    ("more", "venue"),
    [
        ('<p><i class="fa fa-map-marker"></i>きらら</p>', "きらら"),
        ("<p>吉祥寺 MANDA-LA2</p>", "吉祥寺 MANDA-LA2"),
        ("<p>今年も、あがたの森公園にて行います。</p>", "あがたの森公園"),
    ],
)
def test_venues_with_no_caption(more, venue):
    assert card(more=more).venue == venue


@pytest.mark.parametrize("tail", ["のご案内", " 参加者募集", " ※満席", "【残席3】", "の受付を開始しました"])
def test_a_name_loses_the_notice_after_it(tail):
    assert card(name=f"春の音楽会{tail}").name == "春の音楽会"


def test_a_captioned_title_may_follow_its_captioned_date():
    talk = "<hr><b>日時：</b>5月{}日 16:30<br><b>場所：</b>309号室<br><b>題目：</b>{}<br>"
    talks = [(25, "曲面の有限商"), (18, "結び目の不変量"), (11, "安定性再訪")]
    body = "<h2>2027年度の講演</h2>" + "".join(talk.format(*each) for each in talks)
    assert days_and_names(body) == [(f"2027-05-{day}", name) for day, name in talks]


def test_an_area_over_a_named_event_takes_its_name():
    section = "<h2>{}地域</h2><p>◆{}</p><p>日時：5月{}日 10時</p>"
    body = (
        "<h1>春の催し物語</h1>"
        + section.format("豊里", "ふれあいまつり", 8)
        + section.format("新庄", "こどもパレード", 9)
    )
    assert [record.name for record in read(body)] == ["豊里地域 ふれあいまつり", "新庄地域 こどもパレード"]


def test_a_day_may_have_two_headed_events_each_after_its_calendars_name():
    plan = "<p>{}:00</p><p>パブリック</p><h3><a href='/{}'>{}</a></h3>"
    first = "<p>5月8日(土)</p>" + plan.format(9, 1, "科学教室") + plan.format(13, 2, "家庭教育講演会")
    body = f"<div>{first}</div><div><p>5月9日(日)</p>{plan.format(10, 3, '卓球大会')}</div>"
    assert [(x.name, x.start_time.hour) for x in read(body)] == [
        ("科学教室", 9),
        ("家庭教育講演会", 13),
        ("卓球大会", 10),
    ]


def test_a_category_called_others_hides_no_title():
    event = "<div><div>{}</div><div><a href='/{}'>{}</a></div><div>開催日: 5月{}日</div></div>"
    body = event.format("講座", 1, "サメのはなし", 8) + event.format("その他", 2, "ナイトミュージアム", 9)
    assert [record.name for record in read(body)] == ["サメのはなし", "ナイトミュージアム"]


def test_a_room_in_a_heading_loses_its_bullet():
    body = "<h3>■ 大ホール</h3><ul><li>5月8日(土) 春の音楽会</li><li>5月9日(日) 落語会</li></ul>"
    assert [record.venue for record in read(body)] == ["大ホール"] * 2
