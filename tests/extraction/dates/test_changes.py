from datetime import date

import pytest

from extraction.dates import cancel_days, read_dates
from tests.extraction.dates.notation import AS_OF, read, written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10月3日(土)→10月17日(土)に変更", "10/17"),
        ("10月3日から17日に変更", "10/17"),
        ("【延期】10月3日→10月17日", "10/17"),
        ("10月3日(土)は中止、10月17日(土)に延期", "10/17"),
        ("10月3日に予定していた講座は10月17日に延期します", "10/17"),
        ("10月3日 雨天のため4日に順延", "10/4"),
        ("10月3日 ※10月17日に延期", "10/17"),
        ("変更前：10月3日 変更後：10月17日", "10/17"),
        ("10月3日 振替公演 10月17日", "10/17"),
        ("10月17日(10月3日から変更)", "10/17"),
        ("11月14日(土)に延期", "11/14"),
        ("11月14日(土)に順延", "11/14"),
        ("2026年12月5日→1月9日に延期", "2027/1/9"),
        ("10月3日～4日→10月17日～18日に変更", "10/17..10/18"),
        ("10月3日・17日 14時 ※17日は24日に変更", "10/3 14:00, 10/24 14:00"),
        ("10月3日 10時→10月17日 14時に変更", "10/17 14:00"),
        ("10月3日 14:00→15:00に変更", "10/3 15:00"),
    ],
)
def test_a_moved_event_is_on_its_new_day(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026/8/26→8/29", "8/26..8/29"),
        ("10/3→10/5 ※内容は変更になる場合があります", "10/3..10/5"),
        ("会期を10月3日～17日に変更", "10/3..10/17"),
        ("10月3日 小雨決行、大雨の際は4日に延期", "10/3"),
        ("10月3日 天候により4日に延期することがあります", "10/3"),
        ("10月3日(4日に順延)", "10/3"),
        ("10月3日 締切9月20日→9月25日に変更", "10/3"),
        ("10月3日 申込締切を9月25日に変更", "10/3"),
    ],
)
def test_what_is_no_move_leaves_the_days(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10月3日(土)・4日(日) ※3日は中止", "10/3 off, 10/4"),
        ("10月1日～5日 10時 ※3日は中止", "10/1..10/2 10:00, 10/3 10:00 off, 10/4..10/5 10:00"),
        ("10月3日、10日(中止)、17日", "10/3, 10/10 off, 10/17"),
        ("10月3日 ※荒天により10月3日は中止 10月4日", "10/3 off, 10/4"),
        ("10月3日は中止", "10/3 off"),
        ("10月3日・4日 雨天中止", "10/3..10/4"),
    ],
)
def test_a_day_called_off_stays_apart(text, expected):
    assert written(read_dates(text, AS_OF).spell_out(AS_OF, AS_OF)) == expected


@pytest.mark.parametrize(
    ("remark", "expected"),
    [
        ("※24日は中止", "10/23, 10/24 off, 10/25"),
        ("10月24日のみ荒天により中止", "10/23, 10/24 off, 10/25"),
        ("台風接近のため、24日(土)は中止となりました", "10/23, 10/24 off, 10/25"),
        ("24日・25日の公演は中止します", "10/23, 10/24 off, 10/25 off"),
        ("24日が雨天の場合は中止", "10/23..10/25"),
        ("雨天の場合、24日は中止", "10/23..10/25"),
        ("24日は雨天中止", "10/23..10/25"),
        ("24日は中止になる場合があります", "10/23..10/25"),
        ("24日は荒天により中止する可能性があります", "10/23..10/25"),
        ("24日の花火は中止", "10/23..10/25"),
        ("24日14時の回は中止", "10/23..10/25"),
        ("11月24日は中止", "10/23..10/25"),
        ("2025年10月24日は中止", "10/23..10/25"),
    ],
)
def test_a_remark_elsewhere_calls_off_only_the_days_that_it_names(remark, expected):
    assert written(cancel_days(read_dates("10月23日～25日", AS_OF), remark, AS_OF).sessions) == expected


def test_a_day_that_a_run_holds_twice_is_not_guessed():
    schedule = read_dates("10月1日～11月30日", AS_OF)
    assert cancel_days(schedule, "※24日は中止", AS_OF) == schedule


def test_a_rule_leaves_out_a_day_called_off():
    schedule = cancel_days(read_dates("毎週土曜", AS_OF), "10月10日は中止", AS_OF)
    assert written(schedule.spell_out(date(2026, 10, 1), date(2026, 10, 20))) == "10/3, 10/17"
