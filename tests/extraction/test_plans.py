"""A plan's days come out right however its years and months are headed, and whatever else the page says of time."""

import random
from datetime import date, timedelta
from itertools import groupby

import pytest

from tests.extraction.reading import read

NAMES = ["陶芸教室", "ヨガ教室", "星空観察会", "古文書講座", "写真展", "囲碁大会", "合唱祭", "防災講座", "読書会"]
TIMELY_NAMES = ["五月人形展", "9月入学を考える講演会", "土曜おはなし会", "2035年のまちづくり講座", "コレクション展"]
REMARKS = [
    "",
    "<p>8月は休館します</p>",
    "<p>2027年1月現在</p>",
    "<p>更新日：2026年11月5日</p>",
    "<h2>2025年度の活動報告</h2><p>ご参加ありがとうございました。</p>",
]
PLANS = [
    ("2027年 年間行事", date(2027, 1, 1), 365),
    ("令和9年度 行事予定", date(2027, 4, 1), 365),
    ("行事予定（2027年4月～2028年3月）", date(2027, 4, 1), 365),
    ("催し物のご案内", date(2027, 6, 1), 90),
]
ROWS = [("ul", "<li>{} {}</li>"), ("dl", "<dt>{}</dt><dd>{}</dd>"), ("table", "<tr><td>{}</td><td>{}</td></tr>")]


def listed(events, rows, words):
    tag, row = rows
    return f"<{tag}>{''.join(row.format(words.format(day), name) for day, name in events)}</{tag}>"


def by_month(events):
    return [list(group) for _, group in groupby(events, lambda event: event[0].month)]


def in_full(events, rows):
    return listed(events, rows, "{0.month}月{0.day}日")


def under_months(events, rows):
    return "".join(f"<h3>{x[0][0].month}月</h3>{listed(x, rows, '{0.day}日')}" for x in by_month(events))


def under_years_and_months(events, rows):
    years = groupby(events, lambda event: event[0].year)
    return "".join(f"<h2>{year}年</h2>{under_months(list(group), rows)}" for year, group in years)


def beside_months(events, _):
    def rows(month):
        cells = "<tr>".join(f"<td>{day.day}日<td>{name}" for day, name in month)
        return f"<tr><th rowspan={len(month)}>{month[0][0].month}月{cells}"

    return f"<table>{''.join(map(rows, by_month(events)))}</table>"


@pytest.mark.parametrize("layout", [in_full, under_months, under_years_and_months, beside_months])
@pytest.mark.parametrize(("heading", "first", "length"), PLANS)
def test_every_day_of_a_plan_is_right(layout, heading, first, length):
    for seed in range(20):
        chance = random.Random(seed)
        days = [first + timedelta(number) for number in sorted(chance.sample(range(length), 9))]
        names = [*chance.sample(NAMES, 8), chance.choice(TIMELY_NAMES)]
        chance.shuffle(names)
        events = list(zip(days, names, strict=True))[:: chance.choice([1, 1, -1])]
        body = f"{chance.choice(REMARKS)}<h2>{heading}</h2>{layout(events, chance.choice(ROWS))}"
        records = read(body, title="みどり会", as_of=date(2027, 6, 10))
        assert [(record.spans, record.name) for record in records] == [([(x, x)], name) for x, name in events], body
