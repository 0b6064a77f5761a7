from base64 import b64encode
from hashlib import sha256
from html import escape

from lxml import html

from moyooshi.inspection.coloured_page import coloured_page
from tests.moyooshi.inspection.pages import ANNOUNCING_NEWS, EVENTS, MARKUP, NEWS, account, calendar


def coloured(body, **options):
    return html.document_fromstring("".join(coloured_page(account(body, **options))))


def marks(element):
    return [(mark.get("data-field"), mark.text.strip()) for mark in element.iter("mark")]


def test_a_records_fields_are_marked_by_name_and_are_in_the_legend():
    document = coloured(EVENTS)
    found = marks(document.get_element_by_id("record-1"))
    assert found == [
        ("name", "春の音楽会"),
        ("date", "5月8日(土)"),
        ("time", "14:00～"),
        ("venue", "市民会館"),
        ("fee", "500円"),
    ]
    assert dict(found).keys() <= dict(marks(document.find_class("legend")[0])).keys()


def test_the_opening_of_the_doors_is_not_marked_as_the_time():
    record = coloured(EVENTS.replace("14:00～", "開場13:30 開演14:00")).get_element_by_id("record-1")
    assert [words for field, words in marks(record) if field == "time"] == ["14:00"]


def test_the_heading_that_gave_the_month_is_marked():
    assert marks(coloured(f"<h2>2027年5月</h2>{calendar()}").find("body/section")) == [("month", "2027年5月")]


def test_every_line_is_shown_once_and_in_order():
    body = f"<nav>ホーム</nav>{EVENTS}{ANNOUNCING_NEWS}"
    shown = [line.text_content() for line in coloured(body).iterfind("body/section/div/p")]
    assert shown == [line.text for line in account(body).lines]


def test_a_dropped_region_is_shown_with_its_reason():
    region = coloured(EVENTS + NEWS).get_element_by_id("region-2")
    assert "dropped: the signs are against it (under a heading of news" in region.findtext("h3")
    assert "窓口の変更について" in region.text_content() and not marks(region)


def test_a_row_that_gave_no_record_says_why():
    rows = calendar().replace("15日</td><td>第1回 工作教室", "15日</td><td>休館日")
    row = coloured(f"<h2>2027年5月</h2>{rows}").get_element_by_id("region-1")
    assert row.findtext("h3") == "Region 1, left out: no name or day of an event" and "休館日" in row.text_content()


def test_a_record_from_markup_alone_is_shown():
    assert "schema.org markup" in coloured(f"{MARKUP}<p>星空観察会</p>").get_element_by_id("record-1").text_content()


def test_nothing_of_the_sites_is_carried_over_but_its_text():
    tag = '"><script>alert(1)</script>'
    active = (
        "<style>p{color:red}</style><script src='https://example.jp/a.js'></script><iframe src='/f'></iframe>"
        f"<img src='/a.png' alt='{escape(tag)}' onerror='alert(1)'><a href='javascript:alert(1)'>戻る</a>"
    )
    events = EVENTS.replace("春の", escape(tag)).replace("これから", escape(tag)).replace("events", "<i>")
    document = coloured(active + events + NEWS.replace("窓口", escape(tag)), title=escape(f"</title>{tag}"))
    assert tag in document.get_element_by_id("record-1").text_content()
    assert {element.tag for element in document.body.iterdescendants()} <= {
        *("h1", "h2", "h3", "p", "div", "span", "section", "mark", "details", "summary"),
        *("table", "tr", "th", "td", "a", "b", "br"),
    }
    assert [element.tag for element in document.head] == ["meta", "meta", "meta", "title", "style"]
    attributes = {name for element in document.body.iter() for name in element.attrib}
    assert attributes <= {"lang", "class", "id", "href", "data-field", "open"}
    assert set(document.xpath("//@href")) <= {f"#{name}" for name in document.xpath("//@id")}


def test_the_policy_allows_only_the_files_own_style():
    document = coloured(EVENTS)
    digest = b64encode(sha256(document.findtext("head/style").encode()).digest()).decode()
    assert document.xpath("//meta[@http-equiv='Content-Security-Policy']/@content") == [
        f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    ]
