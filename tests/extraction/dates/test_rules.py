from datetime import date

import pytest

from extraction.dates import read_dates
from extraction.doubts import Doubt
from tests.extraction.dates.notation import AS_OF, read, written


def november(text):
    """3 November 2026 is a Tuesday and 23 November a Monday; both are holidays."""
    return written(read_dates(text, AS_OF).spell_out(date(2026, 11, 1), date(2026, 11, 30)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("毎週火・木曜日", "FREQ=WEEKLY;BYDAY=TU,TH"),
        ("毎週火曜日、毎週木曜日", "FREQ=WEEKLY;BYDAY=TU,TH"),
        ("毎週金曜から月曜", "FREQ=WEEKLY;BYDAY=FR,SA,SU,MO"),
        ("毎週末", "FREQ=WEEKLY;BYDAY=SA,SU"),
        ("水曜日 10:00～", "FREQ=WEEKLY;BYDAY=WE"),
        ("第2・4土曜", "FREQ=MONTHLY;BYDAY=2SA,4SA"),
        ("第2.4土曜", "FREQ=MONTHLY;BYDAY=2SA,4SA"),
        ("第1・3週の金曜日", "FREQ=MONTHLY;BYDAY=1FR,3FR"),
        ("第一月曜、第三木曜", "FREQ=MONTHLY;BYDAY=1MO,3TH"),
        ("毎月最終日曜日", "FREQ=MONTHLY;BYDAY=-1SU"),
        ("毎月10日と末日", "FREQ=MONTHLY;BYMONTHDAY=10,-1"),
        ("奇数月第3土曜", "FREQ=MONTHLY;BYMONTH=1,3,5,7,9,11;BYDAY=3SA"),
        ("毎年11月3日", "FREQ=YEARLY;BYMONTH=11;BYMONTHDAY=3"),
        ("毎週火曜(祝日を除く)", "FREQ=WEEKLY;BYDAY=TU"),
    ],
)
def test_a_rule_with_no_end(text, expected):
    schedule = read_dates(text, AS_OF)
    assert (schedule.rrule, schedule.spans, schedule.doubts) == (expected, [], ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10月3日～12日の土日祝", "10/3, 10/4, 10/10, 10/11, 10/12"),
        ("10月9日～13日 ※平日のみ", "10/9, 10/13"),
        ("10月～12月の第2日曜", "10/11, 11/8, 12/13"),
        ("第2土曜(10月～11月)", "10/10, 11/14"),
        ("R8.10月～R8.11月の毎月第2土曜", "10/10, 11/14"),
        ("10月第3日曜日とその前日", "10/17, 10/18"),
        ("10月7日～(全3回)毎週水曜日", "10/7, 10/14, 10/21"),
        ("10月7日～28日の毎週水曜(ただし14日、21日は除く)", "10/7, 10/28"),
        ("10/1～11/30の第2・4月曜(11月は第4月曜のみ)", "10/12, 10/26, 11/23"),
        ("10月3日～11日の土日(10日を除く)", "10/3, 10/4, 10/11"),
        ("10月3日～11月29日(月曜休館)", "10/3..11/29"),
        ("10月3日～12日 毎日", "10/3..10/12"),
        ("10月3日～11月29日 月曜休館", "10/3..11/29"),
        ("10月3日～11月29日 ※毎週土曜に解説", "10/3..11/29"),
        ("毎月第3土曜 次回10月17日", "10/17"),
    ],
)
def test_a_rule_with_an_end_is_spelt_out(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("毎週火曜", "11/3, 11/10, 11/17, 11/24"),
        ("毎週火曜、祝日を除く", "11/10, 11/17, 11/24"),
        ("毎週火曜(第3火曜・祝日を除く)", "11/10, 11/24"),
        ("毎週火曜(祝日の場合は休み)", "11/10, 11/17, 11/24"),
        ("毎週火曜 ※11月は休み", ""),
        ("11月を除く毎月第2土曜", ""),
        ("第3火曜を除く毎週火曜", "11/3, 11/10, 11/24"),
        ("毎週火曜(祝日休み)", "11/10, 11/17, 11/24"),
        ("毎週火曜(11月の第2火曜を除く)", "11/3, 11/17, 11/24"),
        ("毎週火曜(10月～3月は休み)", ""),
        ("毎週火曜 休み:祝日、11月16日～20日", "11/10, 11/24"),
        ("毎週月曜 ※第5週は休み", "11/2, 11/9, 11/16, 11/23"),
        ("毎月第1日曜(11月は第2日曜) 9時～", "11/8 09:00"),
        ("第1・3日曜 10時～(11月15日は14時から)", "11/1 10:00, 11/15 14:00"),
        ("第1日曜 10時～、第2木曜 14時～", "11/1 10:00, 11/12 14:00"),
        ("10月3日から隔週土曜", "11/14, 11/28"),
        ("11月18日から毎週水曜", "11/18, 11/25"),
    ],
)
def test_spelling_out_honours_exceptions(text, expected):
    assert november(text) == expected
    assert read_dates(text, AS_OF).doubts == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("毎週火曜(祝日・お盆を除く)", "11/10, 11/17, 11/24"),
        ("毎週火曜(祝日の場合は翌日)", "11/10, 11/17, 11/24"),
        ("毎週火曜(休館日を除く)", "11/3, 11/10, 11/17, 11/24"),
        ("第1日曜(11月は8日)", ""),
    ],
)
def test_an_exception_that_cannot_be_read_is_flagged(text, expected):
    assert november(text) == expected
    assert read_dates(text, AS_OF).doubts == (Doubt.UNREAD_EXCEPTION,)


def test_the_new_year_break_is_left_out():
    schedule = read_dates("毎週水曜(年末年始は休み)", AS_OF)
    assert written(schedule.spell_out(date(2026, 12, 20), date(2027, 1, 10))) == "12/23, 2027/1/6"


def test_alternate_weeks_from_no_stated_day_invent_none():
    assert november("隔週土曜 10時") == ".. 10:00"
    assert read_dates("隔週土曜 10時", AS_OF).doubts == (Doubt.VAGUE_DAY,)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10月3日・4日、10日", "10/3..10/4, 10/10"),
        ("10月3日・4日 10時、14時", "10/3..10/4 10:00, 10/3..10/4 14:00"),
        ("10月3日10時、4日9時", "10/3 10:00, 10/4 09:00"),
        ("10月上旬", "10/1..10/10"),
    ],
)
def test_spelling_out_joins_adjacent_days_at_one_time(text, expected):
    assert november(text) == expected
