import pytest

from extraction.dates import Kind, Role, may_hold_date, scan
from tests.extraction.dates.notation import read


@pytest.mark.parametrize(
    "text",
    [
        "申込期間：9月1日～20日 日\u3000時：10月3日",
        "10月3日(土) 申込締切 9月25日(金)",
        "締切 9月25日 10月3日",
        "9月25日締切 10月3日開催",
        "10月3日 9月25日までに電話でお申し込みください",
        "10月3日 9月1日10時発売",
        "10月3日 オンデマンド配信：10月10日～31日",
        "10月3日、公民館で。9月12日から電話か窓口で。",
        "10月3日 9月1日午前9時から電話で受付",
        "10月3日 雨天の場合は4日(日)に延期",
        "10月3日(予備日4日)",
        "10月3日 休 館 日 10月5日",
        "更新日:2026年9月1日 10月3日(土)",
        "2026年9月1日更新 10月3日(土)",
        "チケット発売9月5日(土)10:00 公演10月3日(土)",
        "10月3日 販売日時：9/1(火)12:00",
        "10月3日 当選発表9月25日",
        "10月3日 整理券配布 9月25日",
        "10月3日 キャンセルは9月30日まで",
        "10月3日 搬入10月2日 搬出10月5日",
        "10月3日 前回は9月5日",
    ],
)
def test_other_days_are_not_the_events(text):
    assert read(text) == "10/3"


@pytest.mark.parametrize(
    "text",
    [
        "10月3日 申込受付中",
        "10月3日申込はこちら",
        "10月3日 雨天順延",
        "10月3日おはなし会",
        "10月3日更新講習",
        "10月3日に行う講座の申込",
        "前売2,000円 10月3日",
        "CD発売イベント 10月3日",
        "参加者募集 10月3日",
    ],
)
def test_a_cue_word_in_a_title_or_badge_takes_no_day(text):
    assert read(text) == "10/3"


def test_mentions_quote_the_original_text():
    text = "㈱𠮷田【日時】１０月３日（土）から５日まで　開場９時　１０時～　締切：９／２５　休館：毎週月曜"
    assert [(text[m.start : m.end], m.kind, m.role) for m in scan(text).mentions] == [
        ("１０月３日（土）から５日まで", Kind.DAY, Role.EVENT),
        ("９時", Kind.TIME, Role.DOORS),
        ("１０時～", Kind.TIME, Role.EVENT),
        ("９／２５", Kind.DAY, Role.DEADLINE),
        ("毎週月曜", Kind.RULE, Role.CLOSED),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("令和6年度", (Kind.YEAR, 2024, None, True, False)),
        ("2026.10", (Kind.MONTH, 2026, 10, False, False)),
        ("5月上旬", (Kind.MONTH, None, 5, False, False)),
        ("3(土)", (Kind.BARE_DAY, None, None, False, True)),
        ("R8.11.30(月)～12.2", (Kind.DAY, 2026, 11, False, True)),
    ],
)
def test_a_mention_tells_what_it_states(text, expected):
    [mention] = scan(text).mentions
    assert (mention.kind, mention.year, mention.month, mention.fiscal, mention.has_weekday) == expected


@pytest.mark.parametrize("text", ["お金の話 全3回", "水の遺跡2", "平日も2コース", "2か月で"])
def test_a_weekday_letter_in_prose_is_no_mention(text):
    assert scan(text).mentions == []


@pytest.mark.parametrize("text", ["成人の日", "(3)日：", "月日"])
def test_a_lone_weekday_letter_beside_a_date_is_no_rule(text):
    assert [mention.kind for mention in scan(f"2018.04.01 {text} 10:00").mentions] == [Kind.DAY, Kind.TIME]


@pytest.mark.parametrize("text", ["前売2,500円", "TEL 03-2012-3456", "第3回 定員20名", "〒100-0001", "約2時間"])
def test_figures_that_are_no_date_are_turned_away_at_once(text):
    assert not may_hold_date(text)
