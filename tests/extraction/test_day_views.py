"""A day's heading over events that have no date of their own."""

import pytest

from tests.extraction.reading import days_and_names

NAMES = ["親子工作教室", "春の朝市", "みずのかたち"]
PAGER = '<p><a href="/p">前の日</a> <a href="/n">次の日</a></p>'


def view(day, names, item='<li><a href="/{0}">{0}</a></li>'):
    return f"<h2>2027年5月{day}日（土曜日）のイベント</h2><ul>{''.join(map(item.format, names))}</ul>"


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_view_of_one_day(count):
    assert days_and_names(view(8, NAMES[:count]) + PAGER) == [("2027-05-08", name) for name in NAMES[:count]]


def test_names_that_are_headings_under_the_days():
    body = view(8, NAMES, "<li><h3>{0}</h3><p>10時～</p></li>") + "<h2>関連リンク</h2><p>市民まつり実行委員会</p>"
    assert days_and_names(body) == [("2027-05-08", name) for name in NAMES]


def test_several_days_headed_so():
    found = days_and_names(view(8, NAMES[:2]) + view(15, NAMES[2:]))
    assert found == [("2027-05-08", NAMES[0]), ("2027-05-08", NAMES[1]), ("2027-05-15", NAMES[2])]


def test_a_day_with_nothing_on():
    assert days_and_names(f"<h2>2027年5月8日（土曜日）のイベント</h2><p>イベントはありません。</p>{PAGER}") == []
