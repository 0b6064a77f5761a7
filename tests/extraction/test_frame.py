import pytest

from extraction.frame import Skeleton, find_frame
from extraction.page import build_page
from extraction.parsing import parse_html

MENU = "<ul><li><a>ホーム</a><li><a>催し</a><li><a>交通</a></ul>"
TEASERS = "<h2>おすすめ</h2><ul><li><a>8月1日 花火</a><li><a>9月2日 月見</a></ul>"
ADDRESS = "<p>青葉町1-2-3</p><p>青葉町役場</p>"
EXHIBITION = "<li><a>郷土の土器展</a> 4月1日～9月30日</li>"
VENUE = "<dl><dt>会場<dd><a>青葉ホール</a><dt>時間<dd>14:00</dl>"


def page_of(html):
    return build_page(parse_html(html, "https://example.jp/"))


def framed(pages):
    """For each page, the text that is frame."""
    pages = [page_of(html) for html in pages]
    frame = find_frame(map(Skeleton, pages))
    return [" ".join(text.text for a, b in frame.mask_of(Skeleton(page)) for text in page.texts[a:b]) for page in pages]


def article(number):
    return f"<h1>第{number}回 音楽会</h1><p>{number}月3日</p><p>{f'{number}人の奏者が演奏します。' * 4}</p>"


def marked(content):
    return (
        f"<header>{MENU}</header><div><div>{content}</div><div id=side>{TEASERS}</div></div><footer>{ADDRESS}</footer>"
    )


def unmarked(content):
    return f"<table><tr><td>{MENU}<td>{content}<td>{TEASERS}</table><div>{ADDRESS}</div>"


WHOLE_FRAME = "ホーム 催し 交通 おすすめ 8月1日 花火 9月2日 月見 青葉町1-2-3 青葉町役場"
either_layout = pytest.mark.parametrize("layout", [marked, unmarked])


@either_layout
@pytest.mark.parametrize("content", ["{}" + VENUE, "<div>{}</div><div>" + VENUE + "</div>"])
def test_menus_teasers_and_the_address_are_frame_but_a_venue_that_every_page_repeats_is_not(layout, content):
    assert framed([layout(content.format(article(number))) for number in range(1, 6)]) == [WHOLE_FRAME] * 5


@either_layout
@pytest.mark.parametrize(
    "calendar",
    [
        "<h1>{month}月</h1><ul>" + EXHIBITION + "{events}</ul>",
        "<div><h1>{month}月</h1><ul>{events}</ul></div><section><ul>" + EXHIBITION * 3 + "</ul></section>",
        "<h1>{month}月</h1><table><tr class=header><th>日<th>催し<tr><td>{month}月1日<td><ul>{events}</ul></table>",
    ],
    ids=["in the list", "in a section of its own", "column names"],
)
def test_what_every_month_of_a_calendar_repeats_is_not_frame(layout, calendar):
    events = ["".join(f"<li><a>{month}月{day}日 おはなし会</a>" for day in range(1, 6)) for month in range(4, 9)]
    pages = [calendar.format(month=month, events=listed) for month, listed in enumerate([*events, ""], start=4)]
    *busy_months, empty_month = framed(map(layout, pages))
    assert busy_months == [WHOLE_FRAME] * 5
    assert empty_month in (WHOLE_FRAME, "")


@either_layout
@pytest.mark.parametrize("difference", ["", "<p>{}件目の閲覧</p>"], ids=["identical", "with a counter"])
@pytest.mark.parametrize("other_pages", [0, 4])
def test_the_same_list_at_several_addresses_is_not_frame(layout, difference, other_pages):
    copies = [layout(f"<ul>{EXHIBITION * 3}</ul>{difference.format(number)}") for number in range(5)]
    assert set(framed(copies + [layout(article(number)) for number in range(other_pages)])) <= {WHOLE_FRAME, ""}


@pytest.mark.parametrize("count", [2, 3])
def test_a_very_small_site_has_only_the_frame_that_it_marks(count):
    assert framed([marked(article(number) + VENUE) for number in range(count)]) == [WHOLE_FRAME] * count
    assert framed([unmarked(article(number) + VENUE) for number in range(count)]) == [""] * count


def test_one_page_has_no_frame():
    assert framed([marked(article(1))]) == [""]


@pytest.mark.parametrize(
    "content",
    [
        "<article>{article}<footer>" + VENUE + "</footer></article>",
        "{article}<aside><p>{number}月3日</p><p><a>地図</a><a>申込</a></p>" + VENUE + "</aside>",
        "{article}<div class=card-footer>" + VENUE + "</div>",
    ],
)
def test_an_events_own_footer_or_side_box_is_not_frame(content):
    pages = [marked(content.format(article=article(number), number=number)) for number in range(5)]
    assert framed(pages) == [WHOLE_FRAME] * 5


def test_breadcrumbs_do_not_hide_the_frame_around_them():
    pages = [f"<div><p><a>上へ</a> &gt; {number}</p>{unmarked(article(number))}</div>" for number in range(5)]
    assert all(WHOLE_FRAME in frame for frame in framed(pages))


def test_a_footer_that_unclosed_tags_leave_inside_the_article_is_frame():
    pages = [f"<article>{article(number)}<div>{ADDRESS}<p>© 青葉町</p></div>" for number in range(2)]
    assert framed(pages) == ["青葉町1-2-3 青葉町役場 © 青葉町"] * 2


def test_the_order_of_pages_does_not_matter():
    summaries = [Skeleton(page_of(layout(article(n)))) for n in range(4) for layout in (marked, unmarked)]
    assert find_frame(summaries) == find_frame(reversed(summaries))


def test_pages_deeper_than_the_stack():
    assert framed(["<div>" * 2000 + marked(article(number)) for number in range(4)]) == [WHOLE_FRAME] * 4
