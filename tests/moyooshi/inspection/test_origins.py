import pytest

from tests.moyooshi.inspection.pages import EVENTS, MARKUP, account, calendar


def origins(body, number=1, **options):
    return {origin.field: origin for origin in account(body, **options).records[number - 1].origins}


def test_fields_are_traced_to_captions_and_cues():
    assert {field: origin.source for field, origin in origins(EVENTS).items()} == {
        "name": "cues: heading, event word, link",
        "date": "the caption 「日時」",
        "year": "nearness to 2027-04-01",
        "time": "beside the date",
        "venue": "the caption 「会場」",
        "fee": "the caption 「料金」",
        "url": "a link in the block",
    }


def test_a_date_in_full_borrows_nothing():
    assert not {"year", "month"} & set(origins(EVENTS, 2))


@pytest.mark.parametrize(
    ("above", "options", "source", "words"),
    [
        ("<h2>2027年5月</h2>", {}, "a heading above", "2027年5月"),
        ("", {"title": "2027年5月のイベント"}, "the page's title", "2027年5月のイベント"),
        ("", {"url": "https://example.jp/?year=2027&month=5"}, "the page's address", "year=2027&month=5"),
        ("<h2>2027年5月</h2>", {"url": "https://example.jp/?year=2027&month=5"}, "a heading above", "2027年5月"),
        ("<h2>2027年5月</h2>", {"title": "2026年4月のイベント"}, "a heading above", "2027年5月"),
    ],
)
def test_an_omitted_month_and_year_name_their_giver(above, options, source, words):
    found = origins(above + calendar(), **options)
    assert [(found[part].source, words in found[part].words) for part in ("month", "year")] == [(source, True)] * 2


def test_the_month_and_the_year_may_come_from_different_headings():
    found = origins(f"<h1>2027年のイベント</h1><h2>12月</h2>{calendar()}<h2>1月</h2>{calendar()}", 4)
    assert (found["year"].words, found["month"].words) == ("2027年のイベント", "1月")


def test_a_heading_gets_no_credit_for_a_year_that_the_weekday_overruled():
    last_years = calendar().replace("日</td>", "日(金)</td>")
    assert origins(f"<h2>2027年5月</h2>{last_years}")["year"].source == "its weekday, which does not fit 2027"


def test_a_month_may_come_from_the_row_above():
    assert origins(calendar(("5月8", 15, 22)), 2)["month"].source == "the other dates of its list"


def test_a_record_may_come_from_markup_alone():
    found = origins(f"{MARKUP}<p>星空観察会</p>")
    assert {field: origin.source for field, origin in found.items()} == dict.fromkeys(
        ["name", "date", "venue"], "schema.org markup"
    )


def test_markup_may_give_one_field():
    found = origins(f"{MARKUP}<h1>星空観察会</h1><p>日時：2027年6月12日(土)</p>")
    assert (found["date"].source, found["venue"].source) == ("the caption 「日時」", "schema.org markup")
