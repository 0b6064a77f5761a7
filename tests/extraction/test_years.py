import json
from datetime import date

import pytest

from extraction.doubts import Doubt
from extraction.reading import read_page
from tests.extraction.reading import URL, days_and_names, page, read


def table(*rows):
    cells = "".join(f"<tr><td>{when}</td><td>{name}</td></tr>" for when, name in rows)
    return f"<table><tr><th>開催日</th><th>行事名</th></tr>{cells}</table>"


def test_last_years_rows_under_this_years_heading_are_checked():
    rows = ("5月3日", "港まつり2027"), ("8月1日", "花火大会"), ("11月1日", "産業祭2026"), ("12月13日", "歳末の市")
    records = read("<h1>令和9年度の行事</h1>" + table(*rows))
    assert [(record.start_date.year, record.check) for record in records] == [
        (2027, None),
        (2027, None),
        (2026, Doubt.DOUBTFUL_YEAR),
        (2027, Doubt.DOUBTFUL_YEAR),
    ]


def test_a_weekday_of_last_year_under_this_years_heading_is_checked():
    records = read("<h1>2027年の行事</h1>" + table(("5月3日(月)", "港まつり"), ("11月1日(日)", "産業祭")))
    assert [(record.start_date.year, record.check) for record in records] == [(2027, None), (2026, Doubt.DOUBTFUL_YEAR)]


def test_a_year_in_the_title_settles_a_date_that_has_none():
    assert days_and_names(table(("5月3日", "港まつり2026"), ("6月1日", "1964東京五輪展"))) == [
        ("2026-05-03", "港まつり2026"),
        ("2027-06-01", "1964東京五輪展"),
    ]


def test_a_fiscal_year_runs_into_the_next():
    records = read("<h2>令和9年度 行事</h2>" + table(("4月10日", "総会"), ("2月3日", "令和9年度 節分祭")))
    assert [(record.start_date, record.check) for record in records] == [
        (date(2027, 4, 10), None),
        (date(2028, 2, 3), None),
    ]


def test_a_years_plan_that_names_no_year_lies_in_one():
    body = table(*((f"{month}月15日", "月次祭") for month in (1, 3, 6, 9, 12)))
    assert {record.start_date.year for record in read(body, as_of=date(2027, 11, 1))} == {2027}


@pytest.mark.parametrize("address", ["cal.cgi?year=2028&month=2", "list_calendar202802.html", "2028/02/index.html"])
def test_the_address_gives_the_month(address):
    body = table(("5日", "雪まつり"), ("12日", "かるた大会"))
    assert days_and_names(body, url=f"https://example.jp/{address}")[0] == ("2028-02-05", "雪まつり")


def test_a_tentative_title_is_checked():
    assert read(table(("5月3日", "港まつり（予定）"), ("6月1日", "朝市")))[0].check == Doubt.TENTATIVE


def markup(**event):
    return f"<script type='application/ld+json'>{json.dumps({'@type': 'Event', **event})}</script>"


def test_markup_adds_a_venue_and_never_overrules_a_day():
    body = table(("5月3日", "港まつり"), ("6月1日", "朝市"))
    body += markup(name="港まつり", startDate="2027-05-03", location={"name": "第一埠頭"})
    body += markup(name="朝市", startDate="1970-01-01", location={"name": "駅前"})
    assert [(str(record.start_date), record.venue) for record in read(body)] == [
        ("2027-05-03", "第一埠頭"),
        ("2027-06-01", None),
    ]


def test_markup_alone_dates_an_event_that_the_page_names_in_japans_time():
    body = "<h1>港まつり</h1>" + markup(name="港まつり", startDate="2027-05-02T23:30:00Z")
    (record,) = read(body + markup(name="見本のイベント", startDate="2027-01-01"))
    assert (str(record.start_date), str(record.start_time)) == ("2027-05-03", "08:30:00")


def test_a_plan_from_april_ends_in_the_next_year():
    rows = "".join(f"<tr><td>{m}</td><td>8</td><td>{name}</td></tr>" for m, name in ((4, "入学式"), (1, "始業式")))
    body = f"<table><tr><th>月</th><th>日</th><th>行事</th></tr>{rows}</table>"
    assert days_and_names(body) == [("2027-04-08", "入学式"), ("2028-01-08", "始業式")]


def test_plain_names_through_the_year_in_order_are_a_plan():
    names = ["泥上げ", "資源回収", "草刈り", "道普請", "虫送り", "雪囲い", "どんど焼き"]
    rows = "".join(f"<p>{month}月9日 {name}</p>" for month, name in enumerate(names, 4))
    reading = read_page(page(rows, "みどり区"), URL, date(2027, 12, 1))
    assert [record.name for record in reading.records] == names


@pytest.mark.parametrize("heading", ["1957年創業、まちの映画館", "最近の演奏会（1995年～）", "since 1999"])
def test_the_year_of_a_founding_is_no_events_year(heading):
    body = f"<h2>{heading}</h2><ul><li>5月8日 春の上映会</li><li>5月15日 親子上映会</li></ul>"
    assert [day for day, _ in days_and_names(body)] == ["2027-05-08", "2027-05-15"]


def test_a_bare_day_whose_weekday_denies_the_month_above_is_in_the_pages():
    rows = "<li>5月30日(日) 美術展</li><li>6月1日(火) 講評会</li><li>19日(水) 介護者のつどい</li>"
    assert days_and_names(f"<ul>{rows}</ul>", as_of=date(2027, 5, 1))[-1] == ("2027-05-19", "介護者のつどい")


def in_lines(*rows):
    return "<ul>" + "".join(f"<li>{when} {name}</li>" for when, name in rows) + "</ul>"


def names_first(*rows):
    return in_lines(*((name, when) for when, name in rows))


def days_and_checks(body):
    return [(str(record.start_date), record.check) for record in read(body)]


LAYOUTS = pytest.mark.parametrize("layout", [table, in_lines, names_first])


@LAYOUTS
@pytest.mark.parametrize("heading", ["行事", "2027年の行事", "令和9年度の行事"])
@pytest.mark.parametrize("name", ["令和10年度入園説明会", "2028年度新卒採用セミナー", "令和8年度決算報告会"])
def test_the_year_that_an_event_is_about_does_not_date_it(layout, heading, name):
    body = f"<h2>{heading}</h2>" + layout(("5月3日", name), ("6月1日", "朝市"))
    assert days_and_checks(body) == [("2027-05-03", None), ("2027-06-01", None)]


@LAYOUTS
@pytest.mark.parametrize("heading", ["行事", "2027年の行事"])
@pytest.mark.parametrize(
    "name", ["2026年～2027年 冬の写真展", "2025年と2026年をふりかえる写真展", "2026-2027 冬の写真展"]
)
def test_a_title_with_two_years_dates_nothing(layout, heading, name):
    body = f"<h2>{heading}</h2>" + layout(("5月3日", name), ("6月1日", "朝市"))
    assert days_and_checks(body) == [("2027-05-03", None), ("2027-06-01", None)]


def test_an_entrance_ceremony_is_in_its_year():
    assert days_and_names(table(("4月8日", "令和8年度入学式"), ("6月1日", "朝市")))[0][0] == "2026-04-08"


@LAYOUTS
def test_a_titles_year_that_puts_off_a_near_day_is_checked(layout):
    body = layout(("5月3日", "2028年の暦を作る会"), ("6月1日", "朝市"))
    assert days_and_checks(body) == [("2028-05-03", Doubt.DOUBTFUL_YEAR), ("2027-06-01", None)]


@pytest.mark.parametrize("layout", [table, in_lines])
def test_a_months_heading_in_full_outranks_a_titles_year(layout):
    body = "<h2>2027年5月</h2>" + layout(("3日", "令和8年度優秀作品展"), ("9日", "朝市"))
    assert days_and_checks(body) == [("2027-05-03", None), ("2027-05-09", None)]


def test_a_pages_title_may_be_about_next_years_entrants():
    body = table(("7月3日", "オープンキャンパス"), ("8月1日", "体験授業"))
    assert days_and_names(body, title="2028年度入試 イベント日程")[0][0] == "2027-07-03"


def test_a_year_in_wide_figures_counts():
    assert days_and_names(table(("5月3日", "港まつり２０２６"), ("6月1日", "朝市")))[0][0] == "2026-05-03"


def test_january_under_a_new_years_heading_is_in_that_year():
    december, january = in_lines(("5日", "餅つき大会"), ("9日", "音楽会")), in_lines(("5日", "新年会"), ("9日", "初釜"))
    body = f"<h2>2027年</h2><h3>12月</h3>{december}<h2>2028年</h2><h3>1月</h3>{january}"
    assert [day for day, _ in days_and_names(body)] == ["2027-12-05", "2027-12-09", "2028-01-05", "2028-01-09"]


@pytest.mark.parametrize("tab", ["<button>{}</button>", "<li>{}</li>"])
def test_of_months_in_a_row_the_page_shows_the_one_with_a_year(tab):
    tabs = "".join(map(tab.format, ("4月", "2027年5月", "6月")))
    body = f"<div>{tabs}</div>" + table(("8日", "朝市"), ("15日", "音楽会"))
    assert days_and_names(body) == [("2027-05-08", "朝市"), ("2027-05-15", "音楽会")]


def test_of_months_in_a_row_the_page_shows_the_marked_one():
    tabs = "<ul><li class='is-active'>5月</li><li>6月</li><li>7月</li></ul>"
    assert days_and_names(tabs + table(("8日", "朝市"), ("15日", "音楽会")))[0] == ("2027-05-08", "朝市")


def test_a_row_of_all_months_does_not_overrule_the_address():
    tabs = "".join(f"<li>{month}月</li>" for month in range(1, 13))
    body = f"<ul>{tabs}</ul>" + table(("8日", "朝市"), ("15日", "音楽会"))
    assert days_and_names(body, url="https://example.jp/2027/05/")[0] == ("2027-05-08", "朝市")


def test_months_with_nothing_on_are_no_row_of_buttons():
    body = "<div><h3>4月</h3><h3>5月</h3><h3>6月</h3><p>8日 朝市</p><p>15日 音楽会</p></div>"
    assert days_and_names(body) == [("2027-06-08", "朝市"), ("2027-06-15", "音楽会")]


def test_the_year_in_an_undated_cards_title_stays_in_that_card():
    body = "<article><h3><a href='/1'>映画祭2024の記録</a></h3></article>" + table(
        ("5月3日", "朝市"), ("6月1日", "音楽会")
    )
    assert days_and_checks(body) == [("2027-05-03", None), ("2027-06-01", None)]


@pytest.mark.parametrize(
    "heading",
    [
        "<h2>令和9年度 市民講座のご案内</h2><p>各講座とも無料です。</p><h2>後期</h2>",
        "<h2>令和9年度版 行事予定</h2>",
        "<p><b>2027年度 市民講座</b></p>",
    ],
)
def test_a_plans_year_holds_past_its_own_heading(heading):
    assert days_and_names(heading + in_lines(("1月15日", "陶芸教室"), ("2月5日", "星空観察会")))[0][0] == "2028-01-15"


def test_a_reports_year_ends_with_its_section():
    past, coming = (
        in_lines(("5月3日", "朝市"), ("6月1日", "音楽会")),
        in_lines(("7月3日", "写真展"), ("8月1日", "合唱祭")),
    )
    body = f"<h2>令和8年度の行事報告</h2>{past}<h2>今後の予定</h2>{coming}"
    assert days_and_names(body)[-1] == ("2027-08-01", "合唱祭")


def test_a_plain_line_with_an_events_word_may_head_a_month():
    body = "<p>5月の予定</p>" + in_lines(("8日", "朝市"), ("15日", "音楽会"))
    body += "<p>6月の子育て教室</p>" + in_lines(("5日", "陶芸教室"), ("12日", "写真展"))
    assert [day[5:] for day, _ in days_and_names(body)] == ["05-08", "05-15", "06-05", "06-12"]


def test_each_months_tab_heads_its_own_panel():
    tabs = "".join(f"<li><a href='#m{month}'>{month}月</a></li>" for month in (5, 6, 7))
    panels = f"<div>{in_lines(('8日', '朝市'), ('15日', '音楽会'))}</div>" * 3
    found = days_and_names(f"<ul>{tabs}</ul><div>{panels}</div>")
    assert [day[5:] for day, _ in found] == ["05-08", "05-15", "06-08", "06-15", "07-08", "07-15"]


@pytest.mark.parametrize(("as_of", "year"), [(date(2027, 11, 20), 2027), (date(2027, 12, 20), 2028)])
def test_a_plan_from_january_to_may_is_the_next_years_in_december(as_of, year):
    body = table(*((f"{month}月15日", "月次祭") for month in range(1, 6)))
    assert {record.start_date.year for record in read(body, as_of=as_of)} == {year}


def test_a_year_in_brackets_is_the_days_own():
    assert days_and_names(in_lines(("【2026年】5月3日", "朝市"), ("【2026年】6月1日", "音楽会")))[0][0] == "2026-05-03"


def test_february_above_december_is_the_same_winters():
    body = table(("2月23日", "盆栽展"), ("2月11日", "将棋講座"), ("12月14日", "料理教室"))
    assert [record.start_date.year for record in read(body, as_of=date(2027, 12, 1))] == [2028, 2028, 2027]
