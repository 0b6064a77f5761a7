"""Events that look like what the extractor leaves out, and lists that look as if they ran the other way."""

from datetime import date

import pytest

from tests.extraction.reading import card, days_and_names, paragraphs, read, under_news

EVENTS = [("5月8日(土)", "春の音楽会"), ("5月15日(土)", "親子料理教室"), ("5月22日(土)", "星空観察会")]


@pytest.mark.parametrize(
    ("opening", "record"),
    [
        ("", "{name}|<b>{day}</b>|どなたでも参加できる催し"),
        ("<b>今年の行事</b>", "{day}|<b>{name}</b>"),
        ("◆今年の行事", "{day}|◆{name}"),
        ("", "{name} 14:00～|{day}"),
        ("特別レッスン", "{day}|13:00 {name}"),
    ],
)
def test_each_title_keeps_its_own_day(opening, record):
    lines = [line for day, name in EVENTS for line in record.format(day=day, name=name).split("|")]
    assert days_and_names(paragraphs(opening, *lines)) == [
        ("2027-05-08", "春の音楽会"),
        ("2027-05-15", "親子料理教室"),
        ("2027-05-22", "星空観察会"),
    ]


def test_a_mistyped_weekday_under_a_long_exhibition_keeps_its_year():
    body = "<li>2025年10月4日(土)～2027年9月30日(木) 常設展示<li>5月10日(土) 歴史講座"
    assert read(body)[1].start_date == date(2027, 5, 10)


@pytest.mark.parametrize(
    ("when", "first"),
    [
        ("5月8日（2025年）", date(2025, 5, 8)),
        ("2027/05/08(土) 14:00:00", date(2027, 5, 8)),
        ("5月8日 高尾駅集合8:12", date(2027, 5, 8)),
        ("5月8日(土)から5月10日(月)までに開催", date(2027, 5, 8)),
    ],
)
def test_a_day_that_stands(when, first):
    assert card(when=when).start_date == first


def test_a_coming_day_before_a_link_is_no_day_of_posting():
    rows = [("5月8日", "春の写真展（5月20日まで）"), ("5月15日", "親子料理教室")]
    records = read("".join(f"<div><p>{day}</p><a href='/{day}'>{name}</a></div>" for day, name in rows))
    assert [record.start_date for record in records] == [date(2027, 5, 8), date(2027, 5, 15)]


@pytest.mark.parametrize(
    "name",
    [
        "セミナー 男性の育児休業",
        "防災講座「もしも断水」",
        "講演会「平成を振り返る」",
        "旧山田家住宅を公開",
        "みんなで考える海のごみ",
        "川の草刈り／自治会",
    ],
)
def test_a_name_that_ends_like_a_notice(name):
    assert card(name).name == name


@pytest.mark.parametrize(
    ("hours", "start"),
    [
        ("ボランティアによる 11:00～11:30", "11:00"),
        ("開場13:00 講演13:30 上映14:30", "13:30"),
        ("17:00～ (開場16:30) 花火開始20:00", "17:00"),
        ("</p><p>10:00～15:00 ※13時以降は混雑します", "10:00"),
    ],
)
def test_a_start_that_stands(hours, start):
    assert f"{card(when=f'5月8日(土) {hours}').start_time:%H:%M}" == start


@pytest.mark.parametrize(
    "words",
    [
        "市内在住の方",
        "【TIGET】にて",
        "春風亭一之輔",
        "図書館員のおすすめ本",
        "会場は変更になる場合があります。",
        "事前予約制にて開催します。",
        "目の前で職人が実演します。",
        "チケットは市民会館で購入できます。",
    ],
)
def test_words_after_the_date_that_are_no_venue(words):
    assert card(more=f"<p>{words}</p>").venue is None


def test_a_room_in_kana_is_no_remark():
    assert card(more="<p>会場：市民会館 このはな</p>").venue == "市民会館 このはな"


def test_a_quoted_theme_is_not_the_name():
    body = paragraphs("「命の大切さ」をテーマに、5月8日(土)に講演会を開催します。")
    assert days_and_names(body, title="みどり会") == [("2027-05-08", "講演会")]


def test_timed_works_among_the_news_are_no_event():
    assert under_news("<a href='/a'>5月8日(土)9:00～12:00 水道メーター交換</a>") == []
