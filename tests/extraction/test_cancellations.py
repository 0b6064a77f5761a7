"""Remarks that call off or move some of a record's days."""

import pytest

from tests.extraction.reading import card, read


def days(record):
    return [
        f"{session.first:%m/%d}" + " off" * session.cancelled
        for session in record.schedule.spell_out(record.start_date, record.end_date)
    ]


@pytest.mark.parametrize(
    ("when", "remark", "expected", "status"),
    [
        ("2027年7月24日(土)・25日(日)", "※24日は中止", ["07/24 off", "07/25"], "scheduled"),
        ("2027年7月24日(土)・25日(日)", "荒天により7月25日(日)は中止します", ["07/24", "07/25 off"], "scheduled"),
        ("2027年7月24日(土)・25日(日)", "※24日・25日は中止", ["07/24 off"], "cancelled"),
        ("2027年7月24日(土)", "※24日は中止", ["07/24 off"], "cancelled"),
        ("2027年7月24日(土)・31日(土)", "※24日は雨天中止", ["07/24", "07/31"], "scheduled"),
        ("2027年7月24日(土)", "※23日は中止", ["07/24"], "scheduled"),
        ("2027年7月24日(土)", "※7月24日は中止、8月7日に延期", ["08/07"], "scheduled"),
        ("2027年7月24日(土)", "※台風のため中止、31日(土)に延期します", ["07/31"], "scheduled"),
        ("2027年7月24日(土)・31日(土)", "※24日は中止、8月7日に延期", ["07/31", "08/07"], "scheduled"),
        ("<del>2027年7月24日(土)</del>", "※8月7日(土)に延期しました", ["08/07"], "scheduled"),
        ("2027年7月24日(土)", "※雨天の場合は中止、8月7日に延期", ["07/24"], "scheduled"),
        ("2027年7月24日(土)", "※雨天中止、8月7日に延期", ["07/24"], "scheduled"),
    ],
)
def test_a_remark_anywhere_in_a_record_applies_to_its_days(when, remark, expected, status):
    record = card(when=f"{when} 14:00～", more=f"<p>やぐらを囲んで踊ります。</p><p>{remark}</p>")
    assert (days(record), record.status, str(record.start_time)) == (expected, status, "14:00:00")


def test_a_day_moved_past_new_year_is_in_the_next_year():
    record = card(when="2027年12月25日(土)", more="<p>にぎやかです。</p><p>※12月25日は中止、2月13日に延期</p>")
    assert (str(record.start_date), record.status) == ("2028-02-13", "scheduled")


def test_a_badge_of_postponement_does_not_apply_to_the_new_day():
    record = card("【延期】春の音楽会", when="2027年5月8日(土)は中止、5月22日(土)に延期")
    assert (days(record), record.status) == (["05/22"], "scheduled")


def test_days_go_on_below_a_remark():
    first, _ = read(
        "<table><tr><th>開催日<th>名称"
        "<tr><td><p>7月23日(金)</p><p>※荒天により7月23日(金)は中止</p><p>7月24日(土)</p><td>本町盆踊り"
        "<tr><td><p>8月7日(土)</p><td>栄町夏祭り</table>"
    )
    assert (days(first), first.status) == (["07/23 off", "07/24"], "scheduled")
