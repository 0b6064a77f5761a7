"""The shapes of address that Japanese municipal and tourist sites use."""

from datetime import date, time
from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scrapy import Request

from crawler.links.leads import Kind, Lead, find_leads
from crawler.links.scope import is_on_site, page_key
from extraction.dates.schedule import Schedule, Session
from extraction.links import Link
from extraction.records import Record

SITE = "https://town.example"
AS_OF = date(2026, 10, 5)
NOVEMBER = date(2026, 11, 1)


def leads(page, *links, records=(), is_detail=False, rel="", in_record=False):
    found = [Link(urljoin(SITE + page, address), text, rel, in_record) for text, address in links]
    return find_leads(SITE + page, AS_OF, records, found, is_detail=is_detail)


@pytest.mark.parametrize(
    ("page", "text", "address"),
    [
        ("/event/", "次へ", "index.p2.html"),
        ("/event/", "2", "index.p2.html"),
        ("/event/", "3ページ目", "page/3/"),
        ("/event", "»", "/event/page/2"),
        ("/event/index.html", "次の20件 ＞", "index_1_2_0______.html"),
        ("/event/index.html", "２", "index_2.html"),
        ("/event.php", "Next", "?start=20"),
        ("/events/", "もっと見る", "more.html"),
        ("/cgi-bin/event/index.cgi", "[2]", "?page=2"),
        ("/cgi-bin/cal_month.cgi", "次のページへ", "?year=2026&month=10&page=2"),
        ("/event/list", "次へ", "?from=2026-10-05&page=2"),
        ("/calendar/202610/list.html", "2", "list.p2.html"),
        ("/week/", "次の週", "?date=2026-10-12"),
    ],
)
def test_further_pages(page, text, address):
    assert leads(page, (text, address)) == [Lead(Kind.PAGE, urljoin(SITE + page, address))]


def test_rel_next_needs_no_words():
    assert leads("/event/", ("古い投稿", "b.html"), rel="next") == [Lead(Kind.PAGE, f"{SITE}/event/b.html")]


@pytest.mark.parametrize(
    ("page", "text", "address"),
    [
        ("/cgi-bin/event_cal_multi/calendar.cgi", "次の月へ", "?type=2&year=2026&month=11"),
        ("/calendar/index.php", "翌月", "?dsp=1&y=2026&m=11&d=1"),
        ("/calendar/index.php", "", "?dsp=1&y=2026&m=11&d=1"),
        ("/calendar/list_calendar.html", "11月", "list_calendar202611.html"),
        ("/event2/curr.html", "＞", "202611.html"),
        ("/event2d/event_list.php", "次へ", "?ev=2&mon=202611"),
        ("/calendar/", "11", "202611/list.html"),
        ("/calendar/2026/10/", "NOV", "../11/index.html"),
        ("/event/", "2026.11", "?event-yearmonth[]=2026_11"),
        ("/event/", "来月のイベント", "/cgi-bin/cal.cgi?date=2026-11-05"),
        ("/event/", "令和８年１１月", "nov.html"),
        ("/event/", "11月の行事予定", "nov.html"),
    ],
)
def test_other_months(page, text, address):
    ((kind, day),) = ((lead.kind, lead.day) for lead in leads(page, (text, address)))
    assert (kind, day) == (Kind.MONTH, NOVEMBER)


def test_a_month_without_a_year_is_near_the_pages_own():
    found = leads("/event/", ("9月", "sep.html"), ("1月", "jan.html"), ("翌月", "?k=f3a9"))
    assert [lead.day for lead in found] == [date(2026, 9, 1), date(2027, 1, 1), None]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("5", "?type=3&year=2026&month=11&day=5"),
        ("1", "?y=2026&m=11&d=1"),
        ("5", "20261105/"),
        ("5", "2026/11/05/"),
        ("5", "day5.html"),
        ("翌日", "?days=20261006"),
        ("講座・教室", "?year=2026&month=11&event_category=3"),
        ("子育て", "2026/11/index_kosodate"),
        ("", "2026/11/matsuri.html"),
        ("1", "?page=1"),
        ("前へ", "?page=4"),
        ("次へ", "next.pdf"),
        ("11月", "202611.PDF"),
        ("次へ", "https://other.example/calendar/?page=2"),
        ("次へ", "/someone-else/"),
        ("次世代育成支援", "plan.html"),
        ("11月3日 文化祭", "bunkasai.html"),
    ],
)
def test_links_that_are_left(text, address):
    assert leads("/calendar/", (text, address)) == []


def test_of_several_views_of_a_month_the_plainest_is_taken_and_days_are_not_walked():
    links = [
        ("11月", "?y=2026&m=11&cat=3"),
        ("", "?y=2026&m=11&dsp=2"),
        ("翌月", "?y=2026&m=11"),
        ("次へ", "?date=20261006"),
    ]
    assert leads("/cal/?y=2026&m=10", *links) == [Lead(Kind.MONTH, f"{SITE}/cal/?y=2026&m=11", NOVEMBER)]


def test_the_next_article_is_no_further_page():
    assert leads("/event/12.html", ("次へ", "13.html"), is_detail=True) == []
    assert leads("/event/", ("もっと見る", "13.html"), in_record=True) == []


@pytest.mark.parametrize(
    ("start", "venue", "is_needed"), [(None, "公民館", True), (time(10), None, True), (time(10), "公民館", False)]
)
def test_an_events_own_page_is_needed_for_its_time_or_venue_or_else_near_its_day(start, venue, is_needed):
    schedule = Schedule((Session(AS_OF, NOVEMBER, start),), start)
    record = Record("陶芸教室", schedule, venue=venue, url=f"{SITE}/1.html")
    assert leads("/event/", records=[record]) == [Lead(Kind.DETAIL, record.url, NOVEMBER, None if is_needed else AS_OF)]


PIECES = (
    "/ ? & = % . @ : [ \\ year= month= d= page= 2026 0000 9999 13 00 2 ² ٣ 令和 年 月 次へ 翌月 %FF %00 \x00 \ud800"
)
scraps = st.lists(st.sampled_from(PIECES.split()), max_size=8).map("".join)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(["次へ", "翌月", ""]) | scraps, scraps)
def test_whatever_a_link_holds_a_lead_can_be_requested_and_is_on_the_site(text, tail):
    for lead in find_leads(
        f"{SITE}/", AS_OF, [], [Link(SITE + tail, text), Link(f"{SITE}/{tail}", text)], is_detail=False
    ):
        assert is_on_site(Request(lead.url).url, SITE)
        assert page_key(lead.url).startswith("town.example")
