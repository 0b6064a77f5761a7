import json
from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import PageRefusedError
from extraction.parsing import parse_html
from extraction.script_data.events import events_in_script
from extraction.script_data.literals import MAX_CHARACTERS, read_literals
from extraction.script_data.sources import data_addresses, inline_events

PAGE = "https://town.example/cal/index.html"
AS_OF = date(2026, 10, 1)
FIFTH, SEVENTH = date(2026, 10, 5), date(2026, 10, 7)
ONE_DAY, TWO_DAYS, A_RUN = [(FIFTH, FIFTH)], [(FIFTH, FIFTH), (SEVENTH, SEVENTH)], [(FIFTH, SEVENTH)]


def read(text, address="/data.json"):
    return events_in_script(text, PAGE, AS_OF, address)


@pytest.mark.parametrize(
    ("days", "spans", "start"),
    [
        ("date: '2026-10-05'", ONE_DAY, None),
        ("date: 20261005, time: '14:00～16:00'", ONE_DAY, time(14)),
        ("opendays: ['2026/10/5', '2026/10/7'], times: ['午前10時00分から正午まで']", TWO_DAYS, time(10)),
        ("kikandays: [{from: '2026/10/05', to: '2026/10/07'}], opendays: []", A_RUN, None),
        ("date_list: [['2026-10-05 00:00:00', '2026-10-07 23:59:59']]", A_RUN, None),
        ("period: ['2026-10-05', '2026-10-07']", A_RUN, None),
        ("startDate: '2026-10-05', endDate: '2026-10-07', start_time: '09:30:00'", A_RUN, time(9, 30)),
        ("start: '2026-10-05', end: '2026-10-08', allDay: true", A_RUN, None),
        ("start: '2026-10-04T23:00:00.000Z'", ONE_DAY, time(8)),
        ("start: {dateTime: '2026-10-05T14:00:00+09:00'}", ONE_DAY, time(14)),
        ("start: 1791176400", ONE_DAY, time(14)),
        ("start: 1791126000000", ONE_DAY, None),
        ("start: new Date(2026, 9, 5, 14, 0)", ONE_DAY, time(14)),
        ("'開催日': '10月5日（月）・7日（水）', '時間': '13時30分～'", TWO_DAYS, time(13, 30)),
        ("date: '2026-09-01T10:11:12', acf: {event_date: '20261005'}", ONE_DAY, None),
        ("updated: '2026-09-01', entry_start: '2026-09-02', day: '2026-10-05', entry_end: '2026-10-07'", ONE_DAY, None),
        ("schedule: [{date: '2026-10-05', time: '10:00'}, {date: '2026-10-07'}]", TWO_DAYS, time(10)),
    ],
)
def test_days_in_any_shape(days, spans, start):
    (record,) = read(f"var data = {{events: [{{eventtitle: '陶芸教室', {days}, place: '3', place2: '公民館',}},]}};")
    assert (record.name, record.spans, record.start_time, record.venue) == ("陶芸教室", spans, start, "公民館")


EVENT = '{"title": "陶芸教室", "date": "2026-10-05", "venue": {"id": 3, "name": "公民館"}, "url": "1.html"}'
UNDATED = EVENT.replace('"date": "2026-10-05", ', "")


@pytest.mark.parametrize(
    "text",
    [
        f"[{EVENT}]",
        f"callback([{EVENT}])",
        f"/* it's [ */ $(function () {{ var quote = /['(]/g; // don't\n const list = [{EVENT}]\n draw(list) }})",
        f"list.push({EVENT});",
        f"window.state = JSON.parse({json.dumps(f'[{EVENT}]')})",
        f'{{"title": "催し", "from": "2026-10-01", "to": "2026-10-31", "items": [{EVENT}]}}',
        f'{{"812": {EVENT}}}',
        f'{{"2026-10-05": [{UNDATED}]}}',
        f'[{{"date": "2026-10-05", "items": [{UNDATED}]}}]',
        '[{"page_name": "陶芸教室", "url": "/cal/1.html", "date_list": [["2026-10-05", "2026-10-05"]],'
        ' "event": {"event_type_name": "講座", "event_place": "公民館"}}]',
    ],
)
def test_data_in_any_wrapping(text):
    found = [(record.name, record.spans, record.venue, record.url) for record in read(text)]
    assert found == [("陶芸教室", ONE_DAY, "公民館", "https://town.example/cal/1.html")]


@pytest.mark.parametrize(
    ("address", "rows"),
    [
        ("/data.json", [("秋まつりを開催します", "2026-09-28"), ("陶芸教室", "2026-09-20")]),
        ("/event/news.json", [("秋まつり", "2026-10-02"), ("陶芸教室", "2026-09-20")]),
        ("/data.json", [("窓口の変更について", "2026-10-03"), ("広報10月号を発行しました", "2026-10-02")]),
        ("/calendar.json", [("燃えるごみ", "2026-10-05"), ("びん・缶", "2026-10-06")]),
        ("/calendar.json", [("スポーツの日", "2026-10-12"), ("休館日", "2026-10-13")]),
    ],
)
def test_news_refuse_days_and_holidays_are_no_events(address, rows):
    assert read(json.dumps([{"title": title, "date": day} for title, day in rows]), address) == []


def test_news_beside_events_is_left():
    news = '{"title": "秋まつり", "date": "2026-09-28"}'
    assert [record.name for record in read(f'{{"news": [{news}], "events": [{EVENT}]}}')] == ["陶芸教室"]


def test_a_name_is_plain_text_and_may_call_the_event_off():
    (record,) = read(
        r"[{title: '【中止】<b>花火</b>&amp;\ud83c\udf86大会\ud800', start: '2026-10-05', url: 'javascript:a()'}]"
    )
    assert (record.name, record.status, record.url) == ("【中止】 花火 &🎆大会", "cancelled", None)


@pytest.mark.parametrize("day", ["05/10/2026", "05.10.2026", "2026-02-30"])
def test_an_ambiguous_or_impossible_day_gives_no_event(day):
    assert read(f"[{EVENT.replace('2026-10-05', day)}]") == []


def test_a_list_cut_short_gives_nothing():
    assert read(f"var events = [{EVENT}, {EVENT[:20]}") == []


@pytest.mark.parametrize(
    "text", ["[" * 100_000, "[" * 300 + "]" * 300, " " * (MAX_CHARACTERS + 1)], ids=["open", "deep", "long"]
)
def test_data_past_a_limit_is_refused(text):
    with pytest.raises(PageRefusedError, match="limit"):
        read(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.recursive(st.text() | st.integers(0, 10**9), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))
)
def test_json_in_a_script_reads_as_itself(value):
    text = json.dumps([value], ensure_ascii=False)
    if "\\" not in text:
        assert read_literals(f"var x = {text};") == [("x", [value])]


def test_a_page_names_its_data():
    page = parse_html(
        f"""<div data-src="a.json"></div><script src="/js/app.js"></script><script>var shown = [{EVENT}];
        $.ajax({{url: "/get/7", dataType: "json", type: "application/json"}}); fetch("b.json?t=" + now);
        fetch(`/c/${{month}}.json`); load(name + ".json") // "old.json"
        </script>""",
        PAGE,
    )
    paths = [address.removeprefix("https://town.example") for address in data_addresses(page, PAGE)]
    assert paths == ["/cal/b.json?t=", "/get/7", "/cal/a.json", "/js/app.js"]
    assert [record.name for record in inline_events(page, PAGE, AS_OF)] == ["陶芸教室"]
