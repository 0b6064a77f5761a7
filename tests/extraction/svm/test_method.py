from datetime import date, time

import pytest

from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.svm.method import svm_records
from extraction.svm.model import shipped_model

EVENTS = [
    ("秋の親子工作教室", "10月3日(日) 14:00～", "市民会館 大ホール"),
    ("第12回ふれあい音楽祭", "10月9日(土) 14:00～", "ひがし小学校グラウンド"),
    ("はじめての俳句講座", "10月16日(土) 14:00～", "中央公民館"),
]
MENU = "<ul><li>ホーム</li><li>サイトマップ</li><li>プライバシーポリシー</li></ul>"


def records(html):
    return svm_records(build_page(parse_html(html, "")), shipped_model(), date(2027, 10, 1))


@pytest.mark.parametrize(
    ("wrapper", "block"),
    [
        ("div", "<div><h3>{0}</h3><p>{1}</p><p>{2}</p></div>"),
        ("div", "<h3>{0}</h3><p>{1}</p><p>{2}</p>"),
        ("p", "{0}<br>{1}<br>{2}<br><br>"),
        ("table", "<tr><td>{1}</td><td>{0}</td><td>{2}</td></tr>"),
    ],
)
def test_a_page_is_cut_into_its_events(wrapper, block):
    found = records(f"{MENU}<{wrapper}>{''.join(block.format(*event) for event in EVENTS)}</{wrapper}>{MENU}")
    assert [(r.name, r.start_date.day, r.start_time, r.venue) for r in found] == [
        (name, day, time(14), venue) for (name, _, venue), day in zip(EVENTS, (3, 9, 16), strict=True)
    ]
    assert [set(record.texts) for record in found] == [set(event) for event in EVENTS]


@pytest.mark.parametrize("html", ["", MENU])
def test_a_page_without_names_has_no_events(html):
    assert records(html) == []


def test_a_page_may_nest_deeper_than_the_stack():
    [record] = records("<div>" * 2000 + "<br>".join(EVENTS[0]))
    assert record.name == EVENTS[0][0]
