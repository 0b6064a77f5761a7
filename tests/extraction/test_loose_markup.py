"""Pages whose markup and captions say less than a reader sees."""

from datetime import time

import pytest

from tests.extraction.reading import card, days_and_names, read

DAY = "2027年5月8日(土)"
ROWS = (
    ("5月8日(土)", "春の朝市", "中央公園"),
    ("5月15日(土)", "親子工作教室", "緑公民館"),
    ("5月22日(土)", "星空観察会", "きらら"),
)


def paragraphs(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def own_page(*lines, name="春の音楽会"):
    (record,) = read(f"<h1>{name}</h1>{paragraphs(*lines)}", f"{name}｜緑市")
    return record


def listed(form, rows=ROWS):
    return read("<ul>" + "".join(f"<li>{form.format(*row)}</li>" for row in rows) + "</ul>")


@pytest.mark.parametrize(
    ("line", "venue"),
    [
        ("開催方法：オンライン（Zoom）", "オンライン"),
        ("Zoomによるオンライン開催", "オンライン"),
        ("申込方法：オンライン", None),
        ("打上場所：緑河原", "緑河原"),
        ("会場（予定）：きらら", "きらら"),
        ("▽場所＝きらら▽定員＝20人", "きらら"),
        ("(2)場所 きらら", "きらら"),
        ("所 きらら", "きらら"),
        ("開催場所：緑市<br>会場：きらら", "きらら"),
        ("会場：きらら【緑市本町1-2-3】", "きらら"),
        ("14:00開演 ｜ 緑会館 大ホール ｜ 入場無料", "緑会館 大ホール"),
        ("会場：きらら [MAP]", "きらら"),
        ("会場：きらら TEL 03-1234-5678", "きらら"),
        ('会場：きらら <a href="/map">リンク</a>', "きらら"),
        ("会場：緑県緑市本町1-2-3 きらら", "きらら"),
        ("会場：緑研修所（緑県緑町大字森（北）56）", "緑研修所"),
        ("会場：緑ホール Midori Concert Hall", "緑ホール"),
        ("市民の森公園を会場に開催します。", "市民の森公園"),
        ("緑文化会館で演奏会を開催します。", "緑文化会館"),
    ],
)
def test_a_venue_is_read_however_it_is_put(line, venue):
    assert own_page(f"日時：{DAY}", line).venue == venue


@pytest.mark.parametrize("form", ["{0} {1}　{2}", "{0} {1} / {2}", "{0} {1}【{2}】", "{0}【{2}】{1}", "{0} {2} {1}"])
def test_a_lists_habit_parts_names_from_places(form):
    assert [(record.name, record.venue) for record in listed(form)] == [row[1:] for row in ROWS]


def test_a_school_before_a_name_is_no_venue():
    rows = [(day, school) for (day, *_), school in zip(ROWS, ("緑高校", "北中学校", "東大学"), strict=True)]
    assert [(x.name, x.venue) for x in listed("{} {} 定期演奏会", rows)] == [(f"{x} 定期演奏会", None) for _, x in rows]


def test_one_title_may_end_in_its_place():
    assert own_page(f"日時：{DAY}", name="例大祭／緑神社").venue == "緑神社"


def test_a_house_among_venues_needs_no_place_word():
    rows = [*ROWS[:2], ("5月22日(土)", "星空観察会", "緑みなとクルーズ")]
    assert listed("<h3>{1}</h3><p>{0}</p><div>{2}</div>", rows)[2].venue == "緑みなとクルーズ"


def test_a_sentence_that_repeats_the_day_gives_the_time():
    assert own_page(f"日時：{DAY}", "5月8日（土）14時から、新しい曲をお届けします。").start_time == time(14)
    assert own_page(f"日時：{DAY}", "5月1日（土）14時から、整理券をお配りします。").start_time is None


def test_several_events_may_share_a_line():
    body = "<h2>5月の行事予定</h2><p>6日（木）交通安全教室　12日（水）春の遠足　22日（土）運動会</p>"
    assert days_and_names(body) == [
        ("2027-05-06", "交通安全教室"),
        ("2027-05-12", "春の遠足"),
        ("2027-05-22", "運動会"),
    ]


def test_a_month_with_a_gloss_heads_its_days_without_a_heading_tag():
    days = "<ul><li><span>1日</span><span>月始祭</span></li><li><span>15日</span><span>月次祭</span></li></ul>"
    body = "".join(f"<div><div>{month}</div>{days}</div>" for month in ("5月 皐月", "6月 水無月"))
    assert [day for day, _ in days_and_names(body)] == ["2027-05-01", "2027-05-15", "2027-06-01", "2027-06-15"]


def test_a_cells_paragraphs_are_paired_like_its_lines():
    rows = ((("5月8日", "5月15日"), ("春の朝市", "工作教室")), (("6月5日", "6月12日"), ("星空観察会", "夏祭り")))
    body = "".join(f"<tr><td>{paragraphs(*days)}</td><td>{paragraphs(*names)}</td></tr>" for days, names in rows)
    assert [name for _, name in days_and_names(f"<table>{body}</table>")] == [x for _, names in rows for x in names]


def test_an_undated_show_after_a_dated_one_is_on_its_day():
    shows = ("5/8(土)", "昼の音 vol.1", 12), ("", "夜の音 vol.2", 18), ("5/9(日)", "月夜 vol.3", 19)
    body = "".join(f"<article><p>{day}</p><h3>{name}</h3><p>START {at}:00</p></article>" for day, name, at in shows)
    assert [(x.start_date.day, x.start_time.hour) for x in read(body)] == [(8, 12), (8, 18), (9, 19)]


def test_the_pages_title_outweighs_a_catch_phrase():
    body = "<p>ゆめいろ</p><h3>0歳からのコンサート♪</h3>" + paragraphs(f"日時：{DAY} 11:00", "会場：きらら")
    assert [record.name for record in read(body, "ゆめいろ | 市民プラザ")] == ["ゆめいろ"]


def test_a_title_goes_on_in_a_twin_block():
    title = '<div class="title">第20回公演</div><div class="title">「夏の夜の夢」</div>'
    (record,) = read(f"<div>{title}</div>" + paragraphs(f"日時：{DAY} 11:00"))
    assert record.name == "第20回公演 「夏の夜の夢」"


def test_a_past_day_with_a_time_and_a_venue_is_no_day_of_posting():
    body = "<h2>第3回定期演奏会</h2>" + paragraphs("2027.2.24", "開演18:30", "＠緑文化センター")
    assert days_and_names(body) == [("2027-02-24", "第3回定期演奏会")]


def test_an_exhibitions_halves_leave_it_its_hours():
    halves = "前期：5月8日(土)～5月23日(日)", "後期：5月25日(火)～6月6日(日)"
    record = own_page(f"会期：{DAY}～6月6日(日)", *halves, "開館時間：午前10時～午後5時", name="春の名品展")
    assert (str(record.start_date), str(record.end_date), record.start_time) == ("2027-05-08", "2027-06-06", time(10))


@pytest.mark.parametrize(
    ("name", "venue"),
    [
        ("脂肪燃焼＆ひきしめ", "緑アリーナ"),
        ("芸術士とあそぼう 「影絵」", "こども未来館 1階多目的室"),
        ("春の音楽会", "サンホール緑川 4階 第1小ホール"),
        ("法律講座", "共同参画センター 学習室1・2"),
    ],
)
def test_a_line_may_end_in_its_place_though_the_others_do_not(name, venue):
    records = read(f"<ul><li>5月8日(土)　{name}　{venue}</li><li>5月15日(土)　親子工作教室</li></ul>")
    assert [(record.name, record.venue) for record in records] == [(name, venue), ("親子工作教室", None)]


def test_a_building_and_its_room_are_not_parted_into_name_and_place():
    record = card(when="5月8日(土)　きらら　大ホール")
    assert record.name == "春の音楽会"
    assert record.venue == "きらら 大ホール"


@pytest.mark.parametrize("when", ["5月8日～5月22日の土曜日", "5月8日～5月22日(土曜・全3回)"])
@pytest.mark.parametrize("row", ["<li>{} {}</li>", "<li><div>{}</div><div>{}</div></li>"])
def test_a_course_keeps_its_weekday_and_its_count_out_of_its_name(when, row):
    records = read(f"<ul>{row.format(when, '弓道')}{row.format('6月5日(土)', '親子工作教室')}</ul>")
    assert [(record.name, len(record.spans)) for record in records] == [("弓道", 3), ("親子工作教室", 1)]


def test_the_rest_of_a_remark_on_the_days_is_no_name():
    days = "5月8日(土)～6月6日(日)※5月15日(土)は「緑の工芸展」を開催"
    records = read(f"<dl><dt>{days}</dt><dd>漆の美</dd><dt>6月12日(土)</dt><dd>星空観察会</dd></dl>")
    assert [record.name for record in records] == ["漆の美", "星空観察会"]


@pytest.mark.parametrize("name", ["朗読会 山猫料理店", "親子で聞く朗読会 注文の多い料理店"])
def test_a_subtitle_that_ends_like_a_place_stays_in_the_name(name):
    records = read(f"<ul><li>5月8日(土) {name}<li>5月15日(土) 親子工作教室<li>5月22日(土) 星空観察会</ul>")
    assert (records[0].name, records[0].venue) == (name, None)
