from datetime import date

import pytest

from extraction.dates import read_dates
from tests.extraction.dates.notation import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2月11日", "2027/2/11"),
        ("8月1日", "8/1"),
        ("5月10日", "2027/5/10 DOUBTFUL_YEAR"),
        ("5月9日(日)", "2027/5/9"),
        ("5月10日(日)", "5/10"),
        ("4月1日～10月31日", "4/1..10/31"),
        ("10月3日(金)", "2025/10/3 DOUBTFUL_YEAR"),
        ("10月3日、10日 いずれも(金)", "2025/10/3, 2025/10/10 DOUBTFUL_YEAR"),
        ("10月3日(火)～5日(木)", "2023/10/3..2023/10/5 DOUBTFUL_YEAR"),
        ("10月3日(日)", "10/3 WRONG_WEEKDAY"),
        ("2026年10月3日(金)", "10/3 WRONG_WEEKDAY"),
        ("11月22日、令和8年1月24日", "2025/11/22, 1/24"),
        ("2026年12月1日～2026年1月10日", "12/1..2027/1/10 DOUBTFUL_YEAR"),
    ],
)
def test_an_omitted_year_is_settled_or_doubted(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("3日", {"year": 2027, "month": 4}, "2027/4/3"),
        ("3日", {"month": 11}, "11/3"),
        ("5月3日", {"year": 2019}, "2019/5/3"),
        ("2月3日", {"year": 2024, "fiscal": True}, "2025/2/3"),
        ("1月9日", {"year": 2026, "month": 12}, "2027/1/9"),
        ("11月1日～2月1日", {"year": 2027, "month": 1}, "11/1..2027/2/1"),
        ("10月4日(土)", {"year": 2026}, "2025/10/4 DOUBTFUL_YEAR"),
        ("4日(土)", {"year": 2026, "month": 10}, "2025/10/4 DOUBTFUL_YEAR"),
        ("2025年10月4日", {"year": 2026}, "2025/10/4"),
    ],
)
def test_headings_settle_what_is_omitted(text, context, expected):
    assert read(text, **context) == expected


def test_opening_days_after_a_range_are_not_its_weekday():
    spans = read_dates("5月1日～8月31日 月～金 10:00～17:00", date(2027, 4, 14)).spans
    assert (spans[0][0].year, spans[-1][1]) == (2027, date(2027, 8, 31))
