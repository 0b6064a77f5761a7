"""Reads a scrap of HTML as a page, for the tests of extraction."""

from datetime import date

from moyooshi import extract_events

AS_OF = date(2027, 4, 1)
URL = "https://town.example.jp/event/index.html"


def page(body, title="イベント情報"):
    return f"<html><head><title>{title}</title></head><body>{body}</body></html>"


def paragraphs(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def read(body, title="イベント情報", url=URL, as_of=AS_OF):
    return extract_events(page(body, title), url, as_of)


def days_and_names(body, **options):
    return [(str(record.start_date), record.name) for record in read(body, **options)]


def card(name="春の音楽会", when="2027年5月8日(土) 14:00～16:00", more="", **options):
    """The record of one card, in a list with two plain ones."""
    records = read(
        f"<ul><li><h3>{name}</h3><p>{when}</p>{more}</li>"
        "<li><h3>親子工作教室</h3><p>2027年6月5日(土)</p></li>"
        "<li><h3>星空観察会</h3><p>2027年6月12日(土)</p></li></ul>",
        **options,
    )
    assert [record.name for record in records[1:]] == ["親子工作教室", "星空観察会"]
    return records[0]


OLD_NEWS = "".join(
    f"<li><time>2027年3月{day}日</time><a href='/{day}'>{title}</a></li>"
    for day, title in [(19, "広報を掲載しました"), (12, "職員の募集について"), (5, "駐車場の工事について")]
)


def under_news(post, title="みどり会"):
    return days_and_names(f"<h2>お知らせ</h2><ul><li><time>2027年3月20日</time>{post}</li>{OLD_NEWS}</ul>", title=title)


def two_rows(header, row):
    cells = "".join(f"<th>{cell}" for cell in header.split())
    return read(f"<table><tr>{cells}<tr>{row.format(8, '春の射会')}<tr>{row.format(15, '夏の射会')}</table>")
