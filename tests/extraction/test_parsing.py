import pytest

from extraction.limits import MAX_DEPTH, MAX_PAGE_BYTES
from moyooshi import PageRefusedError, extract_events
from tests.extraction.reading import AS_OF, URL, page

LIST = "<ul><li>5月8日(土) 春の音楽会を市民会館で楽しむ集い</li><li>5月15日(土) 親子で参加できる工作教室</li></ul>"
NAMES = ["春の音楽会を市民会館で楽しむ集い", "親子で参加できる工作教室"]


def names(html):
    return [record.name for record in extract_events(html, URL, AS_OF)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "euc-jp", "utf-16"])
def test_an_undeclared_encoding_is_read(encoding):
    assert names(page(LIST).encode(encoding)) == NAMES


def test_text_may_open_with_an_xml_declaration():
    assert names('<?xml version="1.0" encoding="Shift_JIS"?>' + page(LIST)) == NAMES


def test_what_follows_an_early_end_of_the_document_is_read():
    assert names(page("<p>ようこそ</p>") + LIST) == NAMES


def test_a_page_that_never_closes_its_tags_is_read_to_its_end():
    assert names(page("<div>" * (MAX_DEPTH - 10) + LIST)) == NAMES


def test_a_page_nested_past_the_limit_is_refused_by_name():
    with pytest.raises(PageRefusedError, match="nesting limit"):
        names(page("<div>" * (MAX_DEPTH + 10) + LIST))


def test_a_page_past_the_size_limit_is_refused_by_name():
    with pytest.raises(PageRefusedError, match="size limit"):
        names(page(LIST).encode() + b" " * MAX_PAGE_BYTES)


@pytest.mark.parametrize("html", ["", b"", " ", "<!-- -->", b"\x00\xff\xfe", "\ud800", "<script>", "<frameset>"])
def test_a_page_with_nothing_to_read_has_no_events(html):
    assert names(html) == []


@pytest.mark.parametrize("tag", ["main", "article", "section", "my-app"])
@pytest.mark.parametrize("head", ["<meta charset=utf-8>", "<html><head><title>行事</title>"])
def test_a_page_may_leave_out_its_body_tag(head, tag):
    assert names(f"{head}<{tag}>{LIST}</{tag}>") == NAMES


def test_a_title_is_found_after_a_stray_tag_has_ended_the_head():
    html = "<head><div></div><title>春の朝市 | みどり会</title></head><p>日時：5月8日(土) 9時</p>"
    assert names(html) == ["春の朝市"]
