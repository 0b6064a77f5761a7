from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.dates import Context, read_dates, scan
from extraction.dates.resolution import MAX_SESSIONS
from extraction.dates.words import WORDS
from extraction.doubts import Doubt
from tests.extraction.dates.notation import AS_OF

SCRAPS = [
    "2026年",
    "令和99年",
    "2月",
    "12月",
    "29日",
    "31日",
    "10/3",
    "1.1",
    "(土)",
    "土曜",
    "祝",
    "第5",
    "25時",
    "9:30",
]
MARKS = ["～", "、", "の", "は", "を", "(", ")", "※", " ", "\n", "0", "31", "十", "全3回", "99週間", "毎週"]
pieces = st.sampled_from(SCRAPS) | st.sampled_from(MARKS) | st.sampled_from(sorted(WORDS)) | st.text(max_size=2)
contexts = st.builds(Context, st.none() | st.integers(1, 9999), st.none() | st.integers(1, 12), st.booleans())


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(pieces, max_size=14).map("".join), st.dates(), contexts)
def test_any_text_gives_ordered_mentions_and_sessions(text, as_of, context):
    phrase = scan(text)
    offsets = [offset for mention in phrase.mentions for offset in (mention.start, mention.end)]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
    for session in phrase.resolve(as_of, context).spell_out(AS_OF, date(2026, 10, 31)):
        assert (session.first or date.min) <= (session.last or date.max)


@settings(derandomize=True, deadline=None)
@given(st.dates(date(2019, 5, 1), date(2099, 12, 31)))
def test_a_written_day_reads_back(day):
    weekday = "月火水木金土日"[day.weekday()]
    for text in (f"{day:%Y/%m/%d}", f"令和{day.year - 2018}年{day.month}月{day.day}日（{weekday}）"):
        schedule = read_dates(text, AS_OF)
        assert (schedule.spans, schedule.doubts) == ([(day, day)], ())


@pytest.mark.parametrize(
    "text",
    ["1900年～2099年の毎週月～金曜 10時、14時", "2026年1月1日" + "、2日、20日" * 3000, "10月3日 " * 3000],
    ids=["centuries", "long list", "many clauses"],
)
def test_an_endless_schedule_is_cut_short_and_says_so(text):
    schedule = read_dates(text, AS_OF)
    assert 0 < len(schedule.sessions) <= MAX_SESSIONS
    assert Doubt.CUT_SHORT in schedule.doubts
