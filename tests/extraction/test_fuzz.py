"""Whatever the markup, extraction ends without a crash and gives sound records."""

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.reading import read_page
from extraction.svm.model import shipped_model
from moyooshi.inspection.account import account_of
from tests.extraction.reading import AS_OF, URL, page

TAGS = "div p ul li table caption tr td th dl dt dd h1 h2 h3 b del pre nav footer aside article"
MARKUP = [
    *(f"<{tag}>" for tag in TAGS.split()),
    *(f"</{tag}>" for tag in TAGS.split()),
    *("<br>", "<hr>", "<a href='x'>", "<a href='http://['>", "</a>", "<span class='date'>", "</span>"),
    *("<img alt='5月8日'>", "<img alt='日時'>", "<time datetime='2027-13-45'>", "</time>"),
    *("<td rowspan='3'>", "<td colspan='999999999999'>", "<th colspan='0'>", "<td rowspan='²'>"),
    '<script type=\'application/ld+json\'>{"@type":"Event","name":[],"startDate":"0001-01-01T01:00+23:00"}</script>',
    "<tr>" + "".join(f"<th>{day}" for day in "日月火水木金土"),
    "<tr>" + "".join(f"<th>{day}" for day in ("frı", "SAT", "SUN", "MON", "TUE", "WED", "THU")),
    "".join(f"<td>{day}" + "<tr>" * (day % 7 == 0) for day in range(1, 32)),
    "<table><tr><th>日時<th>名称<th>会場<tr><td>",
    "<table><tr><th>名称<th>5月<th>6月<tr><td>",
    "<table><tr><th>日<th>大ホール<th>小ホール<tr><td>",
    *("<span>", "<p class='title'>", "<h3 class='title'><b>"),
]
WORDS = """
    5月8日(土) 2027年5月 8日 3 31 (土) SAT 2027 5月 ～ 10:00 毎週水曜 5月上旬 2月30日 9999年12月31日 令和9年度
    日時 日時： 会場： 名称 月 日 申込 料金： 500円 開演 春まつり 公民館 中央図書館 会議室 第1回 休館日 お知らせ
    【中止】 ※8日は中止 中止、 6月5日に延期 →9日 雨天の場合 （ ） 「 」 ＠ 。 〃 ² 詳細
    主催 募集 開始 終了 5.8 （土）～ ↓ ・ 6月 1日目 大ホール 開場開演 〇 名称 場所 NEW!
    のイベント スケジュール 講演・講座
"""
SOUP = st.lists(st.sampled_from(MARKUP) | st.sampled_from([*WORDS.split(), " ", "\n"]), min_size=10, max_size=120)


def repeated(soup, start, length, times):
    """Soup alone seldom repeats itself, and most of the method is about lists."""
    return "".join(soup[:start] + soup[start : start + length] * times + soup[start + length :])


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.builds(repeated, SOUP, st.integers(0, 9), st.integers(0, 30), st.integers(1, 5)), st.booleans())
def test_any_soup_of_tags_and_dates_gives_sound_records_that_can_be_explained(body, with_svm):
    reading = read_page(page(body), URL, AS_OF, model=shipped_model() if with_svm else None)
    for record in reading.records:
        assert record.name and record.schedule and record.when
        assert all(first <= last for first, last in record.spans if first and last)
    assert all(link.url.startswith("http") for link in reading.links)
    assert [traced.record for traced in account_of(reading, URL, AS_OF).records] == reading.records
