"""Pages with no captions or headings to go by: posters, newsletters and chatty posts."""

from datetime import date

import pytest

from tests.extraction.reading import card, days_and_names, paragraphs, read, under_news


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("まず5月8日(土)の午後2時から「リースを編む会」を開きます。", "リースを編む会"),
        ("さて、春の彼岸法要は5月8日(土)午前11時よりお勤めします。", "春の彼岸法要"),
        ("5月8日(土)10時からは花まつりです。甘茶をどうぞ。", "花まつり"),
    ],
)
def test_a_sentence_names_its_event(sentence, name):
    assert days_and_names(paragraphs(sentence), title="みどり寺だより") == [("2027-05-08", name)]


@pytest.mark.parametrize(
    ("words", "venue"),
    [
        ("5月8日(土)16時から、白浜台海浜公園で3曲踊ります。", "白浜台海浜公園"),
        ("5月8日(土)14時 御神田にて", "御神田"),
        ("5月8日(土)14時 ぱれっとホール梅里", "ぱれっとホール梅里"),
        ("5月8日(土)14時</p><p>サロン・ド・リラ", "サロン・ド・リラ"),
        ("5月8日(土)14時</p><p>場所は去年と同じつたや。", "つたや"),
        ("5月8日(土)14時</p><p>会場：そらまめ農園 着替えを持ってきてね", "そらまめ農園"),
        ("5月8日(土)14時</p><p>チケットは市民会館で販売します。", None),
        ("5月8日(土)14時</p><p>電話にてご予約ください。", None),
        ("5月8日(土)14時</p><p>親子でどうぞ。", None),
    ],
)
def test_a_venue_with_no_caption(words, venue):
    assert card(when=words).venue == venue


def test_a_place_in_square_brackets_after_a_title():
    lines = ["<b>5月8日(土)</b>", "文化財よもやま話【歴史資料館】", "<b>5月9日(日)</b>", "健康ウォーク【河川公園】"]
    assert [record.venue for record in read(paragraphs(*lines))] == ["歴史資料館", "河川公園"]


@pytest.mark.parametrize(
    ("hours", "start"),
    [("よる7時から", "19:00"), ("ごご6じはんから", "18:30"), ("OPEN 17:30 / DINNER 18:00 / START 19:30", "19:30")],
)
def test_the_start(hours, start):
    assert f"{card(when=f'5月8日(土) {hours}').start_time:%H:%M}" == start


@pytest.mark.parametrize(
    "when",
    [
        "2027-05-08：基調講演",
        "5/8：基調講演",
        "5月8日(土)13時（1958年／98分）",
        "<i>5/</i><b>0</b><i>8(土)</i>",
        "５がつ８にち（どようび）",
    ],
)
def test_what_stands_beside_a_day_does_not_move_it(when):
    assert card(when=when).spans == [(date(2027, 5, 8), date(2027, 5, 8))]


def test_the_month_of_a_founding_gives_no_year():
    body = paragraphs("結成 2014年4月") + "<ul><li>5/8 春の寄席<li>5/20 夜の寄席</ul>"
    assert days_and_names(body) == [("2027-05-08", "春の寄席"), ("2027-05-20", "夜の寄席")]


def test_a_record_opens_with_whichever_of_title_and_date_stands_out():
    events = [("納涼大会", "7月24日(土)"), ("防災訓練", "8月29日(日)"), ("敬老のつどい", "9月20日(月)")]
    titled = [line for name, day in events for line in (f"<font size=5>{name}</font>", day)]
    dated = [line for name, day in events for line in (f"◆{day}", name)]
    expected = [("2027-07-24", "納涼大会"), ("2027-08-29", "防災訓練"), ("2027-09-20", "敬老のつどい")]
    assert days_and_names(paragraphs(*titled, "来年の餅つき大会")) == expected
    assert days_and_names(paragraphs("今年の夏まつり", *dated)) == expected


def test_a_circular_is_named_after_its_event_and_not_its_sender():
    body = "<h1>栄町自治会</h1>" + paragraphs(
        "会員各位", "栄町自治会長", "新春もちつき大会", "記", "日時 5月8日(土)10時"
    )
    assert days_and_names(body, title="栄町自治会ホームページ") == [("2027-05-08", "新春もちつき大会")]


def test_a_poster_sets_its_name_large():
    name = "<span style='font-size: 28px'>月と木魚</span>"
    body = paragraphs(name, "お寺でジャズをどうぞ", "5月8日(土) 18:00開演", "会場：本堂")
    assert days_and_names(body, title="おとでら") == [("2027-05-08", "月と木魚")]


def test_an_edition_on_a_line_of_its_own_opens_the_name():
    body = paragraphs("第三十六回", "<b>檜吉薪能</b>", "5月8日(土) 18:00開演", "会場：能楽堂")
    assert days_and_names(body, title="檜吉") == [("2027-05-08", "第三十六回 檜吉薪能")]


def test_a_long_cast_does_not_part_a_title_from_its_date():
    cast = "<br>".join(f"役者{n}" for n in range(15))
    body = f"<p>第五回公演「カミノコ」</p><dl><dt>出演<dd>{cast}<dt>日時<dd>5月8日(土) 18:00</dl>"
    assert days_and_names(body, title="Next") == [("2027-05-08", "第五回公演「カミノコ」")]


@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("春の音楽...", "<span>春の音楽会とお話</span>"),
        ("春の音楽会とお話【公式ページ】", ""),
        ("春の音楽会とお話2027/03/16更新", ""),
    ],
)
def test_a_title_is_whole_and_no_more(title, more):
    assert card(title, more=more).name == "春の音楽会とお話"


@pytest.mark.parametrize(
    "row",
    [
        "5月9日(日) 蔵書点検のため休館します",
        "5月9日(日) 衣装の注文しめきり",
        "5月9日(日)までに組長さんへお届け下さい。",
        "前回（2026年10月18日）の写真",
        "管理室 2027/03/24 18:02",
        "5月9日(日) ボイラー更新工事",
        "2027年3月9日 定期演奏会を終えて",
    ],
)
def test_a_dated_row_that_is_no_event(row):
    body = paragraphs("5月8日(土) 春の音楽会", row, "5月15日(土) 星空観察会")
    assert days_and_names(body) == [("2027-05-08", "春の音楽会"), ("2027-05-15", "星空観察会")]


def test_a_months_first_days_are_no_courses_sessions():
    rows = "".join(f"<tr><td>{day}日<td>{name}" for day, name in [(1, "市民駅伝"), (2, ""), (3, "親子寄席")])
    body = f"<h2>2027年5月</h2><table><tr><th>日付<th>イベント{rows}</table>"
    assert days_and_names(body) == [("2027-05-01", "市民駅伝"), ("2027-05-03", "親子寄席")]


def test_numbered_days_are_one_event():
    days = "".join(
        f"<div>{paragraphs(f'DAY {n}', day, '9:30-16:00')}</div>" for n, day in [(1, "5.8 Sat"), (2, "5.9 Sun")]
    )
    assert days_and_names(f"<h1>第71回 常磐祭</h1><div>{days}</div>", title="常磐祭") == [
        ("2027-05-08", "第71回 常磐祭")
    ]


@pytest.mark.parametrize("name", ["ごみゼロ運動", "工事現場の見学会", "スマホ1台で撮る売れる商品写真"])
def test_an_event_may_be_about_other_business(name):
    assert card(name).name == name


def test_a_headline_with_a_coming_day_and_hour_needs_no_word_of_events():
    assert under_news("<a href='/a'>5月8日(土)19時 夜のお寺でチェロを聴く＠本堂</a>") == [
        ("2027-05-08", "夜のお寺でチェロを聴く")
    ]


def test_a_chatty_line_above_a_list_is_not_its_first_title():
    lines = ["まだまだ暑いですなあ", "🎸5/8（土）", "<b>歌うたいの縁側</b>", "🎸5/9（日）", "<b>五郎とみっちゃん</b>"]
    assert days_and_names(paragraphs(*lines)) == [("2027-05-08", "歌うたいの縁側"), ("2027-05-09", "五郎とみっちゃん")]


def test_a_volumes_number_opens_the_name_below_it():
    rows = [("Vol.61", "風薫るフルート", "5月12日(水)"), ("Vol.62", "低音だらけ", "7月7日(水)")]
    records = read("".join(f"<div>{paragraphs(*row)}</div>" for row in rows))
    assert [record.name for record in records] == ["Vol.61 風薫るフルート", "Vol.62 低音だらけ"]


def test_a_cast_on_the_line_of_a_quoted_title_is_no_part_of_it():
    assert card("『笑う門』 小山恭子/高田ひろ/矢部りん").name == "『笑う門』"


def test_the_day_on_which_booking_closed_parts_no_title_from_its_date():
    body = (
        "<h4>商圏を読む講座</h4><p>受付を終了しました（3月8日）</p><p>5月8日(土)</p><h4>開業講座</h4><p>5月9日(日)</p>"
    )
    assert days_and_names(body) == [("2027-05-08", "商圏を読む講座"), ("2027-05-09", "開業講座")]


def test_a_series_page_names_the_meeting_by_its_number():
    body = "<h2>定例研究会</h2><p><b>第123回定例研究会</b></p><p>日時：5月8日(土) 14:00</p>"
    assert days_and_names(body, title="定例研究会 - 語彙の会") == [("2027-05-08", "第123回定例研究会")]


def test_two_bare_times_before_the_price_at_the_door_are_doors_and_start():
    assert f"{card(when='5月8日(土) 15:45 / 16:00 door¥2500').start_time:%H:%M}" == "16:00"


def test_an_agendas_items_are_no_one_title():
    items = "<br>".join(f"{n}. {topic}" for n, topic in enumerate(["大気の観測", "海の観測", "討論"], 1))
    assert [x.name for x in read(f"<dl><dt>日時<dd>5月8日(土) 18:00<dt>演題<dd>{items}</dl>")] == ["大気の観測"]
