"""A page is not read again without its frame if its reading relied on none of it. That must never change a record."""

from datetime import date
from pathlib import Path
from random import Random

import pytest

from crawler.reliance import Reliance
from extraction.reading import read_page
from extraction.svm.model import shipped_model

SHARED = Path(__file__).parents[3] / "shared"
FOLDERS = (Path(__file__).parents[1] / "extraction" / "pages", SHARED / "sites" / "shrine", SHARED / "templates")
PAGES = sorted(page for folder in FOLDERS for page in folder.rglob("*.html"))
EVENTS = "<ul><li>5月3日(日) 春の朝市</li><li>5月9日(土) 14:00 親子コンサート</li></ul>"


def read(html, mask=()):
    return read_page(html, "https://example.jp/a/", date(2026, 4, 1), model=shipped_model(), mask=list(mask))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.stem}")
def test_masking_what_was_not_relied_on_changes_no_record(page):
    whole = read(page.read_bytes())
    reliance = Reliance(whole)
    spare = [(n, n + 1) for n in range(len(whole.page.texts)) if not reliance.is_on([(n, n + 1)])]
    for mask in (spare, sorted(Random(0).sample(spare, len(spare) // 2))):
        masked = read(page.read_bytes(), mask)
        assert (masked.records, masked.is_detail) == (whole.records, whole.is_detail)


@pytest.mark.parametrize(
    ("header", "is_relied_on"),
    [
        ('<a href="/kurashi">くらし</a>', False),
        ("<p>青葉町役場</p>", False),
        ("<nav><h2>メニュー</h2></nav>", False),
        ("<h2>2025年度</h2>", True),
        ("<p>8月1日 花火大会</p>", True),
        ("<p>会場</p>", True),
    ],
)
def test_dates_headings_and_captions_are_relied_on_but_not_a_menu(header, is_relied_on):
    assert Reliance(read(f"<div>{header}</div><main>{EVENTS}</main>")).is_on([(0, 1)]) == is_relied_on


def test_a_line_that_could_be_a_lone_date_s_title_is_relied_on():
    assert Reliance(read("<p>春の朝市</p><p>5月3日(日) 10:00</p>")).is_on([(0, 1)])
